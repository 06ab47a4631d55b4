"""The leaderboard's result, and what its scores mean, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tacbench.metrics.metric import Needs
from tacbench.model import OVERALL
from tacbench.reports.layouts.board import Board
from tacbench.results.comparison import BETTER, NOT_SIGNIFICANT, TOO_FEW, WORSE
from tacbench.results.evaluation import SYSTEM, Evaluation
from tacbench.results.leaders import lead_among

_MOST_NAMES = 8
_RIVALS = {  # by a rival's verdict against the leader
    WORSE: "{It} is clearly ahead of {rivals}.",
    NOT_SIGNIFICANT: "{It} is too close to call against {rivals}.",
    TOO_FEW: "There are too few topics to tell {it} from {rivals}: that takes at least {needed:,}.",
    BETTER: "On the topics that they share, {it} is clearly behind {rivals}.",
}
_MEASURES = {
    "recall": "Recall is the share of the references that the summary has.",
    "precision": "Precision is the share of the summary that the references have.",
    "f1": "F1 weighs what the summary misses against what it adds.",
}


class Answer(NamedTuple):
    """Who leads, and how sure that is."""

    headline: str
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def answer(evaluation: Evaluation, board: Board, metric: str) -> Answer:
    """Says which system leads on this metric, which it is clearly ahead of, and which are too close to call."""
    scale, rows = board.scales[metric], board.rows[OVERALL][metric].values()
    where = f" in docset {board.docset}" * board.corpus.has_several_docsets
    if not scale.has_direction:
        return Answer(f"No run leads on {scale.name}, since neither more nor less of it is known to be better.")
    if (lead := lead_among(rows, evaluation)) is None:
        return Answer(f"No run is ranked on {scale.name}{where}.")
    score = scale.text(lead.score) + " (lower is better)" * (not scale.higher_is_better)
    if sum(row["role"] == SYSTEM for row in rows) == 1:
        return Answer(f"{lead.leaders[0]} scores {score} on {scale.name}{where}.")
    first, is_tie = lead.leaders[0], len(lead.leaders) > 1
    words = {"It": first if is_tie else "It", "it": first if is_tie else "it", "needed": lead.topics_needed}
    sentences = [
        sentence.format(rivals=_in_words(lead.rivals[verdict]), **words)
        for verdict, sentence in _RIVALS.items()
        if verdict in lead.rivals
    ]
    verb = "tie for the lead" if is_tie else "leads"
    return Answer(f"{_in_words(lead.leaders)} {verb} on {scale.name}{where}, with {score}.", " ".join(sentences))


def meaning(evaluation: Evaluation, name: str) -> str:
    """Says what a metric measures, what its scale is, and which way is better."""
    metric = evaluation.metrics[name]
    measure = _MEASURES.get(evaluation.measures[name], "") if Needs.REFERENCES in metric.needs else ""
    direction = f"{'Higher' if metric.higher_is_better else 'Lower'} is better." * metric.has_direction
    return " ".join(map(_sentence, filter(None, [metric.description, measure, metric.scale, direction])))


def scale_lines(evaluation: Evaluation, boards: Sequence[Board]) -> Iterator[str]:
    """Says each metric's scale, once for all the metrics that share it."""
    names: dict[str, list[str]] = {}
    for name, scale in {name: scale for board in boards for name, scale in board.scales.items()}.items():
        if words := evaluation.metrics[name].scale:
            names.setdefault(words, []).append(scale.name)
    return (f"{', '.join(alike)}: {_sentence(words)}" for words, alike in names.items())


def _sentence(words: str) -> str:
    return f"{words.rstrip('.')}."


def _in_words(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
