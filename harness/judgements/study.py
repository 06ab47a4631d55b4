"""Reading a study: a corpus, its runs and their ratings, from one table or from several."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.corpora import read_corpus
from tacbench.corpus.opening import Opener, Source, as_path, is_folder_of_files, opening_in_python
from tacbench.corpus.raw_table import BARE
from tacbench.corpus.roles import METRIC, ColumnNames
from tacbench.corpus.stored_runs import table_runs
from tacbench.files import suffix_of
from tacbench.judgements.nist_tables import read_nist_table
from tacbench.judgements.rating import Rating, metric_key
from tacbench.judgements.rating_tables import table_ratings
from tacbench.model import Corpus, Run


class Study(NamedTuple):
    """Topics, systems' summaries of them, and people's ratings of those."""

    corpus: Corpus
    runs: Sequence[Run] = ()
    ratings: Sequence[Rating] = ()


def read_study(source: Source | None, opener: Opener, needs_ratings: bool = False) -> Study:
    """Reads all that a source holds. Most corpora hold no runs and no ratings."""
    corpus = read_corpus(source, opener)
    if source is None or ((path := as_path(source)) and is_folder_of_files(path)):
        return Study(corpus)
    records = opener.open(source)
    # A table that is given for its ratings may name runs whose summaries are elsewhere.
    has_runs = records.has_runs or (records.has("run") and not needs_ratings)
    runs = table_runs(records) if has_runs else ()
    is_rated = needs_ratings or records.has("run") or (runs and records.choices.names_for(METRIC))
    return Study(corpus, runs, table_ratings(records, needs_ratings) if is_rated else ())


def scores_beside(path: Path, opener: Opener) -> list[Rating]:
    """Reads the columns that were named as metrics, from the tables of runs that were read at this path."""
    names = opener.choices.names_for(METRIC)
    tables = [each for each in opener.opened.values() if path in (Path(each.place), *Path(each.place).parents)]
    ratings = [
        rating for each in tables if each.named(*names) and each.has("summary") for rating in table_ratings(each, False)
    ]
    return [rating for rating in ratings if metric_key(rating.metric) in map(metric_key, names)]


def load_ratings(path: Source, *, columns: ColumnNames | None = None, encoding: str | None = None) -> list[Rating]:
    """Reads people's ratings of summaries, for `evaluate`.

    Args:
        path: A table with `topic` and `run` columns, whose other columns of numbers are ratings: a file, a
            DataFrame, a list of dicts or a Hugging Face dataset. Or one of NIST's manual tables, or a .pan file or
            a folder of them.
        columns: The column that plays a role, as in {"annotator": "worker"}.
        encoding: That of a text file which is not UTF-8 and has no byte order mark.
    """
    with opening_in_python(columns, encoding, ("run", "annotator")) as opener:
        return read_ratings(path, opener)


def read_ratings(source: Source, opener: Opener) -> list[Rating]:
    if (path := as_path(source)) and (is_folder_of_files(path) or suffix_of(path) == "pan"):
        from tacbench.judgements.pyramid import score_annotations

        return [annotated.rating for annotated in score_annotations([path])]
    records = opener.open(source)
    if path and records.table.kind == "lines":
        return list(read_nist_table(records.columns.get(BARE, ()), path, opener.problems))
    return table_ratings(records, are_needed=True)
