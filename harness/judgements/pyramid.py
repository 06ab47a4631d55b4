"""The modified Pyramid score (Passonneau et al. 2005), from DUCView's .pyr and .pan files."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.xml_files import Element, read_xml
from tacbench.errors import InputError, listing
from tacbench.files import visible_files
from tacbench.judgements.rating import PYRAMID, Rating, run_id
from tacbench.model import DEFAULT_DOCSET, Key, is_human_id

UNMATCHED = "0"  # the unit that takes text which the pyramid lacks

_NAME = re.compile(
    r"(?:(?P<annotator>.+)\.)?(?P<topic>D\d{4})[A-Z]?(?:-(?P<docset>[A-Z]))?"
    r"(?:\.M\.\d+\.[A-Z]\.(?P<run>.+))?\.(?:pan|pyr)",
    re.IGNORECASE,
)
_REFERENCE_HEADING = re.compile(r"^[-\s]*D\d{4}\S*\.[A-Z][-\s]*$|^-{3,}\n[^-\n].*\n-{3,}$", re.MULTILINE)
_DUC_TOPIC = re.compile(r"D0[567]\d\d")


class Annotated(NamedTuple):
    """One summary's result. `units` counts the distinct content units that it has."""

    key: Key
    run: str
    annotator: str
    score: float
    units: int
    repetitions: int
    path: Path

    @property
    def rating(self) -> Rating:
        return Rating(self.key, self.run, PYRAMID, self.score, self.annotator, str(self.path), is_human_id(self.run))


def modified_score(weights: Mapping[str, int], matched: Iterable[str], references: int, rounds_up: bool) -> float:
    """The weight of the matched units, over the most that a summary with a reference's share of units can have."""
    mean_units = sum(weights.values()) / references
    ideal_units = math.ceil(mean_units) if rounds_up else max(1, math.floor(mean_units + 0.5))
    return sum(weights[unit] for unit in matched) / sum(sorted(weights.values(), reverse=True)[:ideal_units])


def score_annotations(
    paths: Sequence[Path], references: int | None = None, rounds_up: bool | None = None
) -> Iterator[Annotated]:
    """Scores .pan files, or folders of them. A .pyr file serves those of its topic that embed no pyramid.

    By default, references are counted in the pyramid's text, and only DUC's topics round to the nearest.
    """
    files = [file for path in paths for file in (_pyramid_files(path) if path.is_dir() else [path])]
    pyramids = {_identify(file)[0]: file for file in files if file.suffix.lower() == ".pyr"}
    annotations = [file for file in files if file.suffix.lower() != ".pyr"]
    if not annotations:
        raise InputError(f"{listing(paths)}: no .pan file, which holds a summary's annotation")
    for path in annotations:
        (key, run, annotator), root = _identify(path), read_xml(path)
        source, pyramid = path, root.find("pyramid")
        if pyramid is None:
            if key not in pyramids:
                raise InputError(
                    f"{path}, line {root.sourceline}: has no <pyramid>; give the .pyr file of its topic too"
                )
            source, pyramid = pyramids[key], read_xml(pyramids[key])
        weights = _weights(pyramid, source)
        matches = _matches(root, weights, path)
        is_up = not _DUC_TOPIC.fullmatch(key.topic) if rounds_up is None else rounds_up
        score = modified_score(weights, matches, references or _count_references(pyramid, source), is_up)
        yield Annotated(key, run, annotator, score, len(matches), sum(matches.values()) - len(matches), path)


def _pyramid_files(folder: Path) -> list[Path]:
    return [file for file in visible_files(folder) if file.suffix.lower() in {".pan", ".pyr"}]


def _identify(path: Path) -> tuple[Key, str, str]:
    """The docset, run and annotator, from NIST's name or else from TOPIC.RUN.pan."""
    if name := _NAME.fullmatch(path.name):
        key = Key(name["topic"].upper(), (name["docset"] or DEFAULT_DOCSET).upper())
        return key, run_id(name["run"] or path.stem), name["annotator"] or ""
    topic, _, run = path.stem.partition(".")
    return Key(topic), run or topic, ""


def _weights(pyramid: Element, path: Path) -> dict[str, int]:
    weights: dict[str, int] = {}
    for unit in pyramid.iter("scu"):
        uid, weight = unit.get("uid"), len(unit.findall("contributor"))
        if not uid or uid in weights:
            raise InputError(f"{path}, line {unit.sourceline}: each <scu> needs a uid of its own")
        weights[uid] = weight
    if not any(weights.values()):
        raise InputError(f"{path}, line {pyramid.sourceline}: the pyramid has no <scu> with a <contributor>")
    return weights


def _matches(root: Element, weights: Mapping[str, int], path: Path) -> dict[str, int]:
    """How often the summary expresses each unit that it has."""
    units, matches = list(root.iter("peerscu")), dict[str, int]()
    if not units:
        raise InputError(f"{path}, line {root.sourceline}: has no <peerscu>, so it annotates no summary")
    for unit in units:
        uid, contributors = unit.get("uid", ""), len(unit.findall("contributor"))
        if contributors and uid != UNMATCHED:
            if uid not in weights:
                raise InputError(f"{path}, line {unit.sourceline}: the pyramid has no unit {uid!r}")
            matches[uid] = matches.get(uid, 0) + contributors
    return matches


def _count_references(pyramid: Element, path: Path) -> int:
    # The file has its own pattern for these headings, but a pattern from a file can take for ever to run.
    text = "\n".join(filter(None, ((line.text or "").strip() for line in pyramid.iter("line"))))
    if not (count := len(_REFERENCE_HEADING.findall(text))):
        raise InputError(f"{path}, line {pyramid.sourceline}: no headings divide the references; give --references N")
    return count
