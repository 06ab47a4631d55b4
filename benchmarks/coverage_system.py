"""`coverage` on the topics that are labelled and on those set aside, and its time beside `mead`'s.

Add `content` to score that metric too, which needs the models extra.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from common import TACBENCH, corpus, data_folder, print_table, process

import tacbench
from training.coverage_labels import CORPORA

SET_ASIDE = (
    "D0706B D0711C D0736H D0740I D0743J D0908B D0912C D0913C D0916C D0922D D0929E D1008B D1012C "
    "D1013C D1016C D1022D D1029F D1043H"
).split()


def score_rows(metrics):
    """Means x 100 over the docsets of all three corpora."""
    frames = [
        tacbench.evaluate(each, [tacbench.run("coverage", each)], metrics=metrics).scores
        for each in map(corpus, CORPORA)
    ]
    scores = pd.concat(frames)
    is_set_aside = scores["topic"].isin(SET_ASIDE)
    for name, part in ("set aside", scores[is_set_aside]), ("labelled", scores[~is_set_aside]):
        means = 100 * part.groupby("metric", observed=True)["score"].mean()
        yield name, len(part) // len(metrics), *(f"{means[metric]:.2f}" for metric in metrics)


def time_rows():
    """Whole processes on TAC 2010, the best of three."""
    with tempfile.TemporaryDirectory() as folder:
        seconds = {}
        for system in "mead", "coverage":
            command = *TACBENCH, "run", data_folder() / "tac2010", "-s", system, "-o"
            seconds[system] = min(process(*command, Path(folder, f"{system}{turn}.jsonl")).seconds for turn in range(3))
            yield f"`{system}`", f"{seconds[system]:.2f}", f"{seconds[system] / seconds['mead']:.1f}"


if __name__ == "__main__":
    chosen = ["rouge-2", "rouge-su4", *sys.argv[1:]]
    print_table(["topics", "docsets", *chosen], score_rows(chosen))
    print_table(["system", "seconds", "times `mead`'s"], time_rows())
