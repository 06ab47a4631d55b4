"""A check's verdict, with the evidence for it."""

from collections.abc import Iterator

from tacbench.errors import listing
from tacbench.gate.rules import Finding
from tacbench.gate.verdict import Fall, Verdict
from tacbench.reports.layouts.scales import Scale, counted, p_value, scales
from tacbench.reports.table import Cell, Column, Report, Section, Table

_MOST_LINES = 20
_MOST_BIGRAMS = 12
_LONGEST_TEXT = 1500  # characters; a pull request's comment has a size limit
_ROW_COLUMNS = ["docset", "category", "metric", "n", "accepted", "current", "change", "p_value", "failure"]


def gate_report(verdict: Verdict) -> Report:
    units = list(scales(verdict.results).values())
    rows = [
        (each.docset, each.category, scale.metric, each.n, old, new, each.change, each.p_value, each.failure)
        for each in verdict.findings
        for scale, old, new in zip(units, each.old, each.new, strict=True)
    ]
    extras = {
        "passed": verdict.passed,
        "failures": verdict.failures,
        "falls": [{**fall.key._asdict(), **dict(list(fall._asdict().items())[1:])} for fall in verdict.falls],
        "unsupported_numbers": [
            {**key._asdict(), "numbers": each} for key, each in verdict.unsupported_numbers.items()
        ],
    }
    legend = [
        "change: relative, and averaged over "
        + ", ".join(scale.name for scale in units)
        + ". p: one-sided, for a drop."
    ]
    results = verdict.results
    tables = list(_tables(verdict, units))
    return Report(
        tables,
        [dict(zip(_ROW_COLUMNS, row, strict=True)) for row in rows],
        results.signature,
        legend,
        verdict.notes,
        results.corpus.note,
        extras,
    )


def _tables(verdict: Verdict, units: list[Scale]) -> Iterator[Table]:
    if failures := verdict.failures:
        yield _list(f"FAILED: {counted(len(failures), 'regression')}", "what", failures)
    if verdict.findings:
        yield _scores(verdict, units)
    yield from map(_fall, verdict.falls)
    if numbers := verdict.unsupported_numbers:
        lines = [f"{key}: {listing(each, _MOST_LINES)}" for key, each in numbers.items()]
        yield _list("Numbers that are in none of the sources (these do not fail the check)", "changed summary", lines)


def _list(title: str, header: str, lines: list[str]) -> Table:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] if len(lines) > _MOST_LINES else []
    return Table(
        title, [Column(header, is_label=True)], [Section([[Cell(line)] for line in lines[:_MOST_LINES] + more])]
    )


def _scores(verdict: Verdict, units: list[Scale]) -> Table:
    metrics = [scale.metric for scale in units]
    shown = metrics.index(verdict.results.leading_metric())

    def cells(each: Finding) -> list[Cell]:
        scores = (Cell(units[shown].text(values[shown])) for values in (each.old, each.new))
        change = Cell(f"{each.change:+z.1%}", each.change)
        return [
            Cell(each.category),
            Cell(str(each.n)),
            *scores,
            change,
            p_value(each.p_value),
            Cell("FAIL" if each.failure else "ok"),
        ]

    docsets = dict.fromkeys(each.docset for each in verdict.findings)
    return Table(
        f"{'PASSED. ' * verdict.passed}Against the accepted run, {units[shown].title}",
        [Column("category", is_label=True), *map(Column, ["n", "was", "now", "change", "p", "result"])],
        [
            Section([cells(each) for each in verdict.findings if each.docset == name], f"Docset {name}")
            for name in docsets
        ],
    )


def _fall(fall: Fall) -> Table:
    texts = {
        "was": fall.old,
        "now": fall.new or "(empty)",
        "lost": listing(map('"{}"'.format, fall.lost), _MOST_BIGRAMS),
    }
    sections = [Section([[Cell(label), Cell(_shortened(text))]]) for label, text in texts.items() if text]
    return Table(f"{fall.key} {fall.failure or f'fell {-fall.change:.0%}'}", [Column("", is_label=True)] * 2, sections)


def _shortened(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_TEXT] + " …" * (len(text) > _LONGEST_TEXT)
