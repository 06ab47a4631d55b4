"""Which server is asked, and which key it may be shown."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tacbench.errors import InputError
from tacbench.masking import masked

_OPENAI_URL = "https://api.openai.com/v1"
_OPENAI_KEY = "OPENAI_API_KEY"
_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Server:
    """An address, and the variable that holds its key, if any. The key itself is never kept.

    `is_default` says that it is the server for which the environment's OPENAI_ variables were set.
    """

    url: str = field(repr=False)
    key_variable: str
    is_default: bool

    def __str__(self) -> str:
        return masked(self.url)

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip() if self.key_variable else ""

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(r"localhost|127\.[\d.]+|::1", urlsplit(self.url).hostname or ""))


def find_server(url: str, key_variable: str) -> Server:
    """The server at `url`, or else at OPENAI_BASE_URL. OPENAI_API_KEY goes to the latter alone."""
    default_url = os.environ.get("OPENAI_BASE_URL", "").strip() or _OPENAI_URL
    url = url or default_url
    origin = _origin(url)
    if origin is None:
        raise InputError(f"{masked(url)}: a server's address looks like http://127.0.0.1:8000/v1")
    is_default = origin == _origin(default_url)
    base_url = re.sub(r"(?:/chat/completions)?/?(?=\?|$)", "", url, count=1)
    server = Server(base_url, key_variable or (_OPENAI_KEY if is_default else ""), is_default)
    if key_variable and not server.key:
        named = key_variable if re.fullmatch(r"[A-Z_][A-Z\d_]*", key_variable) else "the one given"
        raise InputError(f"key-env names the environment variable that holds the key, but {named} is not set")
    if origin == _origin(_OPENAI_URL) and not server.key:
        raise InputError(
            f"there is no key for {_OPENAI_URL}; set {_OPENAI_KEY} or key-env=NAME, "
            "or name another server in OPENAI_BASE_URL or url="
        )
    if not (server.key.isascii() and server.key.isprintable()):
        raise InputError(f"{server.key_variable} holds a line break, or a character that no key has")
    return server


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _PORTS.get(parts.scheme, 0)
    except ValueError:
        return None
    is_sound = parts.scheme in _PORTS and url.isprintable() and " " not in url
    return (parts.scheme, parts.hostname, port) if is_sound and parts.hostname else None
