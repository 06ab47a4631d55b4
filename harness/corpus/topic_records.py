"""Which topic each row of a table is about, and what in it could match a row of another table."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any

from tacbench.corpus.cells import CellError, fingerprint, is_number, label_of, whole
from tacbench.corpus.join import are_unique, is_counting
from tacbench.corpus.raw_table import BARE, INDEX, types_in
from tacbench.corpus.records import Records
from tacbench.corpus.roles import NO_COLUMN, advice, plain_name, spelt_as
from tacbench.errors import listing
from tacbench.model import DEFAULT_DOCSET, Key, SourceRows

_NIST_DOCSET = re.compile(r"(D\d{4}[A-Z]?)-([A-C])", re.IGNORECASE)
_NAMES_AN_ITEM = re.compile("(url|uri|link|doi|slug|path|file|title|headline)$")
_SHORTEST_NAMING_TEXT = 20  # characters; two tables do not share such texts by chance


class TopicRecords(Records):
    """Records with their keys. A table is long if a topic may have several rows, one for each run or rater."""

    @cached_property
    def ids(self) -> dict[str, list[Key]]:
        """Each column that could be an id, the likeliest first. A blank cell has an empty topic."""
        self._check_chosen_id()
        plain = self.roles.rivals["topic"]
        # Where a topic has several rows, pandas' index is of rows and not of topics.
        names = [name for name in self.roles.ids if name != INDEX or name in plain or not self.is_long]
        names = [name for name in names if types_in(self.columns[name]) - {list, dict} or name in plain[-1:]]
        docsets = self.labels("docset")
        ids = {name: list(map(_key, self.columns[name], docsets)) for name in names}
        # A column that is the same in every row, such as a batch's id, tells no topics apart.
        ids = {name: keys for name, keys in ids.items() if name in plain or len(self) == 1 or len(set(keys)) > 1}
        if plain := tuple(name for name in plain if name in ids):

            def first_id(row: int) -> Key:
                if key := next((ids[name][row] for name in plain if ids[name][row].topic), None):
                    return key
                raise CellError(f"no id under {listing(map(repr, plain))}; each row needs text or a number there")

            if not all(key.topic for key in ids[plain[0]]):
                ids[plain[0]] = self.each(first_id, Key(""))
        return ids

    def _check_chosen_id(self) -> None:
        chosen = self.choices.names_for("topic")
        if not chosen or spelt_as(chosen, self.columns) or self.is_bare or not len(self):
            return
        if not self.has("topic"):
            raise self.error(0, f"no column {chosen[0]!r}, which was named as the id, among {self.names_to_choose()}")
        self.note(f"it has no {chosen[0]!r}, so {self.roles['topic'][0]!r} is its id")

    @cached_property
    def id_column(self) -> str | None:
        """The column whose ids name the topics. None if they are numbered."""
        for name, keys in self.ids.items():
            if name in self.roles["topic"]:
                return name
            # A file's index is written in it, and so names its topics even where it only counts them.
            is_made_up = self.table.kind in {"frame", "texts"} and is_counting(keys, 0)
            is_no_id = name == INDEX and (is_made_up or not are_unique(keys))
            if all(key.topic for key in keys) and not is_no_id:
                return name
        return None

    @property
    def is_numbered(self) -> bool:
        """Whether its keys only count its topics."""
        only_counts = self.id_column == INDEX and not self.has("topic") and is_counting(self.ids[INDEX], 0)
        return not self.id_column or only_counts or bool(self.table.header.get("numbered"))

    @cached_property
    def keys(self) -> list[Key]:
        """Each row's key. Topics that have no ids are numbered from 1."""
        if self.id_column:
            return self.ids[self.id_column]
        numbers = self._numbers_by_texts() if self.is_long else range(1, len(self) + 1)
        return [Key(str(n), docset or DEFAULT_DOCSET) for n, docset in zip(numbers, self.labels("docset"), strict=True)]

    def _numbers_by_texts(self) -> list[int]:
        """Numbers alike the rows that have the same documents and references.

        Where a run has several summaries of those, they are several topics, which each run gives in the same order.
        """
        runs, texts = self.labels("run"), self._topic_texts
        summarized = Counter((text, run) for text, run, _ in set(zip(texts, runs, self.summary_marks, strict=True)))
        repeated = {(), *(text for (text, _), count in summarized.items() if count > 1)}
        owners = zip(texts, runs, self.labels("annotator"), self.labels("metric", self.named("metric")), strict=True)
        seen, numbers, found = Counter[Hashable](), dict[Hashable, int](), []
        for text, owner in zip(texts, owners, strict=True):
            seen[owner] += text in repeated
            found.append(numbers.setdefault((text, seen[owner]), len(numbers) + 1))
        return found

    @cached_property
    def is_long(self) -> bool:
        if self.has("run") or self.has("annotator"):
            return True
        rated = [name for name in self.roles.unread if is_number(self.columns[name][0])]
        if not (rated and self.has("summary") and self.text_marks):
            return False
        # Raters who are not named show only in giving many summaries again, with other ratings.
        summaries = list(zip(self._topic_texts, self.summary_marks, strict=True))
        ratings = zip(*(map(fingerprint, self.columns[name]) for name in rated), strict=True)
        return len(set(summaries)) < min(0.7 * len(self), len(set(zip(summaries, ratings, strict=True))))

    @cached_property
    def text_marks(self) -> dict[str, list[int]]:
        """The fingerprints of each row's documents and references, where the table has them."""
        own = set(self.roles["summary"])
        roles = [role for role in ("documents", "references") if set(self.roles[role]) - own]
        return {role: self.fingerprints(role) for role in roles}

    @property
    def _topic_texts(self) -> list[tuple[int, ...]]:
        return list(zip(*self.text_marks.values(), strict=True)) or [()] * len(self)

    @cached_property
    def summary_marks(self) -> list[int]:
        return self.fingerprints("summary") if self.has("summary") else [0] * len(self)

    @cached_property
    def source_rows(self) -> SourceRows:
        """All of its rows, as `join` takes them."""
        texts, details = dict(self.text_marks), dict[str, list[int]]()
        has_roles = self.roles.has_texts or self.has("run")
        for name in (*self.roles["title"][:1], *self.roles["category"][:1], *self.roles.unread):
            cell = self.columns[name][0]
            # In a table whose texts have no names, a long text is what is scored, and no name for it.
            is_prose = isinstance(cell, str) and len(cell) >= _SHORTEST_NAMING_TEXT and not is_number(cell[:40])
            if (is_prose and has_roles) or _NAMES_AN_ITEM.search(plain_name(name)):
                texts[name] = list(map(fingerprint, self.columns[name]))
            elif has_roles or (name != BARE and is_number(cell)):
                details[name] = list(map(fingerprint, self.columns[name]))
        is_named = bool(spelt_as(self.choices.names_for("topic"), self.columns)) or self.choices.is_off("topic")
        return SourceRows(
            self.place,
            self.keys,
            self.ids,
            texts,
            details,
            has_plain_id=self.has("topic"),
            is_chosen=is_named or bool(self.table.header) or self.table.kind == "keyed",
            is_ordered=self.table.kind != "keyed" or is_named,
            has_lone_summary=self.has_lone_summary and self.has("documents"),
        )

    @property
    def source_rows_as_topics(self) -> SourceRows:
        """The same, for a table that is read for its references, and so has them under `summary` if nowhere else."""
        rows = self.source_rows
        return replace(rows, texts={**rows.texts, "references": self.summary_marks}) if self.has_lone_summary else rows

    def name_of(self, row: int) -> str:
        """Names a row's topic for a message, as the user knows it."""
        if self.table.kind in {"texts", "keyed"}:
            return str(self.table.numbers[row])
        return str(key) if (key := self.keys[row]).docset != DEFAULT_DOCSET else key.topic

    @property
    def remedy_for_ids(self) -> str:
        """The end of a message about ids that do not behave as those of topics."""
        if not self.has("run") and (system := self.roles.system_column):
            return f"; if {system!r} names each row's system, add {advice('run', system)}"
        if not self.id_column:
            return ""
        runs = self.labels("run")
        others = [name for name in self.ids if name != self.id_column]
        fitting = [name for name in others if are_unique(list(zip(runs, self.ids[name], strict=True)))]
        other = min(fitting, key=lambda name: len(set(self.ids[name])), default=NO_COLUMN)
        return f"; if {self.id_column!r} is not the id of a topic, add {advice('topic', other)}"


def _key(id: Any, docset: str) -> Key:
    if not isinstance(id, str | int | float):
        return Key("")
    topic = whole(label_of(id))
    if not docset and (nist := _NIST_DOCSET.fullmatch(topic)):
        return Key(nist[1], nist[2].upper())
    return Key(topic, whole(docset) or DEFAULT_DOCSET)
