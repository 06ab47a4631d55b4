"""One self-contained page. Its tables are plain HTML, and its script draws runs, topics and summaries from data."""

import logging
from collections.abc import Collection

from tacbench.gate.survey import Survey, survey
from tacbench.reports.formats import Layout
from tacbench.reports.html.guide import facts, guide
from tacbench.reports.html.index import page_index
from tacbench.reports.html.standings import Standings
from tacbench.reports.html.templates import fill
from tacbench.reports.html.texts import text_blocks
from tacbench.reports.html.vocabulary import vocabulary
from tacbench.reports.layouts.comparison import COLUMNS_LEGEND
from tacbench.reports.layouts.leaderboard import Arrangement
from tacbench.reports.layouts.row_groups import ChosenRows
from tacbench.results.evaluation import Evaluation

_MANY_SUMMARIES = 5_000  # take some seconds


def render_page(
    evaluation: Evaluation,
    baseline: str | None = None,
    text: bool = True,
    layout: str = Layout.RANKING,
    focus: Collection[str] = (),
    rows: ChosenRows = (),
    faults: bool = True,
) -> str:
    """Only `text_blocks`, `vocabulary` and the index's titles hold text. Faults are sought only where they can show."""
    names = evaluation.run_names
    arrangement = Arrangement.of(layout, focus, rows, names)
    baseline = baseline or ("lead" if "lead" in names else names[0])
    found = _survey(evaluation) if faults and text and evaluation.runs else None
    standings = Standings(evaluation, baseline, arrangement, found)
    index = page_index(standings, text)
    return fill(
        "page.html.j2",
        evaluation=evaluation,
        standings=standings,
        facts=facts(evaluation),
        guide=list(guide(evaluation, standings.scales, has_flags=found is not None)),
        comparison_legend=COLUMNS_LEGEND,
        index=index,
        places={
            "run": {name: place for place, name in enumerate(names)},
            "metric": {name: place for place, name in enumerate(evaluation.metrics)},
            "category": {name: place for place, name in enumerate(index["categories"])},
        },
        vocabulary=vocabulary(evaluation) if text else None,
        text_blocks=text_blocks(evaluation, found or {}) if text else (),
    )


def _survey(evaluation: Evaluation) -> Survey:
    if (count := sum(len(run.summaries) for run in evaluation.runs.values())) > _MANY_SUMMARIES:
        message = "Checking %s summaries for the page's flags. --no-faults, or faults=False, skips this."
        logging.getLogger("tacbench").info(message, f"{count:,}")
    return survey(evaluation.corpus, evaluation.whole_runs)
