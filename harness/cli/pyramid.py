from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.output import emit
from tacbench.cli.parameters import FormatOption
from tacbench.reports.formats import Format


class Rounding(StrEnum):
    NIST = "nist"
    NEAREST = "nearest"
    UP = "up"


def pyramid(
    paths: Annotated[
        list[Path],
        Argument(metavar="PAN_FILE...", help="Annotations, folders of them, and .pyr files for any that embed none."),
    ],
    references: Annotated[
        int | None, Option(min=1, metavar="N", help="How many made each pyramid. Default: counted in its text.")
    ] = None,
    rounding: Annotated[
        Rounding, Option(help="Of a reference's mean number of units. nist: nearest for DUC's topics, else up.")
    ] = Rounding.NIST,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compute modified Pyramid scores from annotations."""
    from tacbench.judgements.pyramid import score_annotations
    from tacbench.reports.layouts.pyramid import pyramid_report

    rounds_up = None if rounding is Rounding.NIST else rounding is Rounding.UP
    emit(pyramid_report(list(score_annotations(paths, references, rounds_up)), rounding), format)
