"""Figures from the papers, to cite beside ours where the corpus and the scoring are theirs."""

from collections.abc import Mapping
from typing import NamedTuple

from tacbench.metrics import rouge
from tacbench.results.evaluation import Evaluation

HITS, WHUSUM = "Shockley and Strube, TAC 2010", "Hu and Ji, TAC 2011"


class Published(NamedTuple):
    run: str
    docset: str
    recall: Mapping[str, float]
    source: str


def _cited(run: str, docset: str, rouge_2: float, rouge_su4: float, source: str) -> Published:
    return Published(run, docset, {"rouge-2": rouge_2, "rouge-su4": rouge_su4}, source)


_TOPICS = {2010: 46, 2011: 44}
_FIGURES = {
    2010: (
        _cited("best official run", "A", 0.0957, 0.1301, HITS),
        _cited("NIST's MEAD", "A", 0.0593, 0.0911, HITS),
        _cited("NIST's lead", "A", 0.0538, 0.0855, HITS),
        _cited("HITS", "A", 0.0500, 0.0844, HITS),
        _cited("best official run", "B", 0.0802, 0.1201, "NIST, TAC 2010"),
    ),
    2011: (
        _cited("best official run", "A", 0.1344, 0.1652, WHUSUM),
        _cited("WHUSUM run 10", "A", 0.1094, 0.1456, WHUSUM),
        _cited("WHUSUM run 18", "A", 0.1070, 0.1430, WHUSUM),
        _cited("best official run", "B", 0.0958, 0.1308, WHUSUM),
        _cited("WHUSUM run 10", "B", 0.0808, 0.1196, WHUSUM),
        _cited("WHUSUM run 18", "B", 0.0777, 0.1181, WHUSUM),
    ),
}


def published_figures(evaluation: Evaluation) -> tuple[Published, ...]:
    """The papers' figures that can stand beside these scores: for a whole year, and metrics scored as NIST did."""
    entries = evaluation.corpus.entries.values()
    if any(entry.word_limit != 100 or len(entry.references) != 4 for entry in entries):
        return ()
    topics = sorted(topic[:5].upper() for topic in evaluation.corpus.topics)
    years = [year for year, count in _TOPICS.items() if topics == [f"D{year % 100}{n + 1:02}" for n in range(count)]]
    cited = [
        each._replace(recall={name: value for name, value in each.recall.items() if _is_as_nist(evaluation, name)})
        for year in years
        for each in _FIGURES[year]
    ]
    return tuple(each for each in cited if each.recall)


def _is_as_nist(evaluation: Evaluation, name: str) -> bool:
    if evaluation.measures.get(name) != "recall":
        return False
    choices = evaluation.metrics[name].choices
    return choices == rouge.build(name, profile=str(choices.get("profile")), stem=True, combine="pooled").choices
