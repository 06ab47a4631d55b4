"""BERTScore beside the bert-score package: whole processes with an empty cache, and the largest difference.

python benchmarks/bertscore.py [MODEL] [PAIRS]
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
from common import TACBENCH, print_table

from tacbench.metrics import bertscore
from training.content_sets import topics_of

PACKAGE = """
import functools, json, sys, bert_score, numpy, transformers
# The package asks for the space in a way that transformers 5 ignores.
tokenizers = transformers.AutoTokenizer
tokenizers.from_pretrained = functools.partial(tokenizers.from_pretrained, add_prefix_space=True)
pairs = [json.loads(line) for line in open("pairs.jsonl")]
summaries, references = ([pair[field] for pair in pairs] for field in ("summary", "reference"))
scores = bert_score.score(summaries, references, model_type=sys.argv[1], num_layers=int(sys.argv[2]))
numpy.savetxt(sys.stdout, numpy.array(scores).T)
"""


def pairs(count):
    """REALSumm's summaries, as evenly over its articles as can be."""
    by_topic = [[(text, topic.references[0]) for text in topic.summaries.values()] for topic in topics_of("REALSumm")]
    return islice(filter(None, chain(*zip_longest(*by_topic))), count)


def timed(folder, output, *command):
    """Seconds by the clock, and of CPU."""
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    environment = os.environ | {"TACBENCH_CACHE": str(folder / "cache")}
    with (folder / output).open("w") as file:
        done = subprocess.run(command, cwd=folder, env=environment, stdout=file, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return np.array([time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before])


def rows(model, count, folder):
    encoder = bertscore.build(model=model).encoder
    records = [
        {"id": f"t{place:05}", "summary": summary, "reference": reference}
        for place, (summary, reference) in enumerate(pairs(count))
    ]
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, records)))

    ours = [*TACBENCH, "score", "pairs.jsonl", "-m", f"bertscore,model={model}", "--per-topic", "ours.csv"]
    theirs = [sys.executable, "-c", PACKAGE, encoder.checkpoint.folder, str(encoder.layers)]
    package = timed(folder, "package.txt", *theirs)
    yield "bert-score", *package.round(1), "", ""
    for name in "tacbench", "tacbench, again":
        seconds = timed(folder, "ours.txt", *ours)
        found = pd.read_csv(folder / "ours.csv").sort_values("topic")[["precision", "recall", "f1"]].to_numpy()
        difference = np.abs(found - np.loadtxt(folder / "package.txt")).max()
        yield name, *seconds.round(1), " / ".join(f"{ratio:.1f}" for ratio in package / seconds), f"{difference:.4f}"


def main(model="roberta-base", count=500):
    with tempfile.TemporaryDirectory() as folder:
        header = [f"{model}, {count} pairs", "seconds", "CPU seconds", "times as fast", "largest difference"]
        print_table(header, rows(model, int(count), Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
