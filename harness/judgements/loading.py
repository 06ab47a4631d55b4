"""Opening human judgements, whatever their format."""

from collections.abc import Mapping
from pathlib import Path

from tacbench.corpus.records import is_tabular
from tacbench.errors import Problems
from tacbench.files import PathLike
from tacbench.judgements.nist_tables import read_nist_table
from tacbench.judgements.rating import Rating
from tacbench.judgements.sheets import read_sheet


def load_ratings(
    path: PathLike, *, columns: Mapping[str, str] | None = None, problems: Problems | None = None
) -> list[Rating]:
    """Reads one of NIST's manual tables, a CSV or JSONL file of ratings, or a .pan file or folder of them."""
    source, problems = Path(path), problems or Problems()
    if source.is_dir() or source.suffix.lower() == ".pan":
        from tacbench.judgements.pyramid import score_annotations

        return [annotated.rating for annotated in score_annotations([source])]
    return list(read_sheet(source, columns, problems) if is_tabular(source) else read_nist_table(source, problems))
