"""Small corpora, runs and files for tests."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tacbench.corpus.documents import plain_document
from tacbench.model import Corpus, Docset, Entry, Key, Run


def write_jsonl(path, rows):
    Path(path).write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return Path(path)


def docset_of(*texts, **fields):
    documents = tuple(plain_document(f"d{number}", text) for number, text in enumerate(texts))
    return Docset("t", "A", documents, **fields)


def corpus_of(references, categories=None, word_limit=100):
    """From a reference for each topic, named t0, t1 and so on."""
    entries = [
        Entry(Key(f"t{number}"), (text,), category=categories[number] if categories else "", word_limit=word_limit)
        for number, text in enumerate(references)
    ]
    return Corpus("corpus", {entry.key: entry for entry in entries})


def run_of(name, summaries):
    return Run(name, {Key(f"t{number}"): text for number, text in enumerate(summaries)})


def counting(words):
    """A text whose ROUGE-1 recall against counting(100) is words / 100."""
    return " ".join(f"w{number}" for number in range(words))


def lacking(tool):
    """Skips the test, unless CI has said that every tool must be there."""
    (pytest.fail if os.environ.get("TACBENCH_REQUIRE_TOOLS") else pytest.skip)(f"needs {tool}")


def program(name):
    return shutil.which(name) or lacking(name)


def module(name):
    try:
        return __import__(name, fromlist=["_"])
    except ImportError:
        return lacking(f"the Python package {name}")
