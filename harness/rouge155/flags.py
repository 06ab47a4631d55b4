"""The Perl's command line."""

import getopt
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tacbench.errors import InputError
from tacbench.rouge import Settings
from tacbench.rouge.metrics import Metric, NGrams, SkipBigrams, Subsequence, parse_metric
from tacbench.rouge155.basic_elements import MODES

USAGE = """Usage: tacbench rouge155 [FLAGS] CONFIG [PEER]

  -a         all peers; otherwise name one       -m         stem
  -n N       ROUGE-1 to ROUGE-N                  -s         remove stop words
  -x         no ROUGE-L                          -l N       keep the first N words
  -w W       ROUGE-W with this weight            -b N       keep the first N bytes
  -2 D       ROUGE-S with gaps of up to D words  -f A|B     pool the models, or take the best
  -u, -U     SU in place of S, or as well        -p ALPHA   weight of precision in F (0.5)
  -3 MODE    Basic Elements, from SIMPLE files   -t 0|1|2   mean score, ratio of counts, or counts
  -z FORMAT  CONFIG is a list of files           -c LEVEL   confidence (95)
  -d         print every evaluation              -r N       resamples (1000)
  -e DIR, -v are accepted and ignored
"""

_MOST_RESAMPLES = 1_000_000


class Flags(NamedTuple):
    """The parsed command line. `metrics` are under the names that the Perl prints, and `peer` is None for all."""

    config: Path
    peer: str | None
    list_format: str | None
    metrics: Mapping[str, Metric]
    element_mode: str | None
    settings: Settings
    alpha: float
    counting: int
    confidence: str
    resamples: int
    prints_each: bool


def parse_flags(arguments: Sequence[str]) -> Flags:
    try:
        pairs, names = getopt.getopt(list(arguments), "2:3:ab:c:de:f:l:mMn:p:r:st:uUvw:xz:")
    except getopt.GetoptError as error:
        raise InputError(f"{error}; see tacbench rouge155 --help") from None
    given = {flag[1]: value for flag, value in pairs}
    if "M" in given:
        raise InputError("-M is broken in the Perl, and has no meaning to reproduce; use -m")
    if not names or (len(names) < 2 and not given.keys() & "az"):
        raise InputError("after the flags, name the configuration file, and then a peer unless -a is given")
    if late := [name for name in names[1:] if name.startswith("-")]:
        raise InputError(f"{late[0]} must come before the configuration file")
    mode = given["3"].upper() if "3" in given else None
    if mode is not None and mode not in MODES:
        raise InputError(f"-3 takes one of {', '.join(MODES)}, not {mode!r}")
    _number(given, "c", 95, 0, 100)
    return Flags(
        config=Path(names[0]),
        peer=(*names, "X")[1] if "z" in given else None if "a" in given else names[1],
        list_format=given.get("z"),
        metrics=_metrics(given),
        element_mode=mode,
        settings=Settings(
            profile="nist",
            stem="m" in given,
            remove_stop_words="s" in given,
            first_words=int(_number(given, "l", 0)),
            byte_limit=int(_number(given, "b", 0)),
            combine="best" if given.get("f") == "B" else "pooled",
        ),
        alpha=_number(given, "p", 0.5, 0, 1),
        counting={"1": 1, "2": 2}.get(given.get("t", ""), 0),
        confidence=given.get("c", "95"),
        resamples=int(_number(given, "r", 1000, 1, _MOST_RESAMPLES)),
        prints_each="d" in given,
    )


def _metrics(given: Mapping[str, str]) -> dict[str, Metric]:
    metrics: dict[str, Metric] = {f"ROUGE-{n}": NGrams(n) for n in range(1, int(_number(given, "n", 0, 0, 99)) + 1)}
    if not given.keys() & "x3":
        metrics["ROUGE-L"] = Subsequence(by_sentence=True)
    if "w" in given:
        metrics[f"ROUGE-W-{given['w']}"] = parse_metric(f"rouge-w-{_number(given, 'w', 0, 0, 9):.15f}")
    if "2" in given:
        gap = int(_number(given, "2", 0, -1e9))
        for kind in ["SU"] if "u" in given else ["S", "SU"] if "U" in given else ["S"]:
            metrics[f"ROUGE-{kind}{'*' if gap < 0 else gap}"] = SkipBigrams(None if gap < 0 else gap, kind == "SU")
    return metrics


def _number(given: Mapping[str, str], flag: str, default: float, least: float = 0, most: float = 1e9) -> float:
    try:
        if least <= (value := float(given.get(flag, default))) <= most:
            return value
    except ValueError:
        pass
    raise InputError(f"-{flag} takes a number from {least:,.0f} to {most:,.0f}, not {given[flag]!r}")
