"""What the runner costs and gains: parallel speed-up, overhead for each docset, and memory on a huge corpus."""

import json
import tempfile
from pathlib import Path

from common import TACBENCH, print_table, process

import tacbench

SYSTEMS = """
import asyncio, time

def computes(docset, word_limit):
    return str(sum(number * number for number in range(10_000_000)))

def waits(docset, word_limit):
    time.sleep(1)
    return "Done."

async def awaits(docset, word_limit):
    await asyncio.sleep(1)
    return "Done."

def nothing(docset, word_limit):
    return "Done."
"""


def write_corpus(path, docsets, documents):
    articles = [document.text for docset in tacbench.load_corpus().docsets() for document in docset.documents]
    with path.open("w") as file:
        for topic in range(docsets):
            texts = [articles[(topic + offset) % len(articles)] for offset in range(documents)]
            print(json.dumps({"topic": topic, "documents": texts, "references": ["Done."]}), file=file)


def run(folder, function, *options):
    return process(*TACBENCH, "run", "c.jsonl", "-s", f"mine.py:{function}", "-o", "run.jsonl", *options, cwd=folder)


def rows(folder):
    (folder / "mine.py").write_text(SYSTEMS)
    write_corpus(folder / "c.jsonl", 48, 4)
    alone, together = run(folder, "computes"), run(folder, "computes", "--jobs", 2)
    yield "2 jobs on a system that computes, 48 docsets", f"{alone.seconds / together.seconds:.2f}x"
    write_corpus(folder / "c.jsonl", 96, 4)
    for function in "waits", "awaits":
        cost = run(folder, function, "--jobs", 16)
        yield f"16 jobs on a system that {function} for 1 s, 96 docsets", f"{96 / cost.seconds:.2f}x"
    for documents in 1, 10:
        write_corpus(folder / "c.jsonl", 100_000, documents)
        cost, size = run(folder, "nothing"), (folder / "c.jsonl").stat().st_size >> 20
        yield (
            f"100,000 docsets, with {documents} of the demo's articles each ({size} MB)",
            f"{cost}; {cost.seconds / 100:.2f} ms a docset",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["job, as a whole process", "result"], rows(Path(scratch)))
