"""Two functions are never taken for one metric, and a cached score is never stale."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from support.building import corpus_of, run_of

import tacbench

TWINS = """
import re

def matching(pattern):
    def matches(summary):
        return bool(pattern.search(summary))
    return matches

digits, capitals = matching(re.compile("[0-9]")), matching(re.compile("[A-Z]"))
one, two = lambda summary: 1, lambda summary: 2
"""


def scores(summary, metrics):
    return tacbench.score(summary, metrics=metrics).set_index("metric")["score"].to_dict()


def matching(pattern):
    return lambda summary: bool(pattern.search(summary))


def among(words):
    return lambda summary: summary in words


def longer(summary, than):
    return len(summary) > than


class Longer:
    def __init__(self, than):
        self.limit, self.calls = than, 0

    def __call__(self, summary):
        self.calls += 1
        return len(summary) > self.limit


PAIRS = {
    "patterns": (matching(re.compile("a")), matching(re.compile("z"))),
    "flags": (matching(re.compile("A", re.IGNORECASE)), matching(re.compile("A"))),
    "lists": (among(["abc"]), among(["xyz"])),
    "arrays": (among(np.array(["abc"])), among(np.array(["xyz"]))),
    "objects": (Longer(1), Longer(5)),
    "methods": (Longer(1).__call__, Longer(5).__call__),
    "partials": (partial(longer, than=1), partial(longer, than=5)),
    "lambdas": (lambda summary: 1, lambda summary: 0),
}


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_two_functions_of_one_name_are_both_scored_and_share_no_cached_score(pair):
    (name, first), (other, second) = scores("abc", [*pair, pair[0]]).items()
    assert (first, second, other) == (1, 0, f"{name} (2)")
    assert [scores("abc", tacbench.metric(each, cached=True, version=1))[name] for each in pair] == [1, 0]


def test_functions_from_one_file_have_the_names_that_were_typed(here):
    Path("m.py").write_text(TWINS)
    found = scores("a1", "m.py:digits,m.py:capitals,m.py:one,m.py:two,m.py:one")
    assert found == {"digits": 1, "capitals": 0, "one": 1, "two": 2}


def test_the_gate_watches_the_second_of_two_closures(here):
    corpus, metrics = corpus_of(["x"] * 8), [matching(re.compile("mill")), matching(re.compile("burned"))]
    tacbench.check(corpus, run_of("a", ["The mill burned."] * 8), "a.json", metrics=metrics, accept=True)
    verdict = tacbench.check(corpus, run_of("a", ["The mill stands."] * 8), "a.json", metrics=metrics)
    assert "<lambda> (2)" in str(verdict.failures)


def test_only_a_metric_with_a_version_is_cached(caplog):
    def calls_with(**declared):
        function = Longer(1)
        for _ in range(2):
            scores("abc", tacbench.metric(function, cached=True, **declared))
        return function.calls

    assert [calls_with(version=1), calls_with(version=1), calls_with(version=2)] == [1, 0, 1]
    assert not caplog.text
    assert calls_with() == 2
    assert "Add version=1" in caplog.text


@pytest.mark.parametrize("edited", ["m.py", "helper.py", "lazy.py", "option.txt", "data.txt"])
def test_an_edited_file_retires_cached_scores(here, edited):
    files = {"helper.py": "VALUE = 1", "lazy.py": "VALUE = 1", "option.txt": "1", "data.txt": "1"}
    files["m.py"] = """import helper, tacbench
VALUE, DATA = 1, int(open("data.txt").read())
@tacbench.metric(cached=True, version="a")
def total(summary, path):
    import lazy
    print(file=open("calls", "a"))
    return VALUE + DATA + helper.VALUE + lazy.VALUE + int(open(path).read())
"""
    for name, text in files.items():
        Path(name).write_text(text)
    before = [scores("a", "m.py:total,path=option.txt") for _ in range(2)]
    Path(edited).write_text(files[edited].replace("1", "11"))
    assert [*before, scores("a", "m.py:total,path=option.txt")] == [{"total": 5}, {"total": 5}, {"total": 15}]
    assert Path("calls").read_text() == "\n" * 2


def test_a_metric_that_reads_ids_shares_no_score_between_topics():
    corpus = tacbench.load_corpus([{"topic": f"t{n}", "documents": ["Owls hunt."]} for n in range(2)])
    number = tacbench.metric(lambda docset: int(docset.topic[1:]), cached=True, version=1)
    assert tacbench.evaluate(corpus, run_of("a", "aa"), metrics=number).scores["score"].tolist() == [0, 1]
