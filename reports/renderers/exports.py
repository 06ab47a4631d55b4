"""A report's rows for programs and spreadsheets."""

import csv
import io
import json
import math
from functools import lru_cache

from tacbench.reports.table import Report
from tacbench.text.printable import printable

_FORMULA_OPENERS = ("=", "+", "-", "@")


def render_json(report: Report) -> str:
    """One object, with each of its rows on a line."""
    head = json.dumps({"signature": report.signature, "notes": report.messages, **report.extras}, allow_nan=False)
    encode = json.JSONEncoder(allow_nan=False).encode
    lines = ",\n".join(encode({name: _or_none(value) for name, value in row.items()}) for row in report.rows)
    return f'{head.removesuffix("}")}, "rows": [\n{lines}\n]}}\n'


def render_csv(report: Report) -> str:
    on_every_row = {"signature": report.signature} | ({"note": report.caveat} if report.caveat else {})
    names = [*(report.rows[0] if report.rows else ()), *on_every_row]
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow(names)
    for row in report.rows:
        values = map({**row, **on_every_row}.get, names)
        writer.writerow(_as_text(value) if isinstance(value, str) else _or_none(value) for value in values)
    return written.getvalue()


def _or_none(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value


@lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """The cell with a guard, if a spreadsheet would run it as a formula."""
    return "'" * cell.lstrip().startswith(_FORMULA_OPENERS) + printable(cell)
