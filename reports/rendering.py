"""Writing a report in a chosen format."""

import re

from tacbench.errors import InputError
from tacbench.reports.formats import Format, choice
from tacbench.reports.renderers.exports import render_csv, render_json
from tacbench.reports.renderers.latex import render_latex
from tacbench.reports.renderers.markdown import render_markdown
from tacbench.reports.table import Report

_USUAL_WIDTH = 100  # where no terminal says
_LABEL = re.compile(r"[A-Za-z0-9:._/-]*")


def render(report: Report, format: str, width: int = 0, styled: bool = False) -> str:
    """`width` and `styled` are the terminal's, for the format `table`."""
    chosen = choice(Format, format)
    check_captioning(chosen, report.caption, report.label)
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


def check_captioning(format: Format, caption: str, label: str) -> None:
    if (caption or label) and format is not Format.LATEX:
        raise InputError(f"a caption or a label needs the format latex, not {format}")
    if not _LABEL.fullmatch(label):
        raise InputError(f"the label {label!r} can hold only ASCII letters, digits and : . _ / -")
