"""Reading a judge's reply strictly. Whatever is not plainly an allowed verdict is a fault, never a default."""

import json
import re
from typing import Any, NamedTuple

from tacbench.metrics.judge.rubric import Rubric

_FENCED = re.compile(r"```(?:json)?\s*(.*?)\s*```", re.DOTALL | re.IGNORECASE)


class Verdict(NamedTuple):
    """`score` is None for a sentence that does not count."""

    score: float | None
    reason: str


class UnreadableError(ValueError):
    """Its message completes "The reply ..."."""


def read_verdicts(reply: str, rubric: Rubric, count: int) -> list[Verdict]:
    """One verdict for each of `count` pieces of a summary, in their order."""
    fenced = _FENCED.fullmatch(reply)
    try:
        answer = json.loads(fenced[1] if fenced else reply, object_pairs_hook=_members, strict=False)
    except (json.JSONDecodeError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise UnreadableError("is not one JSON object")
    if not rubric.each_sentence:
        return [_verdict(answer, rubric)]
    entries = answer.get("verdicts")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError('has no list of objects under "verdicts"')
    by_number = {str(entry.get("sentence")): entry for entry in entries}
    numbers = [str(number) for number in range(1, count + 1)]
    if len(entries) != count or by_number.keys() != set(numbers):
        raise UnreadableError(f"does not have exactly one verdict for each sentence from 1 to {count}")
    return [_verdict(by_number[number], rubric) for number in numbers]


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise UnreadableError("gives one name twice")
    return members


def _verdict(entry: dict[str, Any], rubric: Rubric) -> Verdict:
    given, reason = entry.get("verdict"), entry.get("reason")
    allowed = {verdict.casefold(): verdict for verdict in rubric.verdicts}
    spelled = str(int(given) if type(given) is float and given.is_integer() else given).casefold()
    if given is None or spelled not in allowed:
        raise UnreadableError(f'has a "verdict" that is not one of {", ".join(rubric.verdicts)}')
    if not isinstance(reason, str):
        raise UnreadableError('has no "reason"')
    return Verdict(rubric.answers.get(allowed[spelled]), " ".join(reason.split()).encode(errors="replace").decode())
