"""A report's rows for programs and spreadsheets."""

import json

from tacbench.reports.layouts.scales import records
from tacbench.reports.table import Report
from tacbench.text.printable import printable

_FORMULA_OPENERS = ("=", "+", "-", "@")


def render_json(report: Report) -> str:
    rows = records(report.rows.astype(object).where(report.rows.notna(), None))
    head = json.dumps({"signature": report.signature, "notes": report.messages, **report.extras}, allow_nan=False)
    lines = ",\n".join(json.dumps(row, allow_nan=False) for row in rows)
    return f'{head.removesuffix("}")}, "rows": [\n{lines}\n]}}\n'


def render_csv(report: Report) -> str:
    rows = report.rows.assign(signature=report.signature, **({"note": report.caveat} if report.caveat else {}))
    for name in rows.select_dtypes(exclude=["number", "bool"]):
        rows[name] = rows[name].map({text: _as_text(text) for text in rows[name].dropna().unique()})
    return rows.to_csv(index=False, lineterminator="\n")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that opens like a formula."""
    return "'" * cell.lstrip().startswith(_FORMULA_OPENERS) + printable(cell)
