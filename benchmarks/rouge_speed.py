"""ROUGE-1, 2 and Lsum beside rouge-score-rs and rouge-score: one thread, raw strings, stemming on."""

import os

os.environ["RAYON_NUM_THREADS"] = "1"

import json
import random
import re

from common import best_seconds, data_folder, print_table
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs import RougeScorer as RustScorer

import tacbench

METRICS = ["rouge1", "rouge2", "rougeLsum"]


def judged_topics():
    """For each TAC 2009 topic, its 55 runs' summaries and its 4 references, as lists of sentences."""
    topics = json.loads((data_folder() / "tac2009_judged.json").read_text()).values()
    return [
        ([each["text"] for each in topic["annotations"] if "pyr_mod_score" in each],
         [each["text"] for each in topic["references"]])
        for topic in topics
    ]  # fmt: skip


def plain(sentences):
    return "\n".join(sentences)


def typographic(sentences):
    """With curly quotes, dashes and accents, as language models write."""
    text = re.sub(r'"([^"]*)"', r"“\1”", plain(sentences)).replace("'", "’").replace(", but ", "—but ")
    return re.sub(r"\b([A-Z][a-z]+)e", r"\1é", text)


def one_line(sentences):
    return " ".join(sentences)


def shared_references(style):
    topics = [(list(map(style, summaries)), list(map(style, references))) for summaries, references in judged_topics()]
    return [(summary, references) for summaries, references in topics for summary in summaries]


def own_references(style):
    """Each summary against another of its topic, shuffled, so that no reference is used twice."""
    items = {
        style(reference): style(summary)
        for summaries, _ in judged_topics()
        for summary, reference in zip(summaries, summaries[1:] + summaries[:1], strict=True)
        if any(map(str.isalnum, plain(reference)))
    }
    return random.Random(0).sample([(summary, [reference]) for reference, summary in items.items()], len(items))


def batch_row(name, items):
    summaries, references = zip(*items, strict=True)
    pairs = [(reference, summary) for summary, group in items for reference in group]
    targets, predictions = map(list, zip(*pairs, strict=True))
    rust = RustScorer(METRICS, use_stemmer=True)
    theirs = best_seconds(lambda: rust.score_batch(targets, predictions), 7)
    ours = best_seconds(lambda: tacbench.score(summaries, references, METRICS), 7)
    return (
        name,
        "rouge-score-rs",
        f"{len(pairs) / theirs:,.0f}",
        f"{len(pairs) / ours:,.0f}",
        f"{theirs / ours:.1f}x",
    )


def single_row(items):
    scorer = RougeScorer(METRICS, use_stemmer=True)
    theirs = best_seconds(lambda: [scorer.score(references[0], summary) for summary, references in items])
    ours = best_seconds(lambda: [tacbench.score(summary, references, METRICS) for summary, references in items])
    rates = f"{len(items) / theirs:,.0f}", f"{len(items) / ours:,.0f}"
    return "one pair a call", "rouge-score", *rates, f"{theirs / ours:.1f}x"


def rows():
    for style in plain, typographic, one_line:
        text = style.__name__.replace("_", " ")
        yield batch_row(f"4 shared references, {text}", shared_references(style))
        yield batch_row(f"own reference, {text}", own_references(style))
    yield single_row(own_references(plain)[:300])


if __name__ == "__main__":
    print_table(["job", "peer", "peer's pairs/s", "ours", "ratio"], rows())
