"""The speed of `grounding`, and that of `faithfulness` beside its model on every pair of sentences.

With --accuracy, the agreement with people of those two instead, on a small sample of each set.
"""

import json
import os
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from common import TACBENCH, corpus, print_table, process
from faithfulness_sets import SETS, auc_row, judged, resampled_auc
from faithfulness_weights import held_out_scores

from tacbench.metrics import faithfulness
from tacbench.metrics.faithfulness.entailing import pair_log_odds
from tacbench.metrics.grounding.metric import align_all
from tacbench.metrics.metric import Batch

BLOCKS, BLOCK_PAIRS = 5, 24
MOST_OF_A_LABEL = 8


def grounding_rows(folder):
    """Language models' summaries, each with a document of its own, so that no index is shared."""
    for count in (1_000, 10_000):
        rows = enumerate(islice(cycle(judged("ragtruth").rows), count))
        records = [{"summary": row["summary"], "documents": [f"{row['documents'][0]} Story {n}."]} for n, row in rows]
        table = Path(folder, "summaries.jsonl")
        table.write_text("".join(json.dumps(record) + "\n" for record in records))
        yield f"{count:,}", process(*TACBENCH, "score", table, "-m", "grounding")


def pairs_by_claim(summary):
    return [[(source, sentence.text) for source in sentence.sources.texts] for sentence in summary]


def timed_sample(pairs, model):
    """Every pair would take an hour. These have the same spread of lengths, in blocks that fill their batches."""
    distinct = list(dict.fromkeys(pairs))
    by_length = np.argsort(model.count_tokens([" ".join(pair) for pair in distinct]), kind="stable")
    middles = [part[len(part) // 2 :][:BLOCK_PAIRS] for part in np.array_split(by_length, BLOCKS)]
    return [distinct[index] for index in np.concatenate(middles)]


def cpu_seconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def faithfulness_rows():
    metric, news = faithfulness.build(), judged("ragtruth").batch
    examples = [each for each in corpus("tac2010").examples() if each.docset.name == "A"][:10]
    batches = {
        "one article": news.select(range(0, len(news), 19)),
        "ten articles": Batch([each.references[0] for each in examples], docsets=[each.docset for each in examples]),
    }
    models = [replace(metric.model, float32=True), metric.model]
    for model in models:
        model.logits([("The model is loaded.", "It is not timed.")])
    for title, batch in batches.items():
        ours = cpu_seconds(metric.score, batch) / len(batch)
        pairs = [pair for summary in align_all(batch) for claim in pairs_by_claim(summary) for pair in claim]
        sample = timed_sample(pairs, metric.model)
        theirs = [cpu_seconds(model.logits, sample) / len(sample) * len(pairs) / len(batch) for model in models]
        yield title, f"{ours:.2f} s", *(f"{seconds:.1f} s, {seconds / ours:.0f} times" for seconds in theirs)


def accuracy_rows():
    model = faithfulness.build().model

    def every_pair(summary):
        """Each sentence takes its best source sentence. They are then joined as `faithfulness` joins them."""
        best = [pair_log_odds(pairs, model).max() for pairs in pairs_by_claim(summary)] or [-np.inf]
        return (min(best) + np.mean(best)) / 2

    samples = {name: judged(name, MOST_OF_A_LABEL) for name in SETS}
    ours = [resampled_auc(held_out_scores("faithfulness", name, MOST_OF_A_LABEL), samples[name]) for name in SETS]
    yield "faithfulness", *auc_row(ours)
    theirs = [resampled_auc(list(map(every_pair, align_all(each.batch))), each) for each in samples.values()]
    yield "every pair", *auc_row(theirs)
    yield "difference", *auc_row(np.subtract(ours, theirs))


if __name__ == "__main__":
    if "--accuracy" in sys.argv:
        print_table(["AUC", *SETS, "mean"], accuracy_rows())
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACBENCH_CACHE"] = folder
        print_table(["summaries", "grounding, whole process"], grounding_rows(folder))
        header = ["CPU time a summary", "faithfulness", "every pair, float32", "every pair, as faithfulness runs it"]
        print_table(header, faithfulness_rows())
