"""Reading a server's answer strictly: a reply's text, or why it has none."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tacbench.chat.refusals import quoted, refusal
from tacbench.retrying import AttemptError, FailureKind

# A chat template may hold the opening tag. The closing one then ends a sentence or a line, unlike one that is quoted.
_REASONING = re.compile(
    r"""\A\s*<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z)
    | \A(?!\s*(?:\{|```json))(?:(?!<think>).)*?(?:(?<=[.!?。])</think>|(?:\A|\n)</think>(?!\ ))""",
    re.DOTALL | re.VERBOSE,
)
_BUDGET = "the token budget (max_tokens or max_completion_tokens, or else the server's own)"
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Reply(NamedTuple):
    """A model's answer, without its reasoning. A count of tokens is None if the server gave none."""

    text: str
    model: str
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    is_cut_off: bool
    is_over_budget: bool
    had_reasoning: bool


def read_response(body: str) -> Mapping[str, Any]:
    """The chat completion in the body of a 200. A gateway such as OpenRouter may put an error there instead."""
    with suppress(*_MISSHAPEN):
        response = dict(json.loads(body))
        if error := response.get("error") or response["choices"][0].get("error"):
            raise refusal(int(error["code"]), {}, json.dumps({"error": error}))
        return response
    raise _no_completion(body)


def read_reply(response: Mapping[str, Any], seconds: float, unanswered: FailureKind, budget: int | None) -> Reply:
    """The reply in a chat completion. A model that gives no answer is a failure of the kind `unanswered`."""
    try:
        choice = response["choices"][0]
        ending = str(choice.get("finish_reason"))
        if ending.startswith("content_filter"):
            raise AttemptError(f"the model refused: {quoted(ending)}", FailureKind.REJECTED)
        message = dict(choice.get("message") or {} if ending == "length" else choice["message"])
        written = _content(message.get("content"))
    except _MISSHAPEN:
        raise _no_completion(json.dumps(response)) from None
    if message.get("refusal"):
        raise AttemptError(f"the model refused: {quoted(str(message['refusal']))}", unanswered)
    if ending in ("error", "abort"):
        raise AttemptError(f"the server broke off its reply (finish_reason is {ending})", FailureKind.UNAVAILABLE)
    text = _REASONING.sub("", written).strip()
    had_reasoning = text != written.strip()
    if not text and ending == "length":
        raise AttemptError(f"the reply is empty: {_BUDGET} ran out before any answer")
    if not text and (had_reasoning or message.get("reasoning_content") or message.get("reasoning")):
        raise AttemptError("the reply holds only reasoning, and no answer in its content", unanswered)
    if not text and message.get("content") is None:
        raise AttemptError(f"the reply's content is null (finish_reason is {ending})", unanswered)
    read, shown, total = tokens_read(response), _count(response, "completion"), _count(response, "total")
    # Gemini bills its reasoning as output, but counts it only in the total.
    billed = max(shown or 0, total - read) if total and read else shown
    is_over_budget = budget is not None and 0 < budget < (shown or 0)
    return Reply(text, served_name(response), read, billed, seconds, ending == "length", is_over_budget, had_reasoning)


def served_name(response: Mapping[str, Any]) -> str:
    return quoted(str(response.get("model") or ""))


def tokens_read(response: Mapping[str, Any]) -> int | None:
    return _count(response, "prompt")


def _count(response: Mapping[str, Any], part: str) -> int | None:
    usage = response.get("usage")
    count = usage.get(f"{part}_tokens") if isinstance(usage, dict) else None
    return count if type(count) is int else None


def _content(content: Any) -> str:
    """Some servers send a list of parts, of which reasoning is one."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError
    return content or ""


def _no_completion(body: str) -> AttemptError:
    return AttemptError(f"the server's answer is no chat completion: {quoted(body)}", FailureKind.UNAVAILABLE)
