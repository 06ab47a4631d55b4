"""Reading a server's answer strictly: a reply's text, or what kind of failure it is."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from tacbench.retrying import AttemptError, Kind

_LONGEST_QUOTE = 600  # characters of a server's own words
_THINKING = re.compile(
    r"""\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)
    | \A(?!\s*[{`])(?:(?!<think>).)*?</think>  # a chat template may hold the opening tag; JSON only quotes one""",
    re.DOTALL | re.VERBOSE,
)
_SPENT = re.compile(r"insufficient_quota|billing_hard_limit|billing_not_active|insufficient (?:balance|credit)", re.I)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|(?:prompt|input) is too long|maximum model length", re.I)
_BUDGET = "the token budget (max_tokens or max_completion_tokens, or else the server's own)"


class Reply(NamedTuple):
    """A model's answer, without its reasoning. A count of tokens is None if the server gave none."""

    text: str
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    is_cut_off: bool = False
    had_reasoning: bool = False


def read_reply(body: str, seconds: float, unanswered: Kind) -> Reply:
    """The reply in the body of a response. A model that gives no answer is a failure of the kind `unanswered`."""
    try:
        response = json.loads(body)
        choice = response["choices"][0]
        message, ending = dict(choice["message"]), choice.get("finish_reason")
        written = _content(message.get("content"))
        usage = dict(response.get("usage") or {})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise AttemptError(f"the server's answer is no chat completion: {quoted(body)}", Kind.UNAVAILABLE) from None
    if ending == "content_filter" or message.get("refusal"):
        raise AttemptError(f"the model refused: {quoted(str(message.get('refusal') or ending))}", unanswered)
    if ending in ("error", "abort"):
        raise AttemptError(f"the server broke off its reply (finish_reason is {ending})", Kind.UNAVAILABLE)
    text = _THINKING.sub("", written).strip()
    had_reasoning = text != written.strip()
    if not text and ending == "length":
        raise AttemptError(f"the reply is empty: {_BUDGET} ran out before any answer")
    if not text and (had_reasoning or message.get("reasoning_content") or message.get("reasoning")):
        raise AttemptError("the reply holds only reasoning, and no answer in its content", unanswered)
    if not text and message.get("content") is None:
        raise AttemptError(f"the reply's content is null (finish_reason is {ending})", unanswered)
    counts = [usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
    input_tokens, output_tokens = (count if type(count) is int else None for count in counts)
    return Reply(text, input_tokens, output_tokens, seconds, ending == "length", had_reasoning)


def _content(content: Any) -> str:
    """Some servers send a list of parts, of which reasoning is one."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError
    return content or ""


def refusal(status: int, headers: Mapping[str, str], body: str) -> AttemptError:
    """The failure that an HTTP error stands for, in the server's own words."""
    cause = f"the server answered {status}: {quoted(_message(body))}"
    if status in (401, 402, 404, 405) or 300 <= status < 400 or _SPENT.search(body):
        return AttemptError(cause, Kind.FATAL)
    if status == 413 or (status != 429 and _TOO_LONG.search(body)):
        return AttemptError(f"{cause} The option max-input-words=N cuts the documents to fit.", Kind.REJECTED)
    if status == 429:
        return AttemptError(cause, Kind.RATE_LIMITED, _retry_after(headers))
    if status in (408, 409) or status >= 500:
        return AttemptError(cause, Kind.UNAVAILABLE, _retry_after(headers))
    return AttemptError(cause, Kind.REJECTED)


def quoted(text: str) -> str:
    """A server's or a model's words, short enough for a message."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}..."


def _message(body: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(body)["error"]["message"])
    return body


def _retry_after(headers: Mapping[str, str]) -> float:
    """Seconds to wait, which a server may give in milliseconds, in seconds or as a date."""
    for name, unit in ("retry-after-ms", 0.001), ("retry-after", 1):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
    with suppress(KeyError, ValueError, OverflowError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
