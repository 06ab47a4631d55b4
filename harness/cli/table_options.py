"""The options that fit tables to a paper, or to the page."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tacbench.reports.formats import Format

if TYPE_CHECKING:
    from tacbench.reports.table import Report

_ROWS_HELP = 'A group of rows, in this order, as in "Baselines: lead, mead". The heading is optional. Repeatable.'

RowsOption = Annotated[list[str] | None, Option(metavar="[HEADING:] RUNS", help=_ROWS_HELP)]
_FAULTS_HELP = "Count each run's faults by kind. Default: with --html, requirements, or a metric that reads documents."
FaultsOption = Annotated[bool | None, Option(help=_FAULTS_HELP)]
SourcesOption = Annotated[
    bool, Option("--sources", help="Put the whole documents on the page, beside the summaries, to read and search.")
]


@dataclass(frozen=True)
class Captioning:
    caption: Annotated[str | None, Option(metavar="TEXT", help="The caption of LaTeX tables.")] = None
    label: Annotated[str | None, Option(metavar="NAME", help="The label of LaTeX tables, such as tab:main.")] = None

    def check(self, format: Format) -> None:
        """Call it early, so that a slip does not waste a long run."""
        from tacbench.reports.rendering import check_captioning

        check_captioning(format, self.caption or "", self.label or "")

    def on(self, report: "Report") -> "Report":
        return replace(report, caption=self.caption or "", label=self.label or "")
