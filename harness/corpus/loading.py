"""Opening a corpus, whatever its format."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from tacbench.corpus.aspects import load_aspects
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, stem_of
from tacbench.model import OVERALL, Corpus

DEMO = Path(__file__).with_name("demo.jsonl")
_DEMO_NOTE = "The demo corpus is fictional and model-written; its scores are no evidence of quality."
_MOST_DOCSETS_KEPT = 500  # a corpus this small is read once, however many systems run on it


def load_corpus(
    path: PathLike | None = None,
    *,
    word_limit: int | None = None,
    aspects: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
    problems: Problems | None = None,
) -> Corpus:
    """Reads a folder in NIST's layout, a JSONL or CSV file or, with no path, the bundled demo.

    `word_limit` overrides the corpus's own, and 0 removes it. `aspects` is a TOML file of each category's
    aspects. `columns` names the column of a role, as in {"references": "abstract"}.
    """
    source, problems = DEMO if path is None else Path(path), problems or Problems()
    if word_limit is not None and word_limit < 0:
        raise InputError(f"the word limit cannot be {word_limit}")
    if source.is_dir():
        from tacbench.corpus.nist import read_nist_folder

        read = read_nist_folder(source.absolute(), problems)
    else:
        from tacbench.corpus.tabular import read_tabular

        read = read_tabular(source, columns, problems)
    found = sorted(read, key=lambda entry: entry.key)
    if len(found) <= _MOST_DOCSETS_KEPT:
        found = [replace(each, read_documents=each.read_documents and cache(each.read_documents)) for each in found]
    known_aspects = load_aspects(aspects)
    entries = {}
    for entry in found:
        if entry.category == OVERALL:
            problems.add(f"{source}: {entry.key} has the category {OVERALL!r}, which names the overall rows")
        entries[entry.key] = replace(
            entry,
            aspects=entry.aspects or known_aspects.get(entry.category.casefold(), ()),
            word_limit=entry.word_limit if word_limit is None else word_limit or None,
        )
    if not entries and not problems.found:
        problems.add(f"{source}: the corpus has no topics")
    return Corpus(stem_of(source), entries, _DEMO_NOTE if source == DEMO else "")
