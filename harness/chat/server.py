"""Which server is asked, which key it may be shown, and the request itself, through the official client."""

import asyncio
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

from tacbench.chat.refusals import refusal
from tacbench.chat.replies import read_response
from tacbench.errors import InputError
from tacbench.masking import hidden, keep_secret, masked, secrets_in, without
from tacbench.retrying import AttemptError, FailureKind

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_OPENAI_URL = "https://api.openai.com/v1"
_OPENAI_KEY = "OPENAI_API_KEY"
_PORTS = {"http": 80, "https": 443}
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Server:
    """An address, and the variable that holds its key, if any. The key itself is never kept.

    `is_default` says that it is the server for which the environment's OPENAI_ variables were set.
    """

    url: str = field(repr=False)
    key_variable: str
    key_header: str
    is_default: bool

    def __str__(self) -> str:
        return masked(self.url)

    @property
    def identity(self) -> str:
        """The address without a user's name and password, for a digest."""
        return re.sub(r"(?<=://)[^/]*@", "", self.url, count=1)

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable, "").strip() if self.key_variable else ""

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(r"localhost|127\.[\d.]+|::1", urlsplit(self.url).hostname or ""))

    @property
    def secrets(self) -> set[str]:
        """A placeholder such as "ollama" may be a word of a reply, so it is none."""
        return {each for each in (self.key, *secrets_in(self.url)) if not each.isalpha() or len(each) >= 16}

    async def complete(self, request: Mapping[str, Any]) -> Mapping[str, Any]:
        """Posts a request for a chat completion, and returns that. Raises AttemptError for anything else."""
        import openai

        client = _client(self, self.key, asyncio.get_running_loop())
        try:
            # The typed method would refuse parameters that only some servers have, and accept a broken reply.
            body = await client.post(
                "/chat/completions", body=request, cast_to=str, options={"headers": _headers(self)}
            )
        except openai.APIStatusError as error:
            raise refusal(error.status_code, error.response.headers, self._hidden(error.response.text)) from None
        except openai.APIError as error:
            cause = self._hidden(str(error.__cause__ or "") or error.message)
            raise AttemptError(f"no answer from {self}: {cause}", FailureKind.UNAVAILABLE) from None
        return read_response(without(body, self.secrets))

    def _hidden(self, text: str) -> str:
        return hidden(text, [self.key, *secrets_in(self.url)])


def find_server(url: str, key_variable: str, key_header: str = "") -> Server:
    """The server at `url`, or else at OPENAI_BASE_URL. OPENAI_API_KEY goes to the latter alone."""
    default_url = os.environ.get("OPENAI_BASE_URL", "").strip() or _OPENAI_URL
    url = url or default_url
    origin = _origin(url)
    if origin is None:
        raise InputError(f"{masked(url)}: a server's address looks like http://127.0.0.1:8000/v1")
    is_default = origin == _origin(default_url)
    base_url = re.sub(r"(?:/chat/completions)?/?(?=\?|$)", "", url, count=1)
    server = Server(base_url, key_variable or (_OPENAI_KEY if is_default else ""), key_header, is_default)
    keep_secret(*server.secrets)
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
    if key_header and not (server.key and re.fullmatch(r"[A-Za-z][A-Za-z\d-]*", key_header)):
        raise InputError("key-header names a header, such as api-key, for the key that key-env=NAME gives")
    return server


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _PORTS.get(parts.scheme, 0)
    except ValueError:
        return None
    is_sound = parts.scheme in _PORTS and url.isprintable() and " " not in url
    return (parts.scheme, parts.hostname, port) if is_sound and parts.hostname else None


@lru_cache(maxsize=16)
def _client(server: Server, key: str, loop: asyncio.AbstractEventLoop) -> "AsyncOpenAI":
    """One for each loop, to which its connections are bound."""
    import openai

    # Neither a redirect nor a proxy may take texts that were meant for this machine, or this host, elsewhere.
    connections = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not server.is_local)
    return openai.AsyncOpenAI(
        api_key=key or "none",
        base_url=server.url.partition("?")[0],
        default_query=dict(parse_qsl(urlsplit(server.url).query)),
        max_retries=0,
        timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
        http_client=connections,
    )


def _headers(server: Server) -> dict[str, Any]:
    """Overrides what the client takes from the environment, which is meant for the default server alone."""
    from openai import Omit

    if server.is_default and server.key and not server.key_header:
        return {}
    custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
    withheld = [] if server.is_default else ["OpenAI-Organization", "OpenAI-Project", *filter(None, custom)]
    key = {server.key_header: server.key} if server.key_header else {"Authorization": f"Bearer {server.key}"}
    return dict.fromkeys([*withheld, "Authorization"], Omit()) | (key if server.key else {})
