"""What the benchmarks share: the data folder, scores as the papers print them, timing and tables."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tacbench

# The benchmarks read the data as training/ does, and refit its weights with a set held out.
sys.path.append(str(Path(__file__).parents[1]))
from training.data import corpus
from training.data import data_folder as data_folder

TACBENCH = [Path(sys.executable).with_name("tacbench")]


def figures(system, test, train=()):
    """For each docset, "ROUGE-2 / ROUGE-SU4" recall x 100 of a system on a corpus, named as in the data folder."""
    run = tacbench.run(system, corpus(test), train=[corpus(name) for name in train])
    scores = tacbench.evaluate(corpus(test), [run]).scores
    recall = 100 * scores.pivot_table("recall", "docset", "metric", observed=True)
    return {docset: f"{row['rouge-2']:.2f} / {row['rouge-su4']:.2f}" for docset, row in recall.iterrows()}


def with_interval(resampled):
    low, high = np.quantile(resampled[1:], [0.025, 0.975])
    return f"{resampled[0]:.3f} [{low:.2f}, {high:.2f}]"


def best_seconds(action, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(header, rows):
    """Prints Markdown, a row at a time, as each is measured."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def process(*command, cwd=None):
    """A whole process's time and peak memory, from GNU time. It may exit 1, as a failed gate does."""
    timed = ["time", "--format", "%M", *map(str, command)]
    start = time.perf_counter()
    done = subprocess.run(timed, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace")
    if done.returncode > 1 or "Traceback" in done.stderr:
        sys.exit(done.stderr[-2000:])
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024)
