"""Opens the data that is not shipped, in the folder that TACBENCH_DATA names."""

import gzip
import json
import os
import sys
from functools import cache
from pathlib import Path

import tacbench

COPY_OF_A_REFERENCE = "2"  # this run of TAC 2009 is no system's work, so correlations leave it out


def data_folder():
    if not (folder := os.environ.get("TACBENCH_DATA")):
        sys.exit("Set TACBENCH_DATA to the folder that docs/training.md describes.")
    return Path(folder)


@cache
def corpus(name):
    return tacbench.load_corpus(data_folder() / name)


def judged_rows(name):
    """Reads a public set of summaries that people labelled, as a dict for each summary."""
    with gzip.open(data_folder() / "judged" / f"{name}.jsonl.gz") as lines:
        return list(map(json.loads, lines))
