"""Summaries under NIST's names, such as D1001-B.M.100.A.7: topic, docset, word limit, selector and author."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.cells import trimmed
from tacbench.corpus.nist_text import read_nist_text
from tacbench.errors import InputError
from tacbench.files import read_text
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over
from tacbench.model import DEFAULT_DOCSET, Key, is_human_id

_NAME = re.compile(
    r"(?P<number>D\d+)(?:-(?P<docset>[A-Z]))?\.M\.(?P<limit>[1-9]\d*)\.(?P<selector>[A-Z])"
    r"\.(?P<author>.+?)(?:\.txt)?(?:\.gz)?",
    re.IGNORECASE,
)


class SummaryFile(NamedTuple):
    key: Key
    author: str
    word_limit: int
    path: Path

    @property
    def is_human(self) -> bool:
        return is_human_id(self.author)


def nist_name(path: Path) -> re.Match[str] | None:
    return None if path.suffix in {".pan", ".pyr"} else _NAME.fullmatch(path.name)


def read_summary(path: Path, encoding: str | None = None) -> str:
    """A file's text. `encoding` is for one that is not NIST's."""
    text = read_nist_text(path).strip() if nist_name(path) else trimmed(read_text(path, encoding))
    refuse_over(MAX_TEXT_CHARACTERS, len(text), "characters in a summary", path)
    return text


def summary_files(paths: Iterable[Path], root: Path, measure: str = "rouge") -> list[SummaryFile]:
    """One file for each docset, author and word limit, in that order."""
    copies: dict[tuple[Key, str, int], list[SummaryFile]] = {}
    for path in paths:
        if name := nist_name(path):
            key = Key((name["number"] + name["selector"]).upper(), (name["docset"] or DEFAULT_DOCSET).upper())
            file = SummaryFile(key, name["author"], int(name["limit"]), path)
            copies.setdefault((key, file.author, file.word_limit), []).append(file)
    return [_original(copies[identity], root, measure) for identity in sorted(copies)]


def _original(copies: list[SummaryFile], root: Path, measure: str) -> SummaryFile:
    """NIST repeats each summary for each measure, and the models among the peers. This measure's copy wins."""
    if len(copies) == 1:
        return copies[0]

    def distance(file: SummaryFile) -> tuple[bool, ...]:
        folders = {part.lower() for part in file.path.relative_to(root).parts}
        return ("be" in folders) != (measure == "be"), measure not in folders, "peers" in folders

    first, second, *_ = sorted(copies, key=distance)
    if distance(first) == distance(second) and read_summary(first.path) != read_summary(second.path):
        raise InputError(f"{first.path} and {second.path} are two summaries with one name")
    return first
