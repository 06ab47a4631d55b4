"""The format that a run's summaries share. Keeping to it is no fault, and leaving it is one."""

import json
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tacbench.claims.languages import ENGLISH, Language, language_of
from tacbench.claims.outline import read_outline
from tacbench.claims.terms import terms_of
from tacbench.faults.marks import BLOCKS, marks_in
from tacbench.text.sentences import is_closed

SAMPLE = 200
"""How many summaries are enough to show a run's style."""

_NEARLY_ALL, _MOST, _SOME = 0.9, 0.51, 0.1  # shares of a run
_FENCED = re.compile(r"\s*```\w*\n(.*?)\n?```\s*", re.DOTALL)
_IN_ITEM = re.compile(r"(?:^|\s)[-*+•] [*_]*\Z")
_YOU = re.compile(r"\b[Yy]our?\b")
_JSON_TYPES = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
}

_Feature = TypeVar("_Feature", bound=Hashable)
Place = tuple[str, ...]
"""The keys that lead to a JSON value. The items of a list share its place."""


@dataclass(frozen=True)
class Style:
    """What a run's summaries may have (`marks`), and what nearly all of them do have.

    `keys` has the keys of the JSON objects at each place, with the type of each, or "" where that varies.
    `sections` has each heading by its terms, and `headings` is how many of them a summary has at least.
    """

    marks: frozenset[str] = frozenset()
    language: Language | None = None
    speaks_to_reader: bool = False
    is_json: bool = False
    keys: Mapping[Place, Mapping[str, str]] = field(default_factory=dict)
    has_blocks: bool = False
    sections: Mapping[tuple[str, ...], str] = field(default_factory=dict)
    headings: int = 0
    has_final_stop: bool = True


def learn_style(summaries: Collection[str]) -> Style:
    """Finds the style of a run."""
    texts = [text for text in list(summaries)[:: len(summaries) // SAMPLE + 1] if text.strip()]
    if not texts:
        return Style()
    marks = [{mark.name for mark in marks_in(text)} for text in texts]
    languages = _shared([{language_of(read_outline(text).text)} for text in texts], _NEARLY_ALL)
    common = Style(
        marks=_shared(marks, _SOME, fewest=2),
        language=next(iter(languages), None),
        speaks_to_reader=sum(bool(_YOU.search(read_outline(text).text)) for text in texts) >= _MOST * len(texts),
    )
    values = [value for text in texts if not isinstance(value := parse_summary(text), str)]
    if len(values) >= _MOST * len(texts):
        return replace(common, is_json=True, keys=_shared_keys(values))
    headings = [headings_of(text) for text in texts]
    sections = _shared([each.keys() for each in headings], _NEARLY_ALL)
    return replace(
        common,
        has_blocks=bool(_shared([each & {BLOCKS} for each in marks], _NEARLY_ALL)),
        sections={terms: name for each in headings for terms, name in each.items() if terms in sections},
        headings=sorted(map(len, headings))[int(_SOME * len(texts))],
        has_final_stop=sum(map(ends_with_stop, texts)) >= _MOST * len(texts),
    )


def parse_summary(text: str) -> dict[str, Any] | list[Any] | str:
    """Reads a summary as a JSON object or list, which a code fence may enclose. A text says why it is neither."""
    fenced = _FENCED.fullmatch(text)
    try:
        value = json.loads(fenced[1] if fenced else text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        return f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError) as error:
        return str(error)
    return value if isinstance(value, dict | list) else "a lone value, and no object or list"


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is no JSON value")


def objects_in(value: object) -> Iterator[tuple[Place, dict[str, Any]]]:
    """Gives each object in a JSON value, with its place."""
    waiting: list[tuple[Place, object]] = [((), value)]
    for place, each in waiting:
        if isinstance(each, dict):
            yield place, each
            waiting += [((*place, key), child) for key, child in each.items()]
        elif isinstance(each, list):
            waiting += [(place, child) for child in each]


def type_of(value: object) -> str:
    """Names the type of a JSON value. Null has none, since it may stand for any."""
    return _JSON_TYPES.get(type(value), "")


def headings_of(text: str) -> dict[tuple[str, ...], str]:
    """Gives a summary's headings, by their terms. The label of a list's item is none."""
    headings = read_outline(text).headings
    free = (each.text for each in headings if not _IN_ITEM.search(text, max(0, each.start - 9), each.start))
    return {heading_terms(heading): heading for heading in free}


def heading_terms(heading: str) -> tuple[str, ...]:
    """Gives what is the same about a heading or a JSON key, however it is cased or inflected."""
    return tuple(terms_of(heading.replace("_", " "), ENGLISH))


def ends_with_stop(text: str) -> bool:
    return is_closed(text.rstrip("*_` \t\r\n")[-16:].replace(" ", ""))


def _shared_keys(values: Iterable[object]) -> dict[Place, dict[str, str]]:
    objects: dict[Place, list[dict[str, Any]]] = {}
    for value in values:
        for place, each in objects_in(value):
            objects.setdefault(place, []).append(each)

    def one_type(key: str, alike: list[dict[str, Any]]) -> str:
        types = {type_of(each.get(key)) for each in alike} - {""}
        return types.pop() if len(types) == 1 else ""

    return {
        place: {key: one_type(key, alike) for key in sorted(_shared(alike, _NEARLY_ALL))}
        for place, alike in objects.items()
    }


def _shared(groups: Collection[Iterable[_Feature]], share: float, fewest: int = 1) -> frozenset[_Feature]:
    """Finds what this share of the groups have, and at least the `fewest` of them, if there are more than that."""
    least = max(share * len(groups), fewest if len(groups) > fewest else 1)
    counts = Counter(feature for group in groups for feature in group)
    return frozenset(feature for feature, count in counts.items() if count >= least)
