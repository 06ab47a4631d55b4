"""Single large jobs: many pairs, long texts, many runs, a huge docset, and the time to start."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from random import Random

from common import TACBENCH, best_seconds, corpus, print_table, process
from playwright.sync_api import sync_playwright

import tacbench
from tacbench.model import Corpus, Entry, Key, Run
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
        f"{best_seconds(lambda: tacbench.score(*passages(2, 10_000, 0), metrics), 1):.1f} s",
    )


def page_row(name, results, path):
    seconds = best_seconds(lambda: results.to_html(path), 1)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening = best_seconds(lambda: page.goto(path.as_uri()) and page.screenshot(), 1)
    return f"page, {name}", f"made in {seconds:.1f} s, {path.stat().st_size / 1e6:.1f} MB, opens in {opening:.1f} s"


def report_rows(folder):
    runs = [tacbench.run(f"random,seed={seed}", TAC) for seed in range(50)]
    seconds = best_seconds(lambda: tacbench.evaluate(TAC, runs).compare(), 1)
    yield "`evaluate` and `compare`, 50 runs x 92 docsets", f"{seconds:.1f} s"
    yield page_row("50 runs x 92 docsets", tacbench.evaluate(TAC, runs), folder / "page.html")
    keys = [Key(str(topic)) for topic in range(10_000)]
    entries = {
        key: Entry(key, (text,), category=key.topic[-1])
        for key, text in zip(keys, passages(10_000, 100, 9), strict=True)
    }
    runs = [Run(str(seed), dict(zip(keys, passages(10_000, 100, seed), strict=True))) for seed in range(5)]
    yield page_row("5 runs x 10,000 topics", tacbench.evaluate(Corpus("large", entries), runs), folder / "page.html")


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


def start_rows():
    yield "`--help`", f"{min(process(*TACBENCH, '--help').seconds for _ in range(5)):.2f} s"
    timed = "import pytest, time; start = time.time(); import tacbench.pytest_plugin; print(time.time() - start)"
    yield "loading the pytest plugin", f"{1000 * float(subprocess.check_output([sys.executable, '-c', timed])):.0f} ms"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = start_rows(), report_rows(Path(scratch)), system_rows(Path(scratch)), scoring_rows()
        print_table(["job", "result"], (row for part in parts for row in part))
