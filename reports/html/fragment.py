"""A report's tables as HTML with no script or styles of its own, for a notebook."""

from tacbench.reports.html.templates import fill
from tacbench.reports.table import Report


def render_fragment(report: Report) -> str:
    return fill("fragment.html.j2", report=report)
