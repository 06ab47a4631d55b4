"""The Perl's output."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cmp_to_key

import numpy as np

from tacbench.errors import InputError, listing
from tacbench.numeric import Floats
from tacbench.rouge155.averages import bootstrap
from tacbench.rouge155.config import Assignment, read_config, read_file_list
from tacbench.rouge155.counting import Job, rows_by_metric
from tacbench.rouge155.flags import Flags

_LEADING_NUMBER = re.compile("[0-9]+")


def report(flags: Flags, warn: Callable[[str], None]) -> Iterator[str]:
    """Scores the evaluations, and gives the lines that the Perl would print."""
    if flags.list_format is None:
        evaluations = read_config(flags.config)
    else:
        evaluations = read_file_list(flags.config, flags.list_format, flags.peer or "X")
    jobs = {peer: _jobs(peer, evaluations) for peer in _peers(evaluations, flags)}
    if partial := [peer for peer in jobs if len(jobs[peer]) < len(evaluations)]:
        warn(f"Each peer is averaged over the evaluations that list it; not all list {listing(partial)}.")
    by_metric = rows_by_metric([job for of_peer in jobs.values() for job in of_peer.values()], flags)
    if by_metric:
        ends = np.cumsum([len(of_peer) for of_peer in jobs.values()])
        for peer, rows in zip(jobs, np.split(np.stack(list(by_metric.values()), 1), ends), strict=False):
            yield from _blocks(peer, list(jobs[peer]), list(by_metric), rows, flags)


def _peers(evaluations: Mapping[str, Assignment], flags: Flags) -> list[str]:
    listed = sorted({peer for evaluation in evaluations.values() for peer in evaluation.peers})
    if not listed:
        raise InputError(f"{flags.config}: no evaluation with a peer")
    if flags.peer not in (None, *listed):
        raise InputError(f"{flags.config}: no peer {flags.peer!r}; it has {listing(listed, 20)}")
    return listed if flags.peer is None else [flags.peer]


def _jobs(peer: str, evaluations: Mapping[str, Assignment]) -> dict[str, Job]:
    """Lists a peer's jobs by key, in the order that the resamples draw from."""
    jobs = {
        f"{id}.{peer}": Job(each.format, each.peer_path(peer), each.model_paths())
        for id, each in evaluations.items()
        if peer in each.peers
    }
    return dict(sorted(jobs.items()))


def _blocks(peer: str, keys: Sequence[str], metrics: Sequence[str], rows: Floats, flags: Flags) -> Iterator[str]:
    """Formats each metric's block of lines, from `rows` of (evaluations, metrics, 3)."""
    figures = (rows.cumsum(axis=0)[-1] if flags.counting == 2 else bootstrap(rows, flags)).tolist()
    perl_order = cmp_to_key(_compare)
    order = sorted(range(len(keys)), key=lambda index: perl_order(keys[index]))
    each = "%s %s Eval %s R:{0} P:{0} F:{0}".format("%.15g" if flags.counting else "%.5f")
    for index, metric in enumerate(metrics):
        yield "-" * 45
        if flags.counting == 2:
            model, own, hits = map(int, figures[index])
            yield f"{peer} {metric} M_count: {model} P_count: {own} H_count: {hits}"
        else:
            for measure, (average, low, high) in zip("RPF", figures[index], strict=True):
                interval = f"{flags.confidence}%-conf.int. {low:.5f} - {high:.5f}"
                yield f"{peer} {metric} Average_{measure}: {average:.5f} ({interval})"
        if flags.prints_each:
            yield "." * 45
            values = rows[:, index].tolist()
            yield from (each % (peer, metric, keys[row], *values[row]) for row in order)


def _compare(key: str, other: str) -> int:
    if (number := _LEADING_NUMBER.match(key)) and (other_number := _LEADING_NUMBER.match(other)):
        return int(number[0]) - int(other_number[0])
    return (key > other) - (key < other)
