"""Opening human judgements, whatever their format."""

from tacbench.corpus.columns import BARE, ColumnNames
from tacbench.corpus.sources.opening import Opener, Source, as_path, opening_in_python
from tacbench.files import is_folder, suffix_of
from tacbench.judgements.nist_tables import read_nist_table
from tacbench.judgements.rating import Rating
from tacbench.judgements.sheets import RatingReader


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
    if (path := as_path(source)) and (is_folder(path) or suffix_of(path) == "pan"):
        from tacbench.judgements.pyramid import score_annotations

        return [annotated.rating for annotated in score_annotations([path])]
    with opener.open(source) as table:
        if path and table.are_lines:
            return list(read_nist_table((record.fields[BARE] for record in table.records), path, opener.problems))
        reader = RatingReader(table)
        table.feed([reader.add])
        return reader.ratings(are_needed=True)
