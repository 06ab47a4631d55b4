"""How `content` and ROUGE agree with people. No set is scored by weights that were fitted on it.

python benchmarks/content.py [MODEL]    # another encoder, under the default one's weights
"""

import logging
import sys

import pandas as pd
from common import print_table, with_interval

import tacbench
from tacbench.results.coefficients import at_summary_level, at_system_level
from tacbench.statistics import SEED
from training.content_sets import SETS, topics_of
from training.content_weights import TRAINING_SETS, examples, fit

ROUGES = ("rouge-1", "rouge-2", "rouge-su4")


def table(name, by_topic):
    """(topics, runs), from each topic's scores in the order of its summaries."""
    rows = [dict(zip(topic.summaries, row, strict=True)) for topic, row in zip(topics_of(name), by_topic, strict=True)]
    return pd.DataFrame(rows).to_numpy(float)


def content_scores(name, options):
    weights = fit(tuple(other for other in TRAINING_SETS if other != name))
    return table(name, [weights.score(each.traits, each.matches) for each in examples(name, **options)])


def rouge_scores(name, metric):
    batches = [topic.batch for topic in topics_of(name)]
    return table(name, [tacbench.score(each.summaries, each.references, metrics=metric)["recall"] for each in batches])


def rows(level, options):
    for name in SETS:
        ratings = table(name, [topic.ratings.values() for topic in topics_of(name)])
        tables = [content_scores(name, options), *(rouge_scores(name, metric) for metric in ROUGES)]
        content, *rouges = (level(scores, ratings, SEED)[0] for scores in tables)
        gain = content - max(rouges, key=lambda resampled: resampled[0])
        yield name, "{} × {}".format(*ratings.shape), *map(with_interval, (content, *rouges, gain))


if __name__ == "__main__":
    logging.getLogger("tacbench").setLevel(logging.ERROR)  # some of NIST's summaries are empty
    chosen = {"model": sys.argv[1]} if sys.argv[1:] else {}
    for title, level in ("summary", at_summary_level), ("system", at_system_level):
        header = [f"{title}-level Pearson", "topics × runs", "content", *ROUGES, "gain on the best ROUGE"]
        print_table(header, rows(level, chosen))
