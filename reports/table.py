"""The one model of tables that every format renders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

UP, DOWN = "▲", "▼"


class Mark(Enum):
    """What became of some words in a diff, and how plain text shows that, as git does."""

    KEPT = "{}"
    REMOVED = "[-{}-]"
    ADDED = "{{+{}+}}"


class Piece(NamedTuple):
    """Some words of a diff."""

    text: str
    mark: Mark = Mark.KEPT
    is_fault: bool = False

    def __str__(self) -> str:
        return self.mark.value.format(f"»{self.text}«" if self.is_fault else self.text)


@dataclass(frozen=True)
class Cell:
    """`value` is the number behind the text, and `mark` is UP, DOWN or empty. A diff has its text in `pieces` too."""

    text: str = ""
    value: float | None = None
    is_best: bool = False
    mark: str = ""
    is_interval: bool = False
    pieces: Sequence[Piece] = ()

    @classmethod
    def of_pieces(cls, pieces: Sequence[Piece]) -> "Cell":
        return cls(" ".join(map(str, pieces)), pieces=pieces)


@dataclass(frozen=True)
class Column:
    """A label column holds words, and the others figures. `detail` goes under the title."""

    title: str
    detail: str = ""
    is_label: bool = False


@dataclass(frozen=True)
class Section:
    rows: Sequence[Sequence[Cell]]
    heading: str = ""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    sections: Sequence[Section]

    @property
    def rows(self) -> list[Sequence[Cell]]:
        return [row for section in self.sections for row in section.rows]

    def split(self, fits: Callable[[list[int]], bool]) -> Iterator["Table"]:
        """Tables whose columns fit. Each repeats the columns up to the last label."""
        labels = max((index + 1 for index, column in enumerate(self.columns) if column.is_label), default=0)
        shown, title = list(range(labels)), self.title
        for index in range(labels, len(self.columns)):
            if len(shown) > labels and not fits([*shown, index]):
                yield self._only(shown, title)
                shown, title = list(range(labels)), f"{self.title} (continued)"
            shown.append(index)
        yield self._only(shown, title)

    def _only(self, shown: list[int], title: str) -> "Table":
        sections = [replace(each, rows=[[row[i] for i in shown] for row in each.rows]) for each in self.sections]
        return Table(title, [self.columns[index] for index in shown], sections)


@dataclass(frozen=True)
class Report:
    """`tables` are for people, and `rows` are the same figures for programs, with `extras` in JSON.

    `legend` says how to read the tables, `notes` are about these data, and `caveat` goes wherever they do.
    `caption` and `label` are the user's, for LaTeX. A paper says in its own words what the other formats for
    people say in `answer`, before the tables, and in `terms`, after them.
    """

    tables: Sequence[Table]
    rows: Sequence[Mapping[str, Any]]
    signature: str
    legend: Sequence[str] = ()
    notes: Sequence[str] = ()
    caveat: str = ""
    extras: Mapping[str, Any] = field(default_factory=dict)
    caption: str = ""
    label: str = ""
    answer: Sequence[str] = ()
    terms: Sequence[str] = ()

    @property
    def messages(self) -> list[str]:
        return list(filter(None, [*self.notes, self.caveat]))

    @property
    def later_messages(self) -> list[str]:
        """The messages that the answer has not already given."""
        return [message for message in self.messages if message not in self.answer]
