"""Results go to standard output, and messages to standard error."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tacbench.masking import hidden
from tacbench.reports.formats import Format
from tacbench.text.printable import printable

if TYPE_CHECKING:
    from tacbench.reports.table import Report
    from tacbench.results.evaluation import Evaluation

REGRESSION, BAD_INPUT, SYSTEM_FAILED, INTERNAL_ERROR = 1, 2, 3, 4


def say(message: str) -> None:
    print(printable(hidden(message)), file=sys.stderr)


def emit(report: "Report", format: Format) -> None:
    from tacbench.reports.rendering import render

    is_terminal, asked = sys.stdout.isatty(), os.environ.get("COLUMNS", "")
    width = _terminal_width() if is_terminal else 0
    print(render(report, format, int(asked) if asked.isdecimal() else width, is_terminal), end="")
    if format in {Format.CSV, Format.JSON}:
        for message in report.messages:
            say(message)


def _terminal_width() -> int:
    from rich.console import Console

    return Console(file=sys.stdout).width


def export(results: "Evaluation", path: Path | None) -> None:
    """Writes every topic's scores, as JSON if the file's name says so, and else as CSV."""
    from tacbench.outputs import write_text
    from tacbench.reports.layouts.scores import per_topic_report
    from tacbench.reports.rendering import render

    if path:
        write_text(path, render(per_topic_report(results), Format.JSON if ".json" in path.suffixes else Format.CSV))
        say(f"Wrote {path}.")


def split_name(typed: Path) -> tuple[str, Path]:
    """A run's new name, if it was typed as NAME=PATH, and its path."""
    name, equals, path = str(typed).partition("=")
    return (name, Path(path)) if equals and not os.path.lexists(typed) and os.path.lexists(path) else ("", typed)
