"""One self-contained page. Its tables are plain HTML, and its script draws runs, topics and summaries from data."""

from collections.abc import Collection

from tacbench.reports.formats import Layout
from tacbench.reports.html.guide import facts, guide, metric_line
from tacbench.reports.html.index import page_index
from tacbench.reports.html.marked_summaries import PageTexts
from tacbench.reports.html.packed_documents import Shelf, require_documents
from tacbench.reports.html.standings import Standings
from tacbench.reports.html.templates import fill
from tacbench.reports.html.vocabulary import vocabulary
from tacbench.reports.layouts.differences import COLUMNS_LEGEND
from tacbench.reports.layouts.fault_table import fault_legend
from tacbench.reports.layouts.leaderboard import Arrangement
from tacbench.reports.layouts.row_groups import ChosenRows
from tacbench.results.evaluation import Evaluation
from tacbench.results.inspection import Inspection
from tacbench.results.tradeoff import tradeoff_notes


def render_page(
    evaluation: Evaluation,
    inspection: Inspection,
    *,
    baseline: str | None = None,
    text: bool = True,
    sources: bool = False,
    layout: str = Layout.RANKING,
    focus: Collection[str] = (),
    rows: ChosenRows = (),
) -> str:
    """Writes the page. Only `PageTexts`, its shelf, `vocabulary` and the index's titles hold text."""
    if sources:
        require_documents(evaluation.corpus)
    names = evaluation.run_names
    arrangement = Arrangement.of(layout, focus, rows, names)
    baseline = baseline or ("lead" if "lead" in names else names[0])
    standings = Standings(evaluation, baseline, arrangement, inspection)
    index = page_index(standings, text)
    unasked = inspection.unasked
    shelf = Shelf() if sources else None
    return fill(
        "page.html.j2",
        evaluation=evaluation,
        standings=standings,
        cautions=list(tradeoff_notes(evaluation)),
        facts=facts(evaluation),
        guide=list(guide(evaluation, standings.scales)),
        metric_lines={name: metric_line(evaluation, name) for name in evaluation.metrics},
        unasked_lines={name: metric_line(unasked, name) for name in unasked.metrics} if unasked else {},
        fault_legend=list(fault_legend(evaluation, inspection)),
        comparison_legend=COLUMNS_LEGEND,
        index=index,
        places={
            "run": {name: place for place, name in enumerate(names)},
            "metric": {name: place for place, name in enumerate(evaluation.metrics)},
            "category": {name: place for place, name in enumerate(index["categories"])},
        },
        vocabulary=vocabulary(evaluation) if text else None,
        text_blocks=PageTexts(evaluation, inspection, shelf).blocks() if text else (),
        shelf=shelf,
    )
