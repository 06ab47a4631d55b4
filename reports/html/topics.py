"""What the page's script needs to show single topics: their scores and texts, as far as there is room."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import pandas as pd

from tacbench.model import Entry, Run
from tacbench.reports.layouts.scales import Scale
from tacbench.results.evaluation import SCORE_COLUMNS, Evaluation
from tacbench.rouge import Settings, tokenize

MOST_TOPICS = 500
MOST_BYTES = 6_000_000
WORD = r"[\u3040-\u9fff]|[^ \n\u3040-\u9fff]+"
"""What is marked as a whole. Python and JavaScript read this pattern alike."""

_BYTES_PER_SCORE = 8


def shown_topics(results: Evaluation, text: bool) -> list[str]:
    """Topics spread evenly over the corpus, as many as a page can hold."""
    topics = list(results.corpus.topics)
    texts = _texts(results, results.corpus.entries.values()) if text else ()
    size = _BYTES_PER_SCORE * len(_frame(results)) + sum(len(each.encode()) for each in texts)
    count = max(1, min(len(topics), MOST_TOPICS, len(topics) * MOST_BYTES // size))
    return [topics[index * len(topics) // count] for index in range(count)]


def topic_data(results: Evaluation, topics: Sequence[str], scales: Mapping[str, Scale], text: bool) -> dict[str, Any]:
    """Each docset's scores are by metric and then run, and its summaries by run, in the order of those lists."""
    runs, shown = results.run_names, _frame(results).query("topic in @topics")
    table = shown.pivot(index=["topic", "docset"], columns=["metric", "run"], values="score").round(5)
    table = table.reindex(columns=pd.MultiIndex.from_product([list(scales), runs]))
    scores = table.astype(object).where(table.notna(), None).to_numpy().reshape(len(table), len(scales), len(runs))
    entries = [results.corpus.entries[key] for key in table.index]
    stored = list(map(results.runs.get, runs))  # a run that is only rated has no summaries
    return {
        "runs": runs,
        "metrics": [
            {"id": name, "name": each.name, "factor": each.factor, "digits": each.digits}
            for name, each in scales.items()
        ],
        "docsets": [
            {**entry.key._asdict(), "scores": values} | (_text_of(entry, stored) if text else {})
            for entry, values in zip(entries, scores.tolist(), strict=True)
        ],
        "word": WORD,
        "tokens": _tokens(_texts(results, entries) if text else (), Settings()),
    }


def _frame(results: Evaluation) -> pd.DataFrame:
    return pd.DataFrame(results.score_rows(), columns=SCORE_COLUMNS)


def _texts(results: Evaluation, entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from entry.references
        yield from (run.summaries.get(entry.key, "") for run in results.runs.values())


def _text_of(entry: Entry, runs: Sequence[Run | None]) -> dict[str, Any]:
    summaries = [run.summaries.get(entry.key) if run else None for run in runs]
    return {"title": entry.title, "references": entry.references, "summaries": summaries}


def _tokens(texts: Iterable[str], settings: Settings) -> list[tuple[str, list[int]]]:
    """Each word's tokens as the scorer sees them, numbered, so that the marks agree with the scores."""
    numbers: dict[str, int] = {}
    words = dict.fromkeys(chain.from_iterable(map(re.compile(WORD).findall, texts)))
    return [(word, [numbers.setdefault(token, len(numbers)) for token in tokenize(word, settings)]) for word in words]
