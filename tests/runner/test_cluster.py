"""Systems and metrics on a local Dask cluster, which loses a worker in each test."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil
import pytest
from support.building import module
from support.processes import is_gone, lines, wait_until

import tacbench

pytestmark = pytest.mark.usefixtures("project")

METRIC = """
import tacbench
from mine import first

@tacbench.metric(cached=True, version=1)
def length(docset):
    return len(first(docset, 8)) + int(docset.topic[1:])
"""


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    distributed = module("distributed")
    with ExitStack() as stack:
        cluster = stack.enter_context(
            distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, protocol="tcp://")
        )
        client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=2", "--host=127.0.0.1"]
        for _ in range(3):
            worker = subprocess.Popen(command, cwd=tmp_path_factory.mktemp("worker"), stderr=subprocess.DEVNULL)
            stack.callback(worker.wait)
            stack.callback(worker.kill)
        client.wait_for_workers(3, timeout=90)
        yield cluster.scheduler_address


def losing_a_worker(work):
    """Kills the Dask worker on which t3 has stalled, and lets t3 go on once another has taken it up."""

    def kill():
        try:
            wait_until(lambda: lines("pids"))
            psutil.Process(int(lines("pids")[0])).parent().kill()
            wait_until(lambda: len(set(lines("pids"))) == 2)
        finally:
            Path("stall").unlink()

    Path("stall").touch()
    with ThreadPoolExecutor(1) as pool:
        killing, result = pool.submit(kill), work()
        killing.result()
    wait_until(lambda: all(map(is_gone, set(lines("pids")))))
    return result


def test_a_system_gives_the_same_bytes(scheduler):
    run = partial(tacbench.run, "mine.py:first", tacbench.load_corpus("c.jsonl"))
    run(output="here.jsonl")
    losing_a_worker(partial(run, output="there.jsonl", scheduler=scheduler))
    assert Path("there.jsonl").read_bytes() == Path("here.jsonl").read_bytes()


def test_a_metric_gives_the_same_scores_and_shares_the_cache(scheduler):
    Path("metric.py").write_text(METRIC)
    corpus, rows = tacbench.load_corpus("c.jsonl"), [{"topic": f"t{n}", "summary": "A"} for n in range(6)]
    evaluate = partial(tacbench.evaluate, corpus, tacbench.load_run(rows), metrics="metric.py:length")
    Path("two.jsonl").write_text("\n".join(lines("c.jsonl")[:2]))
    tacbench.evaluate(tacbench.load_corpus("two.jsonl"), tacbench.load_run(rows[:2]), metrics="metric.py:length")
    Path("calls").unlink()
    there = losing_a_worker(partial(evaluate, scheduler=scheduler))
    assert there.scores["score"].tolist() == [len("Story 0 is $(here).") + n for n in range(6)]
    assert set(lines("calls")) == {"t2", "t3", "t4", "t5"}
    Path("calls").unlink()
    assert evaluate().render("json") == there.render("json")
    assert not lines("calls")


def test_an_address_with_no_port_is_refused():
    module("distributed")
    with pytest.raises(tacbench.InputError, match=r"cannot reach the Dask scheduler .* missing port"):
        tacbench.score("a", metrics=lambda summary: 1, scheduler="tcp://")
