"""The summaries, references or documents of one file, folder or frame."""

from dataclasses import dataclass, field
from typing import Any

from tacbench.corpus.shelf import Unsplit
from tacbench.model import Key

FILE_NAMES = "file name"  # a folder's column of ids


@dataclass
class Side:
    """Parallel lists, with an item for each row or file. A list is empty for a role that was not read.

    `ids` has each column that could be an id, and `plain_id` names the one that plainly is. Failing those,
    `fingerprints` of the columns that describe a topic can match its row to another side's.
    """

    name: str
    place: str
    unit: str = ""
    numbers: list[int | str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    references: list[tuple[str, ...]] = field(default_factory=list)
    documents: list[list[Unsplit]] = field(default_factory=list)
    runs: set[str] = field(default_factory=set)
    ids: dict[str, list[Key]] = field(default_factory=dict)
    plain_id: str | None = None
    raw_ids: list[Any] = field(default_factory=list)
    fingerprints: dict[str, list[int]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    system_column: str | None = None
    remedy_for_ids: str = ""
    are_lines: bool = False
    has_sentence_lists: bool = False

    def __len__(self) -> int:
        return len(self.numbers)

    def place_of(self, item: int) -> str:
        return f"{self.place}, {self.unit} {self.numbers[item]}" if self.unit else str(self.numbers[item])

    @property
    def filled_length(self) -> int:
        """A blank line is an item, but not at the end of a file, where it may have nothing to pair with."""
        texts, length = self.summaries or self.references or self.documents, len(self)
        while self.are_lines and length > 1 and not texts[length - 1]:
            length -= 1
        return length

    @property
    def has_several_systems(self) -> bool:
        return len(set(self.fingerprints.get(self.system_column or "", ()))) > 1

    def drop_lines_after(self, length: int) -> None:
        for column in (self.numbers, self.summaries, self.references, self.documents):
            del column[length:]
