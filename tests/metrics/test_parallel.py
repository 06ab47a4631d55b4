"""Scoring in other processes gives the same bytes and the same errors as scoring in this one."""

import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
from support.building import corpus_of, run_of
from support.processes import is_gone

import tacbench
from tacbench.faults.survey import survey
from tacbench.processes import most_cores, within_cores
from tacbench.retrying import Failure
from tacbench.workers import spreading
from tacbench.workers.local import Workers


@pytest.fixture
def as_if_large(monkeypatch):
    """Any work is taken to pay for two workers, once it has begun."""
    monkeypatch.setattr(spreading, "_workers_that_pay", lambda seconds, count: 2 * bool(seconds))
    monkeypatch.setattr(spreading, "usable_cores", lambda: most_cores.get() or 2)


@pytest.fixture
def worked(monkeypatch):
    """Whether each part that was sent to a worker was done there. One that fails would be done here, unseen."""
    successes, attempt = [], Workers.attempt

    def noted(*given):
        successes.append(not isinstance(outcome := attempt(*given), Failure))
        return outcome

    monkeypatch.setattr(Workers, "attempt", noted)
    return successes


@pytest.fixture
def helpers(here, monkeypatch):
    """Functions that a worker can import."""
    Path("spread_helpers.py").write_text(
        "import os\ndef place(part): return part, os.getpid()\n"
        "def die_away_from(home, part): return part if os.getpid() == home else os._exit(0)"
    )
    monkeypatch.syspath_prepend(here)
    return __import__("spread_helpers")


def spread(work, jobs=None):
    with within_cores(jobs):
        return list(spreading.spread(work, range(6), 6))


@pytest.mark.parametrize(
    ("seconds", "count", "workers"),
    [([9], 99, 0), ([0.01, 0.01], 32, 0), ([0.1, 0.1], 22, 2), ([3, 0.1], 22, 0), ([9, 9], 5, 3)],
    ids=["unknown", "small", "large", "slow to load", "few parts"],
)
def test_workers_start_only_where_they_pay(seconds, count, workers):
    assert spreading._workers_that_pay(seconds, count) == workers


@pytest.mark.usefixtures("as_if_large")
class TestLargeWork:
    def test_goes_to_workers_in_order_unless_jobs_is_one(self, helpers):
        place = helpers.place
        with spreading.keeping_workers():
            (parts, places), later = zip(*spread(place), strict=True), spread(place)
            assert {pid for _, pid in spread(place, jobs=1)} == {os.getpid()}
        assert parts == tuple(range(6))
        assert [pid == os.getpid() for pid in places] == [True] + [False] * 5
        assert len({*places, *(pid for _, pid in later)} - {os.getpid()}) <= 2
        assert os.getpid() not in dict(later).values()
        assert all(map(is_gone, places[1:]))

    def test_is_done_here_if_a_worker_dies_or_cannot_start(self, helpers, monkeypatch):
        assert spread(partial(helpers.die_away_from, os.getpid())) == list(range(6))
        assert spread(lambda part: part) == list(range(6))
        monkeypatch.setattr(sys, "executable", "no such program")
        assert spread(abs) == list(range(6))

    def test_gives_the_same_tables_evidence_and_page(self, demo, demo_runs, worked):
        def outputs(jobs):
            results = tacbench.evaluate(demo, demo_runs.values(), metrics="grounding,rouge-2", jobs=jobs)
            return results.render("json"), results.evidence.to_csv(), results.to_html()

        alone = outputs(jobs=1)
        assert not worked
        assert outputs(jobs=None) == alone
        assert set(worked) == {True}

    def test_gives_the_same_faults_of_form(self, worked):
        sound = "The mill burned down on Monday, and nobody was hurt."
        corpus = tacbench.load_corpus([{"topic": f"t{n}", "documents": [sound]} for n in range(20)])
        broken = [f"Sure! Here is a summary: {sound}", "El molino se quemó el lunes, y no hubo heridos en la ciudad."]
        runs = {"a": run_of("a", [sound] * 18 + broken)}
        with within_cores(1):
            alone = survey(corpus, runs)
        assert sorted(key.topic for _, key in alone) == ["t18", "t19"]
        assert survey(corpus, runs) == alone
        assert set(worked) == {True}

    def test_gives_the_same_verdict(self, here, demo, demo_runs, worked):
        def check(run, **options):
            return tacbench.check(demo, demo_runs[run], "a.json", **options)

        check("lead", accept=True, jobs=1)
        alone = check("mead", jobs=1)
        assert alone.reviews
        assert not worked
        assert check("mead").reviews == alone.reviews
        assert set(worked) == {True}


def test_a_users_metric_leaves_this_process_only_when_asked():
    def places(**options):
        return set(tacbench.score(list("abcdefgh"), metrics=lambda summary: os.getpid(), **options)["score"])

    assert places() == {os.getpid()}
    assert os.getpid() not in places(jobs=2)


@pytest.mark.parametrize(
    ("ending", "error", "message"),
    [
        ("1 / 0", tacbench.InputError, r"run a, t5.*: f: raised ZeroDivisionError.*m\.py, line 4"),
        ("os._exit(0)", tacbench.SystemFailedError, "f failed: its process died"),
    ],
)
def test_a_failure_in_a_worker_is_named(here, ending, error, message):
    Path("m.py").write_text(
        "import os, threading, tacbench\nLOCK = threading.Lock()\n@tacbench.metric(worst=0)\n"
        f"def f(summary): return LOCK.locked() if summary < 'f' else {ending}"
    )
    with pytest.raises(error, match=message):
        tacbench.evaluate(corpus_of(["x"] * 8), run_of("a", "abcdefgh"), metrics="m.py:f", jobs=2)


def test_a_metric_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(tacbench.InputError, match="cannot be sent to a worker"):
        tacbench.score("a", metrics=lambda summary: lock.locked(), jobs=2)


def test_a_script_needs_no_guard(here):
    Path("script.py").write_text(
        "import tacbench\ndef length(summary): return len(summary)\n"
        "print(tacbench.score(['a', 'bb', 'ccc'], metrics=length, jobs=2)['score'].tolist())"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "[1.0, 2.0, 3.0]\n"
