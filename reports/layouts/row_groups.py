"""The order and groups of rows that a user chose for the leaderboard's tables."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tacbench.errors import InputError, require_run

ChosenRows = str | Sequence[str] | Mapping[str, Sequence[str]]
"""Groups typed as "HEADING: RUN, RUN", in which the heading is optional, or each heading's runs."""


class RowGroup(NamedTuple):
    heading: str
    runs: Sequence[str]


def row_groups(chosen: ChosenRows, run_names: Collection[str]) -> list[RowGroup]:
    """The groups, in order. Neighbours under the same heading, or under none, are one group."""
    if isinstance(chosen, Mapping):
        given = [RowGroup(heading, [runs] if isinstance(runs, str) else runs) for heading, runs in chosen.items()]
    else:
        given = [_read(typed, run_names) for typed in ([chosen] if isinstance(chosen, str) else chosen)]
    for run, count in Counter(run for group in given for run in group.runs).items():
        require_run(run, run_names)
        if count > 1:
            raise InputError(f"the chosen rows name {run!r} more than once")
    groups: list[RowGroup] = []
    for heading, runs in given:
        earlier = groups.pop().runs if groups and groups[-1].heading == heading else []
        groups.append(RowGroup(heading, [*earlier, *runs]))
    return groups


def _read(typed: str, run_names: Collection[str]) -> RowGroup:
    """A name can hold colons, so the heading ends at the first colon that only runs follow."""
    colons = [place for place, character in enumerate(typed) if character == ":"]
    readings = [RowGroup("", _names(typed, run_names))]
    readings += [RowGroup(typed[:colon].strip(), _names(typed[colon + 1 :], run_names)) for colon in colons]
    return min(readings, key=lambda group: sum(len(run) + 1 for run in group.runs if run not in run_names))


def _names(typed: str, run_names: Collection[str]) -> list[str]:
    """A name can hold commas, as lead,sentences=3 does, so each is the longest that the next pieces spell."""
    pieces, names = typed.split(","), []
    while pieces:
        spelled = {",".join(pieces[:count]).strip(): count for count in range(len(pieces), 0, -1)}
        name = next((each for each in spelled if each in run_names), pieces[0].strip())
        names.append(name)
        del pieces[: spelled[name]]
    return names
