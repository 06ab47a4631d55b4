"""How long `tacbench check` takes, as a whole process, on RAGTruth's articles and summaries, repeated."""

import json
import tempfile
from itertools import cycle
from pathlib import Path

from common import TACBENCH, print_table, process
from gate import GPT_4, GPT_35, judged

SIZES = 100, 1000, 10_000


def write_files(folder, size):
    """Each copy of an article has a sentence of its own, so that nothing can be cached between them."""
    articles, runs = judged("ragtruth")
    topics = list(zip(range(size), cycle(articles), strict=False))
    old, new = runs[GPT_4], runs[GPT_35]
    columns = {
        "corpus": ("document", lambda number, key: f"{articles[key]} This is copy {number}."),
        "old": ("summary", lambda number, key: old[key]),
        "all": ("summary", lambda number, key: new[key]),
        "one": ("summary", lambda number, key: old[key] if number else f"Sure! Here you are:\n{old[key]}"),
    }
    for name, (column, text) in columns.items():
        lines = (json.dumps({"topic": f"t{number}", column: text(number, key)}) + "\n" for number, key in topics)
        Path(folder, f"{name}.jsonl").write_text("".join(lines))


def row(size):
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder, size)
        check = [*TACBENCH, "check", "corpus.jsonl", "--baseline", "accepted.json", "--run"]
        runs = [("old.jsonl", "--accept"), ("old.jsonl",), ("one.jsonl",), ("all.jsonl",)]
        return f"{size:,}", *(process(*check, *run, cwd=folder) for run in runs)


if __name__ == "__main__":
    header = ["summaries", "accept", "none changed", "one changed", "all changed"]
    print_table(header, map(row, SIZES))
