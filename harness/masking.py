"""Keeping keys and passwords out of what is shown or written. Masking is for display, and identifies nothing."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

MASK = "***"

_SHORTEST_SOUGHT = 5  # a shorter secret is masked where it was typed, but would garble any other text
_SHORTEST_IN_ENVIRONMENT = 12  # shorter values are placeholders, such as "ollama" and "EMPTY"

# A credential's name says what it is. Other names, such as `stop_token`, hide only a value that looks like a key.
_CREDENTIAL = re.compile(
    r"""(?:secret|passw(?:or)?d|passphrase|credentials?|authorization|^-*token
    | (?:api|access|auth|secret|private|hf)[-_]?(?:key|token)
    | (?<![a-z])(?:auth|bearer|cookie|jwt|pwd|pw))[-_]?\d*$""",
    re.IGNORECASE | re.VERBOSE,
)
_MAYBE_CREDENTIAL = re.compile(r"(?:key|token|(?<![a-z])(?:pass|pat|sig))[-_]?\d*$", re.IGNORECASE)
_LIKE_A_KEY = re.compile(r"(?=.*\d|.{16})[^\s<>]{8,}")
_NO_SECRET = re.compile(r"true|false|none|null|\d{1,3}|\$\{?[A-Z_]+\}?|\*+", re.IGNORECASE)

# As an option, a variable, a header, a JSON member or a flag. The value is looked ahead at, since it may hold more.
_NAMED_VALUE = re.compile(
    r"""(?<![\w?&-])(?:(?P<name>[\w-]+)(?:\s*=|\\?["']\s*:|:(?=\s|\S+["']))\s*|(?P<flag>--?\w[\w-]*)\s+(?!-))
    (?=\\?(?P<quote>["'])?(?:(?i:bearer|basic|token)\s+)?
    (?P<value>(?(quote)(?:(?!\\?(?P=quote)).)+|(?(flag)[^\s"']+|[^\s,"']+))))""",
    re.VERBOSE,
)
_QUERY_VALUE = re.compile(r"""[?&](?![\w-]*version=)(?P<name>[\w.-]+)=(?P<value>[^\s&,"']+)""")
_VENDORS_KEY = r"(?<![\w/.-])((?:(?:sk|pplx|xai|nvapi|glpat|xox[a-z])-|(?:hf|gsk|gh[opsu])_|AIza|AKIA|eyJ)"
_VENDORS_KEY += r"(?=[\w-]*[A-Za-z\d]{16})[\w.-]*[\w-])"  # no name, such as sk-bart, has so long an unbroken run
_BARE_CREDENTIAL = re.compile(
    rf"""{_VENDORS_KEY} | \bBearer\s+([^\s,"']+) | ://(?:[^\s/:@]*:)?([^\s/]+)@
    | (?<!\S)(?:-u|--user)[\s=]+["']?[^\s:]*:([^\s"']+)""",
    re.VERBOSE,
)

_kept: set[str] = set()


def keep_secret(*values: str) -> None:
    """Has `hidden` mask these values for as long as the process lasts."""
    _kept.update(values)


def is_credential(name: str) -> bool:
    return bool(_CREDENTIAL.search(name))


def is_secret(name: str, value: object) -> bool:
    """Whether the value of an option or variable with this name is a key or a password."""
    is_likely = _MAYBE_CREDENTIAL.search(name) and _LIKE_A_KEY.fullmatch(str(value))
    return bool(is_credential(name) or is_likely) and not _NO_SECRET.fullmatch(str(value))


def masked(typed: str, *, doubtful: bool = True) -> str:
    """A system, metric, command line or address, with *** for each credential and, by default, each likely one."""
    pieces, position = [], 0
    for start, end in sorted(_secret_spans(typed, doubtful)):
        if start >= position:
            pieces += [typed[position:start], MASK]
        position = max(position, end)
    return without("".join([*pieces, typed[position:]]), _environment_secrets() if doubtful else ())


def masked_values(value: Any, name: str = "") -> Any:
    """JSON-like data, such as a system's options, with *** for each secret in it."""
    if isinstance(value, dict):
        return {key: masked_values(inner, str(key)) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [masked_values(inner, name) for inner in value]
    return MASK if is_secret(name, value) else masked(value) if isinstance(value, str) else value


def secrets_in(typed: str) -> set[str]:
    return {typed[start:end] for start, end in _secret_spans(typed, doubtful=True)}


def hidden(message: str, secrets: Iterable[str] = ()) -> str:
    """Any text, less the secrets that are given, kept or in the environment, and any key in a vendor's form."""
    return without(message, {*secrets, *_kept, *_environment_secrets(), *re.findall(_VENDORS_KEY, message)})


def without(text: str, secrets: Iterable[str]) -> str:
    """A text, less these secrets alone, as they are typed or as JSON, a URL or HTML escapes them."""
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SOUGHT:
            text = re.sub(re.sub(r"%[\dA-Fa-f]{2}|[^A-Za-z\d]", _any_spelling, secret), MASK, text)
    return text


def _any_spelling(symbol: re.Match[str]) -> str:
    character = chr(int(symbol[0][1:], 16)) if symbol[0][1:] else symbol[0]
    in_url = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode(errors="replace"))
    return rf"(?i:{in_url}|\\{{1,4}}u{ord(character):04x}|&#?\w{{2,6}};|\\{{0,7}}{re.escape(character)})"


def _environment_secrets() -> set[str]:
    values = {value.strip() for name, value in os.environ.items() if is_secret(name, value.strip())}
    return {value for value in values if len(value) >= _SHORTEST_IN_ENVIRONMENT and not os.path.isabs(value)}  # noqa: PTH117


def _secret_spans(typed: str, doubtful: bool) -> Iterator[tuple[int, int]]:
    for match in _BARE_CREDENTIAL.finditer(typed):
        yield match.span(match.lastindex or 0)
    for match in _NAMED_VALUE.finditer(typed):
        name = match["name"] or match["flag"]
        if is_secret(name, match["value"]) and (doubtful or is_credential(name)):
            yield match.span("value")
    for match in _QUERY_VALUE.finditer(typed):
        is_likely = re.search("(?i)(?:code|key|token|sig)$", match["name"]) or _LIKE_A_KEY.fullmatch(match["value"])
        if is_credential(match["name"]) or (doubtful and is_likely):
            yield match.span("value")
