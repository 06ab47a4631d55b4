"""What kind of failure a server's error stands for. Services use one status for several, so their words count too."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from tacbench.retrying import AttemptError, FailureKind

SHORTEN = "The option max-input-words=N cuts the documents to fit."

_LONGEST_QUOTE = 600  # characters of a server's own words
_NO_ACCESS = re.compile(
    r"""insufficient[ _](?:quota|balance|credit) | billing_(?:hard_limit|not_active) | credit[ ]balance
    | budget[ _](?:has[ ]been[ ])?exceeded | exceeded[ ]?budget | api[ ]usage[ ]limit
    | api[ _]key[ _](?:not[ ]valid|invalid|expired) | (?:valid|incorrect)[ _]api[ _]key""",
    re.IGNORECASE | re.VERBOSE,
)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|(?:prompt|input) is too long|maximum model length", re.I)


def refusal(status: int, headers: Mapping[str, str], body: str) -> AttemptError:
    """The failure that an HTTP error stands for, in the server's own words."""
    message, codes = _error_in(body)
    cause, said = f"the server answered {status}: {message}", f"{message} {codes}"
    if status in (401, 402, 404, 405) or 300 <= status < 400 or _NO_ACCESS.search(said):
        return AttemptError(cause, FailureKind.FATAL)
    if status == 429 and "request too large" not in said.lower():
        return AttemptError(cause, FailureKind.RATE_LIMITED, _retry_after(headers))
    if status in (413, 429) or _TOO_LONG.search(said):
        # llama.cpp's requests share one context. It answers 400 if one cannot fit, and 500 if they cannot together.
        return AttemptError(f"{cause} {SHORTEN}", FailureKind.CROWDED if status >= 500 else FailureKind.REJECTED)
    if status in (408, 409) or status >= 500:
        return AttemptError(cause, FailureKind.UNAVAILABLE, _retry_after(headers))
    return AttemptError(cause, FailureKind.REJECTED)


def quoted(text: str) -> str:
    """A server's or a model's words, short enough for a message."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}..."


def _error_in(body: str) -> tuple[str, str]:
    """An error's message, and its type and code. Gemini puts it in a list."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        found = json.loads(body)
        error = (found[0] if isinstance(found, list) else found)["error"]
        return quoted(str(error["message"])), f"{error.get('type')} {error.get('code')}"
    return quoted(body), ""


def _retry_after(headers: Mapping[str, str]) -> float:
    """Seconds to wait, which a server may give in milliseconds, in seconds or as a date."""
    for name, unit in ("retry-after-ms", 0.001), ("retry-after", 1):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
    with suppress(KeyError, ValueError, OverflowError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
