"""ROUGE-1, 2 and Lsum beside rouge-score-rs on 100,000 pairs that share no text, as the first call of a new process.

Each text is four sentences drawn from one topic's summaries. Both scorers stem, and may use every core.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from common import print_table

PAIRS, SENTENCES, REPEATS = 100_000, 4, 5
METRICS = ["rouge1", "rouge2", "rougeLsum"]


def texts(separator):
    from rouge_speed import SETS, many_lines

    topics = [summaries for name in ("tac2009", "duc2007", "ragtruth") for summaries, _ in SETS[name]()]
    pools = [sorted({line for summary in topic for line in many_lines(summary).splitlines()}) for topic in topics]
    random = Random(0)
    chosen = random.choices([pool for pool in pools if len(pool) > 5 * SENTENCES], k=PAIRS)
    return [[separator.join(random.sample(pool, SENTENCES)) for pool in chosen] for _ in range(2)]


def first_call(scorer, path):
    """Returns the seconds of the import and of the call."""
    summaries, references = json.loads(Path(path).read_text())
    start = time.perf_counter()
    if scorer == "peer":
        from rouge_score_rs import RougeScorer

        imported = time.perf_counter()
        RougeScorer(METRICS, use_stemmer=True).score_batch(references, summaries)
    else:
        from tacbench import score

        imported = time.perf_counter()
        score(summaries, references, metrics=METRICS)
    return imported - start, time.perf_counter() - imported


def row(style, separator):
    """The two take turns, and each has its best time."""
    unbounded = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(texts(separator), file)
        file.flush()
        commands = [[sys.executable, __file__, scorer, file.name] for scorer in ("peer", "ours")] * REPEATS
        times = [json.loads(subprocess.check_output(command, env=unbounded)) for command in commands]
    peer, ours = (min(call for _, call in times[turn::2]) for turn in range(2))
    whole_peer, whole_ours = (min(map(sum, times[turn::2])) for turn in range(2))
    return style, f"{peer:.2f}", f"{ours:.2f}", f"{peer / ours:.1f}", f"{whole_peer / whole_ours:.1f}"


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(first_call(*sys.argv[1:])))
    else:
        header = ["sentences", "peer, s", "ours, s", "ratio", "ratio with the imports"]
        print_table(header, (row(*each) for each in [("one to a line", "\n"), ("all on one line", " ")]))
