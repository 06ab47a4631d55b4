"""Times `grounding` as a whole process, and `faithfulness` by CPU time with its model loaded and no cache."""

import json
import os
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from common import TACBENCH, print_table, process

import tacbench
from training.data import judged_rows

MODEL_SUMMARIES = 30


def news(count):
    """Gives language models' summaries, each with a document of its own, so that no reading is shared."""
    rows = islice(cycle(sorted(judged_rows("ragtruth"), key=lambda row: row["run"])), count)
    return [{"summary": row["summary"], "documents": f"{row['documents'][0]} Story {n}."} for n, row in enumerate(rows)]


def grounding_rows(folder):
    for count in (1, 1_000, 10_000):
        table = Path(folder, "summaries.jsonl")
        table.write_text("".join(json.dumps(record) + "\n" for record in news(count)))
        command = [*TACBENCH, "score", table, "-m", "grounding"]
        yield f"{count:,}", process(*command, "--jobs", 1), process(*command)


def faithfulness_rows(folder):
    warming, *rows = news(450)[:: 450 // MODEL_SUMMARIES]
    for metric in (
        f"faithfulness{options}{exact}" for exact in ("", ",float32=true") for options in ("", ",context=0")
    ):
        os.environ["TACBENCH_CACHE"] = tempfile.mkdtemp(dir=folder)
        tacbench.score([warming], metrics=metric)
        start = time.process_time()
        tacbench.score(rows, metrics=metric)
        yield metric, f"{(time.process_time() - start) / len(rows):.2f} s"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OMP_NUM_THREADS"] = "1"
        print_table(["summaries", "one core", "every core"], grounding_rows(folder))
        print_table(["metric", "CPU time for a summary"], faithfulness_rows(folder))
