"""Writing a report in a chosen format."""

from tacbench.reports.formats import Format, choice
from tacbench.reports.renderers.exports import render_csv, render_json
from tacbench.reports.renderers.latex import render_latex
from tacbench.reports.renderers.markdown import render_markdown
from tacbench.reports.table import Report

_USUAL_WIDTH = 100  # where no terminal says


def render(report: Report, format: str, width: int = 0, styled: bool = False) -> str:
    """`width` and `styled` are the terminal's, for the format `table`."""
    chosen = choice(Format, format)
    if chosen is Format.TABLE:
        from tacbench.reports.renderers.console import render_console

        return render_console(report, width or _USUAL_WIDTH, styled)
    renderers = {
        Format.JSON: render_json,
        Format.CSV: render_csv,
        Format.MARKDOWN: render_markdown,
        Format.LATEX: render_latex,
    }
    return renderers[chosen](report)
