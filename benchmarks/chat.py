"""How close `chat` comes to the waiting that it must do, against a slow stand-in server that limits its rate."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from common import TACBENCH, print_table, process

import tacbench

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.stand_in import completion, error, serving

DOCSETS, JOBS, REPLY_SECONDS = 160, 16, 0.5


def write_corpus(path):
    articles = [document.text for docset in tacbench.load_corpus().docsets() for document in docset.documents]
    with path.open("w") as file:
        for topic in range(DOCSETS):
            texts = [articles[(topic + offset) % len(articles)] for offset in range(4)]
            print(json.dumps({"topic": topic, "documents": texts}), file=file)


def measure(folder, retry_after):
    def answer(request):
        if request.number % 10 == 0:
            return error(429, **{"retry_after": retry_after} if retry_after else {})
        time.sleep(REPLY_SECONDS)
        return completion("Done.")

    with serving() as server:
        server.answer = answer
        os.environ["OPENAI_BASE_URL"] = server.url
        cost = process(*TACBENCH, "run", "c.jsonl", "-s", "chat,model=m", "--jobs", JOBS, "-o", "run.jsonl", cwd=folder)
    refused = len(server.requests) - DOCSETS
    waiting = (DOCSETS * REPLY_SECONDS + refused * retry_after) / JOBS
    return (
        f"{retry_after} s" if retry_after else "none",
        refused,
        f"{waiting:.2f} s",
        cost,
        f"{cost.seconds / waiting:.2f}",
    )


if __name__ == "__main__":
    os.environ.pop("OPENAI_API_KEY", None)
    with tempfile.TemporaryDirectory() as scratch:
        write_corpus(Path(scratch, "c.jsonl"))
        header = ["Retry-After", "429s", "waiting for each job", "whole process", "ratio"]
        print_table(header, (measure(scratch, retry_after) for retry_after in (0, 0.1, 1)))
