"""What a second core gains: the default leaderboard and its page, as a whole process, on one core and on two.

Each topic is one of TAC's articles. Its reference and summaries are four of its sentences, drawn at random.
"""

import argparse
import json
import os
import random
import resource
import tempfile
from pathlib import Path

from common import TACBENCH, corpus, print_table, process

RUNS = 9


def write_table(path, summaries, has_references):
    docsets = [docset for name in ("tac2010", "tac2009") for docset in corpus(name).docsets()]
    articles = [each for docset in docsets for each in docset.documents if len(each.sentences) > 8]
    draws = random.Random(0)
    with path.open("w") as file:
        for topic in range(summaries // RUNS):
            article = articles[topic % len(articles)]
            reference, *texts = (" ".join(draws.sample(article.sentences, 4)) for _ in range(1 + RUNS))
            shared = {"topic": topic, "documents": [article.text]} | (
                {"references": [reference]} if has_references else {}
            )
            for run, text in enumerate(texts):
                print(json.dumps(shared | {"run": f"run {run}", "summary": text}), file=file)


def measure(folder, cores):
    """Seconds by the clock, seconds of CPU, and the page."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    cost = process("taskset", "-c", chosen, *TACBENCH, "leaderboard", "table.jsonl", "--html", "page.html", cwd=folder)
    return (
        cost.seconds,
        sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before,
        (folder / "page.html").read_bytes(),
    )


def row(folder, summaries, has_references, repeats):
    write_table(folder / "table.jsonl", summaries, has_references)
    one, two = map(min, zip(*((measure(folder, 1), measure(folder, 2)) for _ in range(repeats)), strict=True))
    assert one[2] == two[2], "the pages differ"
    data = "references and documents" if has_references else "documents"
    return f"{summaries:,}", data, *(f"{each[0]:.1f} ({each[1]:.1f})" for each in (one, two)), f"{one[0] / two[0]:.2f}x"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--summaries", type=int, nargs="+", default=[90, 9_000])
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cases = [(count, has_references) for count in arguments.summaries for has_references in (False, True)]
        header = ["summaries", "with", "one core, s (CPU)", "two cores, s (CPU)", "speed-up"]
        print_table(header, (row(Path(scratch), *case, arguments.repeats) for case in cases))
