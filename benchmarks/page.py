"""How long a large page with its sources takes to make, and to open in Chromium and in Firefox.

Each topic has one of TAC 2010's articles, with its sentences shuffled so that no two are stored as one. Its
reference and summaries are three of its sentences, drawn at random.
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from common import best_seconds, corpus, print_table

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.model import Corpus, Entry, Key, Run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import browser


def results_of(topics, runs):
    articles = [each for docset in corpus("tac2010").docsets() for each in docset.documents if len(each.sentences) > 5]
    draws, entries, summaries = random.Random(0), {}, [{} for _ in range(runs)]
    for number in range(topics):
        key, article = Key(f"t{number}"), articles[number % len(articles)]
        article = plain_document("d", " ".join(draws.sample(article.sentences, len(article.sentences))))
        reference, *texts = ("\n".join(draws.sample(article.sentences, 3)) for _ in range(1 + runs))
        entries[key] = Entry(key, (reference,), lambda article=article: (article,), category=f"kind {number % 10}")
        for of_run, text in zip(summaries, texts, strict=True):
            of_run[key] = text
    return tacbench.evaluate(Corpus("large", entries), [Run(f"run {n}", each) for n, each in enumerate(summaries)])


def opening(launched, page):
    """Seconds until the whole file is loaded and drawn, then to list the topics, and to show the first summaries."""
    with launched as running:

        def visit():
            with running.tab() as tab:
                steps = [lambda: tab.open(page.as_uri())]
                steps += [lambda view=view: tab.each(f"[data-view={view}]", "e.click()") for view in VIEWS]
                seconds = [best_seconds(lambda step=step: (step(), tab.settle()), 1) for step in steps]
                assert len(tab.texts("#summaries article")) == 2
                assert browser.eventually(lambda: tab.texts("#source-text .text"))
                return seconds

        return " / ".join(f"{min(times):.2f}" for times in zip(*(visit() for _ in range(3)), strict=True))


def row(topics, runs):
    results = results_of(topics, runs)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, start = Path(folder, "page.html"), time.perf_counter()
        results.to_html(page, sources=True)
        making = time.perf_counter() - start
        chromium = browser.chromium(
            shutil.which("chromium"), shutil.which("chromedriver"), tempfile.mkdtemp(dir=folder)
        )
        firefox = browser.firefox(shutil.which("firefox-esr"), tempfile.mkdtemp(dir=folder))
        size = page.stat().st_size / 1e6
        return f"{topics:,} x {runs}", f"{making:.1f}", f"{size:.1f}", opening(chromium, page), opening(firefox, page)


VIEWS = ["topics", "summaries"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    steps = "open / topics / summaries, s"
    header = ["topics x runs", "made in, s", "MB", f"Chromium: {steps}", f"Firefox: {steps}"]
    print_table(header, (row(topics, arguments.runs) for topics in arguments.topics))
