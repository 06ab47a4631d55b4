"""The figures that the page's script draws from: every topic's scores, and every mean."""

import base64
from collections.abc import Mapping
from typing import Any

from tacbench.metrics.metric import Metric, Needs
from tacbench.model import OVERALL, Entry, digest
from tacbench.numeric import Floats
from tacbench.reports.html.marked_summaries import TOPICS_IN_A_BLOCK
from tacbench.reports.html.standings import Standings
from tacbench.reports.layouts.board import Board
from tacbench.reports.layouts.scales import MARKS, Scale
from tacbench.results.evaluation import Evaluation, Row
from tacbench.results.groups import groups_of
from tacbench.results.inspection import FaultKind, Inspection


def page_index(standings: Standings, text: bool) -> dict[str, Any]:
    """Arrays go by key and then run. Runs, metrics and categories are known by their places in these lists."""
    evaluation = standings.evaluation
    groups = list(groups_of(evaluation.corpus))
    category_of = {member: group.category for group in groups for member in group.members}
    categories = {name: place for place, name in enumerate(dict.fromkeys(group.category for group in groups))}
    entries = evaluation.corpus.entries.values()
    leading = evaluation.leading_metric(list(standings.boards[0].scales))
    return {
        "runs": [_run(evaluation, name, text) for name in evaluation.run_names],
        "metrics": [_metric(evaluation, scale) for scale in standings.scales.values()],
        "categories": list(categories),
        "docsets": sorted({key.docset for key in evaluation.keys}),
        "opening": {
            "docset": standings.boards[0].docset,
            "metric": leading,
            "runs": list(standings.boards[0].runs(leading)),
        },
        "baseline": standings.baseline,
        "topics": [
            [*entry.key, categories[category_of[place]], entry.title if text else "", *_holdings(entry)]
            for place, entry in enumerate(entries)
        ],
        "means": [[board.docset, _means(board, evaluation)] for board in standings.boards],
        "words": _packed(evaluation.words),
        "faults": _fault_kinds(evaluation, standings.inspection),
        "countsFaults": standings.inspection.is_complete,
        "support": standings.inspection.support,
        "topicsInABlock": TOPICS_IN_A_BLOCK if text else None,
    }


def _holdings(entry: Entry) -> tuple[int, int]:
    """How many references it has, and whether it has documents, to say why a metric does not cover it."""
    return len(entry.references), int(entry.read_documents is not None)


def _run(evaluation: Evaluation, name: str, text: bool) -> dict[str, Any]:
    """A reader's marks are kept under `digest`, so that they never pass to other summaries of the same name."""
    run = evaluation.whole_runs.get(name)
    identity = digest([name, sorted(run.summaries.items())]) if run and text else None
    return {"name": name, "role": evaluation.roles[name], "hasSummaries": run is not None, "digest": identity}


def _metric(evaluation: Evaluation, scale: Scale) -> dict[str, Any]:
    metric = evaluation.metrics[scale.metric]
    return {
        "id": scale.metric,
        "name": scale.name,
        "title": scale.title,
        "factor": scale.factor,
        "digits": scale.digits,
        "direction": evaluation.direction(scale.metric),
        "hasDirection": metric.has_direction,
        "needs": _needs(metric),
        "isRecorded": metric.subjects is not None,
        "seesCut": metric.rewards_length,
        "gramLength": metric.overlap.length if metric.overlap else None,
        "bestReferenceBy": metric.overlap.best_by if metric.overlap else None,
        "scores": _packed(evaluation.headline_scores(scale.metric)),
    }


def _needs(metric: Metric) -> list[str]:
    names = {Needs.DOCUMENTS: "documents", Needs.REFERENCES: "references"}
    return [name for need, name in names.items() if need in metric.needs]


def _means(board: Board, evaluation: Evaluation) -> list[tuple[str, list[list[object]]]]:
    """For each category, by metric and run."""

    def of_metric(rows: Mapping[str, Row], scale: Scale | None, category: str) -> list[object]:
        return [_mean(rows[run], scale, category) if scale and run in rows else None for run in evaluation.run_names]

    return [
        (category, [of_metric(rows.get(name, {}), board.scales.get(name), category) for name in evaluation.metrics])
        for category, rows in board.rows.items()
    ]


def _mean(row: Row, scale: Scale, category: str) -> list[object]:
    interval = scale.interval(row).text if category == OVERALL else ""
    return [row["score"], row["n"], row["rank"], MARKS.get(row["verdict"], ""), interval]


def _fault_kinds(evaluation: Evaluation, inspection: Inspection) -> list[dict[str, Any]]:
    """Each kind, with the places in the arrays of the summaries that have it."""
    rows = {key: row for row, key in enumerate(evaluation.keys)}
    columns = {run: column for column, run in enumerate(evaluation.run_names)}
    places: dict[FaultKind, list[int]] = {kind: [] for kind in inspection.kinds}
    for (run, key), flags in inspection.flags.items():
        for kind in {flag.kind for flag in flags}:
            places[kind].append(rows[key] * len(columns) + columns[run])
    return [kind._asdict() | {"summaries": found} for kind, found in places.items()]


def _packed(values: Floats) -> str:
    """Whole doubles, so that a figure is rounded once, and as the exports' figure is."""
    return base64.b64encode(values.astype("<f8").tobytes()).decode()
