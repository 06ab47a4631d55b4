"""ROUGE-1, 2 and Lsum beside rouge-score-rs, on raw strings with stemming, as ratios of speed.

Each set is timed with four shared references and with none shared, with a sentence a line and on one line.
A first call is on one line too, with no word's stem remembered from an earlier call.
The whole is run on one thread each and then on all of them; `--threads` runs one of the two.
"""

import argparse
import gzip
import json
import os
import random
import re
import subprocess
import sys
import time
from collections import defaultdict
from timeit import timeit

from common import data_folder, print_table
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs import RougeScorer as RustScorer

import tacbench
from tacbench.rouge import lexicon
from tacbench.text.sentences import sentence_spans

METRICS = ["rouge1", "rouge2", "rougeLsum"]
REPEATS = 5
FEWEST_SHARERS = 16
THREAD_VARIABLES = "RAYON_NUM_THREADS", "OMP_NUM_THREADS"


def tac_topics():
    """For each topic of TAC 2009, its 55 runs' summaries and its 4 references."""
    for topic in json.loads((data_folder() / "tac2009_judged.json").read_text()).values():
        summaries = ["\n".join(each["text"]) for each in topic["annotations"] if "pyr_mod_score" in each]
        yield summaries, ["\n".join(each["text"]) for each in topic["references"]]


def duc_topics(year):
    topics = defaultdict(lambda: ([], []))
    for side, folder in enumerate(["peers", "models"]):
        for path in sorted((data_folder() / f"duc{year}/ROUGE/{folder}").iterdir()):
            topics[path.name.partition(".")[0]][side].append(path.read_text("latin-1"))
    return topics.values()


def judged_topics(name):
    """The summaries of each article, and its references if it has any."""
    topics = {}
    with gzip.open(data_folder() / f"judged/{name}.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            topics.setdefault(str(row["documents"]), ([], row.get("references", [])))[0].append(row["summary"])
    return topics.values()


def typographic(text):
    """With curly quotes, dashes and accents, as language models write."""
    text = re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’").replace(", but ", "—but ")
    return re.sub(r"\b([A-Z][a-z]+)e", r"\1é", text)


def restyled(topics, style):
    return [tuple([style(text) for text in texts if any(map(str.isalnum, text))] for texts in each) for each in topics]


SETS = {
    "tac2009": tac_topics,
    "tac2009-curly": lambda: restyled(tac_topics(), typographic),
    "duc2006": lambda: duc_topics(2006),
    "duc2007": lambda: duc_topics(2007),
    **{name: lambda name=name: judged_topics(name) for name in "realsumm summeval ragtruth cliff summedits".split()},
}


def many_lines(text):
    return "\n".join(text[start:end] for start, end in sentence_spans(text))


def one_line(text):
    return " ".join(text.split())


def shared_references(topics):
    """Small topics are pooled until 16 summaries share the references, and summaries stand in for missing ones."""
    items, summaries, references = [], [], []
    for own_summaries, own_references in topics:
        summaries, references = summaries + own_summaries, references + own_references
        if len(summaries) >= FEWEST_SHARERS:
            four = [*references, *summaries[:: len(summaries) // 4]][:4]
            items += [(summary, four) for summary in summaries]
            summaries, references = [], []
    return items


def own_references(topics):
    """Each summary against another of its topic, shuffled, so that no reference is used twice."""
    items = {
        reference: summary
        for summaries, _ in topics
        for summary, reference in zip(summaries, summaries[1:] + summaries[:1], strict=True)
    }
    return random.Random(0).sample([(summary, [reference]) for reference, summary in items.items()], len(items))


def seconds(action, clock):
    """With the garbage collector off, which would otherwise charge the peer for each object that it returns."""
    return timeit(action, number=1, timer=clock)


def speed_ratio(items, clock, is_first_call=False):
    """The two take turns, so that a busy machine slows both. Each has its best time."""
    summaries, references = map(list, zip(*items, strict=True))
    targets = [reference for group in references for reference in group]
    predictions = [summary for summary, group in items for _ in group]
    rust = RustScorer(METRICS, use_stemmer=True)
    theirs, ours = [], []
    for _ in range(REPEATS):
        theirs.append(seconds(lambda: rust.score_batch(targets, predictions), clock))
        if is_first_call:
            lexicon._lexicons.clear()
        ours.append(seconds(lambda: tacbench.score(summaries, references, metrics=METRICS), clock))
    return min(theirs) / min(ours)


def set_row(name, clock):
    topics = list(SETS[name]())
    summaries = [summary for summaries, _ in topics for summary in summaries]
    words = sum(len(summary.split()) for summary in summaries) / len(summaries)
    styled = [restyled(topics, style) for style in (many_lines, one_line)]
    ratios = []
    for job in shared_references, own_references:
        on_lines, on_one_line = map(job, styled)
        ratios += [speed_ratio(on_lines, clock), speed_ratio(on_one_line, clock), speed_ratio(on_one_line, clock, True)]
    return name, f"{len(summaries):,}", f"{words:.0f}", *(f"{ratio:.1f}" for ratio in ratios)


def single_pair_ratio(clock):
    items = own_references(restyled(tac_topics(), many_lines))[:300]
    scorer = RougeScorer(METRICS, use_stemmer=True)
    theirs = seconds(lambda: [scorer.score(group[0], summary) for summary, group in items], clock)
    ours = seconds(lambda: [tacbench.score(summary, group, metrics=METRICS) for summary, group in items], clock)
    return theirs / ours


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS), metavar="SET", help=", ".join(SETS))
    parser.add_argument("--threads", choices=["one", "all"])
    arguments = parser.parse_args()
    if not arguments.threads:
        for threads in "one", "all":
            subprocess.run([sys.executable, *sys.argv, "--threads", threads], check=True)
        return
    # Both libraries read these when they first score.
    for variable in THREAD_VARIABLES:
        os.environ.pop(variable, None)
    if is_single := arguments.threads == "one":
        os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    clock = time.process_time if is_single else time.perf_counter
    header = [f"{arguments.threads} thread{'s' * (not is_single)}", "summaries", "words"]
    header += [f"{job}, {style}" for job in ("shared", "own") for style in ("lines", "one line", "first call")]
    print_table(header, (set_row(name, clock) for name in arguments.sets))
    if is_single:
        print(f"\nOne pair a call: {single_pair_ratio(clock):.1f} times the speed of Google's rouge-score.")


if __name__ == "__main__":
    main()
