"""Every word's tokens as each metric sees them, so that the page marks what was scored, and splits no text itself."""

from collections.abc import Iterator
from typing import Any

from tacbench.metrics.metric import Overlap
from tacbench.results.evaluation import Evaluation
from tacbench.text.words import word_spans


def vocabulary(evaluation: Evaluation) -> dict[str, Any] | None:
    """`words`, each metric's numbered `tokens` of each, and the words in each other stretch between spaces."""
    overlaps = [metric.overlap for metric in evaluation.metrics.values()]
    if not any(overlaps):
        return None
    stretches: dict[str, None] = {}
    for text in _texts(evaluation):
        stretches.update(dict.fromkeys(text.replace("\n", " ").split(" ")))
    words: dict[str, int] = {}
    compounds = []
    for stretch in stretches:
        pieces = [stretch[start:end] for start, end in word_spans(stretch)]
        numbers = [words.setdefault(piece, len(words)) for piece in pieces]
        if pieces and pieces != [stretch]:
            compounds.append([stretch, numbers])
    tokens = [_tokens(list(words), overlap) if overlap else [] for overlap in overlaps]
    # Metrics often share a tokenizer, so a list that repeats an earlier one is given as that one's place.
    shared = [tokens.index(each) if each in tokens[:place] else each for place, each in enumerate(tokens)]
    return {"words": list(words), "compounds": compounds, "tokens": shared}


def _texts(evaluation: Evaluation) -> Iterator[str]:
    for entry in evaluation.corpus.entries.values():
        yield from entry.references
    for run in evaluation.whole_runs.values():
        yield from run.summaries.values()


def _tokens(words: list[str], overlap: Overlap) -> list[list[int]]:
    numbers: dict[str, int] = {}
    return [[numbers.setdefault(token, len(numbers)) for token in overlap.tokens(word)] for word in words]
