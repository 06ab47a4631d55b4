import asyncio
import os
import threading
from functools import partial

import pytest

import tacbench


@pytest.fixture
def run(project):
    return partial(tacbench.run, corpus=tacbench.load_corpus("c.jsonl"))


async def names_its_loop(docset, limit):
    await asyncio.sleep(0)
    return f"{os.getpid()} {id(asyncio.get_running_loop())}"


def test_one_loop_serves_every_docset_and_run_even_inside_another_loop(run):
    async def notebook_cell():
        return run(names_its_loop)

    runs = [asyncio.run(notebook_cell()), run(names_its_loop, jobs=3), run(lambda *given: names_its_loop(*given))]
    (only,) = {summary for each in runs for summary in each.summaries.values()}
    assert only.startswith(f"{os.getpid()} ")


def test_jobs_overlap_and_no_more_than_asked(run):
    barrier, inside, most = asyncio.Barrier(3), set(), []

    async def meets(docset, limit):
        inside.add(docset.topic)
        most.append(len(inside))
        await barrier.wait()
        inside.remove(docset.topic)
        return "Met."

    run(meets, jobs=3, timeout=60)
    assert max(most) == 3


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("hang", ["awaiting", "blocking", "deaf"])
def test_a_hang_costs_only_its_docset(run, jobs, hang):
    released = threading.Event()

    async def hangs(docset, limit):
        await asyncio.sleep(0.01)
        while docset.topic == "t1" and not released.is_set():
            try:
                await asyncio.sleep(0.05) if hang != "blocking" else released.wait()
            except asyncio.CancelledError:
                if hang != "deaf":
                    raise
        return "Done."

    with pytest.raises(tacbench.SystemFailedError, match=r"failed on t1-A\n\nt1-A: it timed out after 1 s"):
        run(hangs, jobs=jobs, timeout=1)
    released.set()


def test_an_async_system_may_run_another(run):
    async def nests(docset, limit):
        return str(len(run(names_its_loop).summaries))

    assert set(run(nests, timeout=60).summaries.values()) == {"6"}


def test_jobs_overlap_blocking_calls_that_are_sent_to_threads():
    all_at_once = threading.Barrier(40, timeout=60)
    rows = [{"topic": number, "documents": ["Owls hunt."]} for number in range(40)]

    async def waits(docset, limit):
        return str(await asyncio.to_thread(all_at_once.wait))

    assert len(set(tacbench.run(waits, tacbench.load_corpus(rows), jobs=40).summaries.values())) == 40
