"""Every command as a whole process, on the demo, on TAC 2010, and on multiples of it.

Name the multiples to run: python benchmarks/scaling.py 1 10 100. Each copy of a topic has some letters permuted,
so that it brings new words and texts.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pandas as pd
from common import TACBENCH, corpus, print_table, process

import tacbench
from tacbench.corpus.export import write_corpus
from tacbench.model import Corpus, Key

RUNS = "--run 0.jsonl --run 1.jsonl --run 2.jsonl --run 3.jsonl"
COMMANDS = [
    "validate c.jsonl --run 0.jsonl",
    "convert c.jsonl -o d.jsonl",
    *(f"run c.jsonl -s {system} -o out.jsonl" for system in ("lead", "mead", "lexrank", "graph")),
    f"leaderboard c.jsonl {RUNS}",
    f"leaderboard c.jsonl {RUNS} -m grounding",
    f"leaderboard c.jsonl {RUNS} --html out.html",
    "leaderboard table.parquet",
    "compare c.jsonl 0.jsonl 1.jsonl 2.jsonl 3.jsonl",
    "check c.jsonl --run 0.jsonl --baseline b.json --accept",
    "check c.jsonl --run 0.jsonl --baseline b.json",
    "check c.jsonl --run 1.jsonl --baseline b.json",
    "score 0.jsonl -r c.jsonl",
    f"correlate c.jsonl {RUNS} --ratings ratings.csv",
]
SLOW_COMMANDS = [
    "run c.jsonl -s coverage -o out.jsonl",
    "train c.jsonl -s hmm -o m.npz",
    "train c.jsonl -s coverage -o m.npz",
]
LARGEST_FOR_SLOW = 10


def disguised(entry, copy):
    letters = "qxzjkvbw"
    table = str.maketrans(letters, "".join(Random(copy).sample(letters, len(letters))) if copy else letters)

    def documents():
        return tuple(
            replace(each, paragraphs=tuple(tuple(text.translate(table) for text in part) for part in each.paragraphs))
            for each in entry.read_documents()
        )

    references = tuple(text.translate(table) for text in entry.references)
    return replace(
        entry, key=Key(f"{entry.key.topic}.{copy}", entry.key.docset), references=references, read_documents=documents
    )


def prepare(folder, original, copies):
    entries = [disguised(entry, copy) for copy in range(copies) for entry in original.entries.values()]
    large = Corpus("c", {entry.key: entry for entry in entries})
    write_corpus(large, folder / "c.jsonl")
    runs = [tacbench.run(f"random,seed={seed}", large, name=str(seed)) for seed in range(4)]
    for run in runs:
        tacbench.save_run(run, folder / f"{run.name}.jsonl")
    table = [
        {**key._asdict(), "run": run.name, "summary": summary, "references": list(large.entries[key].references)}
        for run in runs
        for key, summary in run.summaries.items()
    ]
    pd.DataFrame(table).to_parquet(folder / "table.parquet")
    draw = Random(0)
    ratings = (f"{topic},{docset},{run},{draw.randint(1, 5)}\n" for topic, docset in large.entries for run in range(4))
    (folder / "ratings.csv").write_text("topic,docset,run,fluency\n" + "".join(ratings))


def column(original, copies):
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder), original, copies)
        commands = COMMANDS + SLOW_COMMANDS * (copies <= LARGEST_FOR_SLOW)
        costs = {command: process(*TACBENCH, *command.split(), cwd=folder) for command in commands}
    return [costs.get(command, "") for command in COMMANDS + SLOW_COMMANDS]


if __name__ == "__main__":
    multiples = list(map(int, sys.argv[1:])) or [1, 10]
    columns = [column(tacbench.load_corpus(), 1), *(column(corpus("tac2010"), copies) for copies in multiples)]
    names = [f"`{command}`" for command in COMMANDS + SLOW_COMMANDS]
    print_table(
        ["command", "demo", *(f"{copies} x TAC 2010" for copies in multiples)], zip(names, *columns, strict=True)
    )
