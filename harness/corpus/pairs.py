"""Summaries and references in plain files, paired into a corpus and a run."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.ids import refuse_unmatched
from tacbench.corpus.records import (
    ID_NAMES,
    REFERENCE_NAMES,
    SUMMARY_NAMES,
    Record,
    choose_columns,
    is_tabular,
    read_records,
)
from tacbench.corpus.runs import is_header
from tacbench.corpus.summary_files import read_summary, summary_files
from tacbench.errors import InputError
from tacbench.files import read_lines, stem_of, visible_files
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over
from tacbench.model import Corpus, Entry, Key, Run

_COLUMNS = {"topic": ID_NAMES, "summary": SUMMARY_NAMES, "references": REFERENCE_NAMES}


class _Item(NamedTuple):
    key: Key | None
    texts: tuple[str, ...]
    place: str


def load_pairs(
    summaries: Path, references: Sequence[Path], columns: Mapping[str, str], word_limit: int | None
) -> tuple[Corpus, Run]:
    """Items join by id where both sides have ids, and else by their order."""
    items = list(_read(summaries, "summary", columns))
    if not items:
        raise InputError(f"{summaries}: no summaries")
    if not references and not is_tabular(summaries):
        raise InputError(f"{summaries}: give the references with -r")
    files = [(path, _references(path, summaries, columns)) for path in references or [summaries]]
    items = _without_blank_end(items, keep=len(files[0][1]))
    texts: dict[Key, str] = {}
    for number, item in enumerate(items, 1):
        key = item.key or Key(str(number))
        if key in texts:
            raise InputError(f"{item.place}: a second summary for {key}")
        texts[key] = item.texts[0]
    groups: dict[Key, tuple[str, ...]] = dict.fromkeys(texts, ())
    for path, found in files:
        if items[0].key and found and found[0].key:
            keys = [item.key for item in found if item.key]
            refuse_unmatched(texts, dict.fromkeys(keys), place=f"{summaries} and {path}: ")
        elif len(found) == len(texts):
            keys = list(texts)
        else:
            raise InputError(f"{summaries} has {len(texts)} items, but {path} has {len(found)}")
        for key, item in zip(keys, found, strict=True):
            if "" in item.texts:
                raise InputError(f"{item.place}: a reference for topic {key.topic} is empty")
            groups[key] += item.texts
    entries = {key: Entry(key, group, word_limit=word_limit or None) for key, group in groups.items()}
    return Corpus(stem_of((references or [summaries])[0]), entries), Run(stem_of(summaries), texts)


def _references(path: Path, summaries: Path, columns: Mapping[str, str]) -> list[_Item]:
    are_beside = is_tabular(path) and path.resolve() == summaries.resolve()
    return _without_blank_end(list(_read(path, "own references" if are_beside else "references", columns)), keep=1)


def _without_blank_end(items: list[_Item], keep: int) -> list[_Item]:
    """A blank line is an item, but not at the end of a file, where it has nothing to pair with."""
    while len(items) > max(keep, 1) and items[-1].key is None and items[-1].texts == ("",):
        items.pop()
    return items


def _read(path: Path, role: str, columns: Mapping[str, str]) -> Iterator[_Item]:
    if path.is_dir():
        yield from _folder_items(path, humans=role != "summary")
    elif is_tabular(path):
        for index, record in enumerate(read_records(path, choose_columns(_COLUMNS, columns))):
            if index or not is_header(record):
                yield _Item(record.key() if record.has_id else None, _texts(record, role), record.place)
    else:
        for number, line in enumerate(read_lines(path), 1):
            place = f"{path}, line {number}"
            refuse_over(MAX_TEXT_CHARACTERS, len(line), "characters in a text", place)
            yield _Item(None, (line.strip(),), place)


def _texts(record: Record, role: str) -> tuple[str, ...]:
    if role == "summary":
        return (record.as_text(record.require("summary"), "summary"),)
    # In a file of nothing but references, a "summary" is one; beside the summaries it cannot be.
    given = record.items("references") or (record.items("summary") if role == "references" else [])
    if not given:
        record.require("references")
        raise record.error("no references")
    return tuple(record.as_text(text, "reference") for text in given)


def _folder_items(folder: Path, humans: bool) -> Iterator[_Item]:
    """A file is named by NIST's scheme, or for its id, or lies in a subfolder that is."""
    paths = visible_files(folder)
    nist = summary_files(paths, folder)
    files = [(file.key, file.path) for file in [file for file in nist if file.is_human == humans] or nist]
    for key, path in files or [
        (Key(stem_of(path) if path.parent == folder else path.parent.name), path) for path in paths
    ]:
        yield _Item(key, (read_summary(path),), str(path))
