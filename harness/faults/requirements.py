"""What a project demands of every summary, whatever any other run says."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tacbench.claims.languages import Language, language_of
from tacbench.claims.outline import read_outline
from tacbench.claims.terms import terms_of
from tacbench.errors import InputError
from tacbench.faults.style import heading_terms, objects_in, parse_summary
from tacbench.model import Corpus, Entry, digest
from tacbench.settings import checked_table, hyphenated, read_settings
from tacbench.text.length import count_words

if TYPE_CHECKING:
    from tacbench.faults.schemas import Schema

BOUNDS = ("min", "max")
_LENGTHS, _LISTS = ("min_words", "max_words"), ("sections", "must_say", "must_not_say")


class Unmet(NamedTuple):
    """A requirement that a summary does not meet, by its name in the settings. `reason` completes "the summary ..."."""

    name: str
    reason: str


@dataclass(frozen=True)
class Requirements:
    """The table [tool.tacbench.require], and in `bounds` the least and the most that each metric may score."""

    min_words: int = 0
    max_words: float = math.inf
    sections: Sequence[str] = ()
    must_say: Sequence[str] = ()
    must_not_say: Sequence[str] = ()
    schema: "Schema | None" = None
    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    def apply_to(self, corpus: Corpus) -> bool:
        """Whether there is anything to meet, here or in the corpus's own columns."""
        return self != Requirements() or any(each.must_say or each.must_not_say for each in corpus.entries.values())

    def fingerprint(self, corpus: Corpus) -> str:
        own = [(each.must_say, each.must_not_say) for each in corpus.entries.values()]
        return digest([vars(self) | {"schema": self.schema and self.schema.content}, own])[:6]

    def unmet(self, summary: str, entry: Entry, scores: Mapping[str, float]) -> list[Unmet]:
        """Checks a summary, given its score by each bounded metric. NaN, for no score, is within bounds."""
        return [*self._length(summary), *self._shape(summary), *self._phrases(summary, entry), *self._scores(scores)]

    def _length(self, summary: str) -> Iterator[Unmet]:
        if self.min_words or self.max_words < math.inf:
            length = count_said(summary)
            if length < self.min_words:
                yield Unmet("min-words", f"has {length:,} words, and must have at least {self.min_words:,}")
            if length > self.max_words:
                yield Unmet("max-words", f"has {length:,} words, and may have at most {self.max_words:,}")

    def _shape(self, summary: str) -> Iterator[Unmet]:
        if not (self.sections or self.schema):
            return
        value = parse_summary(summary)
        keys = (key for _, each in objects_in(value) for key in each)
        present = set(map(heading_terms, [*(each.text for each in read_outline(summary).headings), *keys]))
        for section in self.sections:
            if heading_terms(section) not in present:
                yield Unmet("sections", f'lacks the section "{section}"')
        if self.schema and isinstance(value, str):
            yield Unmet("json-schema", f"is not JSON ({value})")
        elif self.schema:
            yield from (Unmet("json-schema", f"does not fit the schema ({each})") for each in self.schema.errors(value))

    def _phrases(self, summary: str, entry: Entry) -> Iterator[Unmet]:
        wanted, banned = [*self.must_say, *entry.must_say], [*self.must_not_say, *entry.must_not_say]
        if not (wanted or banned):
            return
        language = language_of(read_outline(summary).text)
        texts = {text: _spaced_terms(text, language) for text in _said(summary)}

        def is_said(phrase: str) -> bool:
            terms = _spaced_terms(phrase, language)
            return any(terms in said if terms.strip() else phrase in text for text, said in texts.items())

        yield from (Unmet("must-say", f'does not say "{each}"') for each in wanted if not is_said(each))
        yield from (Unmet("must-not-say", f'says "{each}", which it must not') for each in banned if is_said(each))

    def _scores(self, scores: Mapping[str, float]) -> Iterator[Unmet]:
        for metric, (least, most) in self.bounds.items():
            score = scores.get(metric, math.nan)
            if score < least:
                yield Unmet(metric, f"scores {score:.4g} by {metric}, and must score at least {least:g}")
            if score > most:
                yield Unmet(metric, f"scores {score:.4g} by {metric}, and may score at most {most:g}")


def count_said(summary: str) -> int:
    """Counts a summary's words. Bullets and other marks are none, and nor are the keys of JSON."""
    return count_words(
        " ".join(each for text in _said(summary) for each in text.split() if any(map(str.isalnum, each)))
    )


def _said(summary: str) -> list[str]:
    """Gives what a reader would see: of JSON its values, and of any other summary all of it."""
    waiting, texts = [parse_summary(summary)], []
    if isinstance(waiting[0], str):
        return [summary]
    for each in waiting:
        if isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each
        elif each is not None:
            texts.append(str(each))
    return texts


def _spaced_terms(text: str, language: Language) -> str:
    return f" {' '.join(terms_of(text, language))} "


def find_requirements(start: Path) -> Requirements:
    """Reads the requirements in the nearest pyproject.toml, at or above a folder."""
    return read_settings(
        start, lambda table, folder: requirements_of(table.get("require", {}), table.get("metrics", {}), folder)
    )


def requirements_of(require: object, metrics: object, folder: Path) -> Requirements:
    """Checks the tables `require` and `metrics`. A schema's path starts in the folder."""
    given = checked_table("require", require, [*_LENGTHS, *_LISTS, "json_schema"])
    for name in given.keys() & _LENGTHS:
        if type(given[name]) is not int or given[name] < 0:
            raise InputError(f"require.{hyphenated(name)} must be a whole number, not {given[name]!r}")
    if given.get("min_words", 0) > given.get("max_words", math.inf):
        raise InputError("require.min-words is above require.max-words")
    for name in given.keys() & _LISTS:
        texts = [given[name]] if isinstance(given[name], str) else given[name]
        if not isinstance(texts, list | tuple) or not all(isinstance(each, str) and each.strip() for each in texts):
            raise InputError(f"require.{hyphenated(name)} must be a list of texts, none blank, not {given[name]!r}")
        given[name] = tuple(texts)
    if "json_schema" in given:
        from tacbench.faults.schemas import load_schema

        given["schema"] = load_schema(given.pop("json_schema"), folder)
    return Requirements(**given, bounds=dict(_bounds(checked_table("metrics", metrics))))


def _bounds(metrics: Mapping[str, object]) -> Iterator[tuple[str, tuple[float, float]]]:
    for metric, own in metrics.items():
        if isinstance(own, Mapping) and own.keys() & BOUNDS:
            least, most = own.get("min", -math.inf), own.get("max", math.inf)
            if not {type(least), type(most)} <= {int, float} or not least <= most:
                raise InputError(f"metrics.{metric}: min and max must be numbers, with min no larger than max")
            yield metric, (least, most)
