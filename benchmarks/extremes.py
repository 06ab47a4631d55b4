"""Single large jobs: many pairs, long texts, many runs, a huge docset, and the time to start."""

import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from random import Random

from common import TACBENCH, best_seconds, corpus, data_folder, print_table, process

import tacbench
from tacbench.summarizer import Material
from tacbench.systems import coverage

TAC = corpus("tac2010")
WORDS = [word for docset in TAC.docsets() for sentence in docset.sentences for word in sentence.text.split()]


def passages(count, length, seed):
    starts = Random(seed).choices(range(len(WORDS) - length), k=count)
    return [" ".join(WORDS[start : start + length]) for start in starts]


def scoring_rows():
    for count in 100_000, 1_000_000:
        texts = passages(count, 100, 0), passages(count, 100, 1)
        seconds = best_seconds(lambda texts=texts: tacbench.score(*texts), 1)
        tracemalloc.start()
        tacbench.score(*texts)
        yield (
            f"`score`, {count:,} pairs of 100 words",
            f"{seconds:.1f} s, {tracemalloc.get_traced_memory()[1] >> 20} MB beyond the input",
        )
        tracemalloc.stop()
    metrics = ["rouge-2", "rouge-su4", "rouge-l", "rouge-lsum", "rouge-w-1.2"]
    yield (
        "`score`, two texts of 10,000 words, 2, SU4, L, Lsum and W",
        f"{best_seconds(lambda: tacbench.score(*passages(2, 10_000, 0), metrics=metrics), 1):.1f} s",
    )


def report_rows(folder):
    runs = [tacbench.run(f"random,seed={seed}", TAC) for seed in range(50)]
    seconds = best_seconds(lambda: tacbench.evaluate(TAC, runs).compare())
    yield "`evaluate` and `compare`, 50 runs x 92 docsets", f"{seconds:.1f} s"
    for seed, run in enumerate(runs):
        tacbench.save_run(run, folder / "runs" / f"{seed}.jsonl")
    command = *TACBENCH, "leaderboard", data_folder() / "tac2010", "--run", "runs", "--baseline", runs[0].name
    for options in "", "--format json", "--html page.html", "--html page.html --no-faults":
        yield (
            f"`leaderboard --baseline {options}`, the same".replace(" `", "`"),
            process(*command, *options.split(), cwd=folder),
        )


def system_rows(folder):
    summarizer, docsets = coverage.build(Material()), list(TAC.docsets())
    median = statistics.median(best_seconds(lambda docset=docset: summarizer(docset, 100), 1) for docset in docsets)
    yield "`coverage`, median docset of TAC 2010", f"{median:.2f} s"
    for index, document in enumerate(document for docset in docsets[:10] for document in docset.documents):
        (folder / f"{index}.txt").write_text(document.text)
    for system in "graph", "coverage", "hmm --train demo":
        yield (
            f"`summarize -s {system}`, 100 articles",
            process(*TACBENCH, "summarize", *folder.glob("*.txt"), "-s", *system.split()),
        )


def start_rows(folder):
    """Each command's best of twenty, taken in turn with an import of NumPy."""
    (folder / "pair.text").write_text("The cat sat on the mat.\n")
    commands = {
        "python -c 'import numpy'": [sys.executable, "-c", "import numpy"],
        "--help": [*TACBENCH, "--help"],
        "score, one pair": [*TACBENCH, "score", "pair.text", "-r", "pair.text"],
        "score -d, one pair": [*TACBENCH, "score", "pair.text", "-d", "pair.text"],
        "run demo -s graph": [*TACBENCH, "run", "demo", "-s", "graph", "-o", "graph.jsonl"],
    }
    rounds = [[process(*command, cwd=folder).seconds for command in commands.values()] for _ in range(20)]
    best = list(map(min, zip(*rounds, strict=True)))
    for name, seconds in zip(commands, best, strict=True):
        yield f"`{name}`", f"{seconds:.3f} s, {seconds / best[0]:.1f} imports of NumPy"
    timed = "import pytest, time; start = time.time(); import tacbench.pytest_plugin; print(time.time() - start)"
    yield "loading the pytest plugin", f"{1000 * float(subprocess.check_output([sys.executable, '-c', timed])):.0f} ms"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = start_rows(Path(scratch)), report_rows(Path(scratch)), system_rows(Path(scratch)), scoring_rows()
        print_table(["job", "result"], (row for part in parts for row in part))
