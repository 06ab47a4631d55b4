"""Keeping keys and passwords out of names, files and messages."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

MASK = "***"

_SHORTEST_SOUGHT = 5  # a shorter secret is masked where it was typed, but would garble any other text
_SHORTEST_GUESSED = 12  # shorter values are placeholders, such as "ollama" and "EMPTY"

_SECRET_NAME = re.compile(
    r"""(?:secret|passw(?:or)?d|passphrase|credentials?|authorization|(?:api|access|auth|secret|private)[-_]?key
    | (?<![a-z])(?:auth|bearer|cookie|jwt|pass|pwd|pw)
    | (?<!(?:bos|eos|pad|sep|unk|cls|max|per)[-_])token)[-_]?\d*$""",
    re.IGNORECASE | re.VERBOSE,
)
_KEY_NAME = re.compile(r"(?:key|(?<![a-z])(?:pat|sig))[-_]?\d*$", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"[a-z_]{1,9}")  # as in sort_key=date
_NO_SECRET = re.compile(r"true|false|none|null|\d{1,3}|\$\{?[A-Z_]+\}?|\*+", re.IGNORECASE)

# As an option, a variable, a header, a JSON member or a flag. The value is looked ahead at, since it may hold more.
_NAMED_VALUE = re.compile(
    r"""(?<![\w-])(?:(?P<name>[\w-]+)(?:\s*=|\\?["']\s*:|:(?=\s|\S+["']))\s*|(?P<flag>--?\w[\w-]*)\s+(?!-))
    (?=\\?(?P<quote>["'])?(?:(?i:bearer|basic|token)\s+)?
    (?P<value>(?(quote)(?:(?!\\?(?P=quote)).)+|(?(flag)[^\s"']+|[^\s,"']+))))""",
    re.VERBOSE,
)
_BARE_SECRET = re.compile(
    r"""(?<![\w/.-])((?:sk|pplx|xai|nvapi|glpat|xox[a-z])-[\w-]{3,}(?![\w./-])|(?:hf|gsk|gh[opsu])_[A-Za-z0-9]{16,}
        |(?:AIza|AKIA|eyJ)[\w.-]{16,})
    | \bBearer\s+([^\s,"']+)
    | ://(?:[^\s/:@]*:)?([^\s/]+)@
    | (?<!\S)(?:-u|--user)[\s=]+["']?[^\s:]*:([^\s"']+)""",
    re.VERBOSE,
)


def is_secret(name: str, value: object) -> bool:
    """Whether an option's name says that its value is a key or a password."""
    if _NO_SECRET.fullmatch(str(value)):
        return False
    return bool(_SECRET_NAME.search(name) or (_KEY_NAME.search(name) and not _PLAIN_WORD.fullmatch(str(value))))


def masked(typed: str) -> str:
    """A system, metric, command line or address, with *** for each secret in it."""
    pieces, position = [], 0
    for start, end in sorted(_secret_spans(typed)):
        if start >= position:
            pieces += [typed[position:start], MASK]
        position = max(position, end)
    return hidden("".join([*pieces, typed[position:]]))


def masked_values(value: Any, name: str = "") -> Any:
    """JSON-like data, such as a system's options, with *** for each secret in it."""
    if isinstance(value, dict):
        return {key: masked_values(inner, str(key)) for key, inner in value.items()}
    if is_secret(name, value):
        return MASK
    if isinstance(value, list | tuple):
        return [masked_values(inner) for inner in value]
    return masked(value) if isinstance(value, str) else value


def secrets_in(typed: str) -> set[str]:
    return {typed[start:end] for start, end in _secret_spans(typed)}


def hidden(message: str, secrets: Iterable[str] = ()) -> str:
    """Any text, less these secrets, those that the environment holds, and any that look like a vendor's key."""
    guessed = {match[1] for match in _BARE_SECRET.finditer(message) if len(match[1] or "") >= _SHORTEST_GUESSED}
    return without(message, {*secrets, *guessed, *_environment_secrets()})


def without(text: str, secrets: Iterable[str]) -> str:
    """A text, less these secrets alone."""
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SOUGHT:
            text = text.replace(secret, MASK)
    return text


def _environment_secrets() -> set[str]:
    values = ((name, value.strip()) for name, value in os.environ.items())
    return {
        value
        for name, value in values
        if len(value) >= _SHORTEST_GUESSED and is_secret(name, value) and not os.path.isabs(value)  # noqa: PTH117
    }


def _secret_spans(typed: str) -> Iterator[tuple[int, int]]:
    for match in _NAMED_VALUE.finditer(typed):
        if is_secret(match["name"] or match["flag"], match["value"]):
            yield match.span("value")
    for match in _BARE_SECRET.finditer(typed):
        yield match.span(match.lastindex or 0)
