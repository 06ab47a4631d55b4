"""Texts in files of their own, named for an id or as NIST names them.

NIST's D1001-B.M.100.A.7 has a topic, a docset, a word limit, a selector and an author.
"""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.corpus.cells import trimmed
from tacbench.corpus.nist_text import read_nist_text
from tacbench.corpus.raw_table import BARE, NumberedRow
from tacbench.errors import InputError, listing
from tacbench.files import natural_order, read_text, stem_of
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


def folder_rows(
    folder: Path, paths: Sequence[Path], role: str, encoding_of: Callable[[Path], str | None]
) -> Iterator[NumberedRow]:
    """Reads text files as rows. A topic has one summary, but may have a file for each reference or document."""
    by_row: dict[tuple[Key, Path | None], list[Any]] = {}
    for key, path in sorted(_keyed_files(folder, paths, role), key=lambda file: natural_order(file[0].topic)):
        if not (text := read_summary(path, encoding_of(path))) and role != "summary":
            raise InputError(f"{path}: is empty")
        cell = {"id": str(path), "text": text} if role == "documents" else text
        by_row.setdefault((key, path if role == "summary" else None), [str(path)]).append(cell)
    for (key, _), (place, *cells) in by_row.items():
        yield place, {"id": key.topic, "docset": key.docset, BARE: cells if cells[1:] else cells[0]}


def _keyed_files(folder: Path, paths: Sequence[Path], role: str) -> list[tuple[Key, Path]]:
    """A file is named by NIST's scheme, or for its id, or lies in a subfolder that is."""
    if not paths:
        raise InputError(f"{folder}: the folder is empty")
    if not (nist := summary_files(paths, folder)):
        return [(Key(stem_of(path) if path.parent == folder else path.parent.name), path) for path in paths]
    wanted = [file for file in nist if file.is_human == (role != "summary")] or nist
    folders = {file.path.parent for file in wanted}
    if left_out := [path for path in paths if path.parent in folders and not nist_name(path)]:
        logging.getLogger("tacbench").warning("Left out, as they do not have NIST's names: %s.", listing(left_out))
    return [(file.key, file.path) for file in wanted]
