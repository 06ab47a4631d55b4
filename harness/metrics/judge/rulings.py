"""The form of a judge's reply. Whatever is not plainly an allowed verdict is a fault, never a default."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tacbench.metrics.judge.rubric import Rubric

_FENCED = re.compile(r"```(?:json)?\s*(.*?)\s*```", re.DOTALL | re.IGNORECASE)
_LONGEST_REASON = 400  # characters


class Ruling(NamedTuple):
    """A verdict's score, with its reason. `score` is None for a sentence that does not count."""

    score: float | None
    reason: str


class UnreadableError(ValueError):
    """Its message completes "The reply ..."."""


def reply_schema(rubric: Rubric, count: int) -> dict[str, Any]:
    """The JSON schema of a readable reply. The reason's length is bounded, or a small model may never end it."""
    is_scale = all(verdict.isdecimal() for verdict in rubric.verdicts)
    verdict = _one_of(map(int, rubric.verdicts), "integer") if is_scale else _one_of(rubric.verdicts, "string")
    members = {"reason": {"type": "string", "maxLength": _LONGEST_REASON}, "verdict": verdict}
    if not rubric.each_sentence:
        return _object(members)
    entry = _object({"sentence": _one_of(range(1, count + 1), "integer"), **members})
    return _object({"verdicts": {"type": "array", "items": entry, "minItems": count, "maxItems": count}})


def _one_of(values: Iterable[object], kind: str) -> dict[str, Any]:
    return {"type": kind, "enum": list(values)}


def _object(members: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": members, "required": list(members), "additionalProperties": False}


def read_rulings(reply: str, rubric: Rubric, count: int) -> list[Ruling]:
    """One verdict for each of `count` pieces of a summary, in their order."""
    fenced = _FENCED.fullmatch(reply)
    try:
        answer = json.loads(fenced[1] if fenced else reply, object_pairs_hook=_members, strict=False)
    except (json.JSONDecodeError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise UnreadableError("is not one JSON object")
    if not rubric.each_sentence:
        return [_ruling(answer, rubric)]
    entries = answer.get("verdicts")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError('has no list of objects under "verdicts"')
    by_number = {str(entry.get("sentence")): entry for entry in entries}
    numbers = [str(number) for number in range(1, count + 1)]
    if len(entries) != count or by_number.keys() != set(numbers):
        raise UnreadableError(f"does not have exactly one verdict for each sentence from 1 to {count}")
    return [_ruling(by_number[number], rubric) for number in numbers]


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise UnreadableError("gives one name twice")
    return members


def _ruling(entry: dict[str, Any], rubric: Rubric) -> Ruling:
    given, reason = entry.get("verdict"), entry.get("reason")
    allowed = {verdict.casefold(): verdict for verdict in rubric.verdicts}
    spelled = str(int(given) if type(given) is float and given.is_integer() else given).casefold()
    if given is None or spelled not in allowed:
        raise UnreadableError(f'has a "verdict" that is not one of {", ".join(rubric.verdicts)}')
    if not isinstance(reason, str):
        raise UnreadableError('has no "reason"')
    return Ruling(rubric.answers.get(allowed[spelled]), " ".join(reason.split()).encode(errors="replace").decode())
