"""NIST's tables of manual scores. They have no column names, so each is known by the shape of its rows."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tacbench.errors import InputError, Problems
from tacbench.judgements.rating import LINGUISTIC_QUALITY, PYRAMID, RESPONSIVENESS, Rating, run_id
from tacbench.model import DEFAULT_DOCSET, Key, is_human_id

QUALITY_QUESTIONS = ("grammaticality", "non-redundancy", "referential-clarity", "focus", "structure")

_DOCSET = re.compile(r"(?P<topic>D\d{3,5}[A-Z]?)(?:-(?P<docset>[A-Z]))? ")
_NUMBER = r"-?\d{0,3}\.?\d{1,20}"  # DUC 2007 has one rating of -1, which NIST’s own means include
_SELECTOR = "(?:[A-Z] )?"  # TAC 2008 has none
_TAC_SCORES = rf"(?P<pyramid>{_NUMBER}) (?P<quality>{_NUMBER}) (?P<responsiveness>{_NUMBER})"
_ROWS = {
    "TAC manual.peer": rf"(?P<run>\w+) {_NUMBER} \d+ \d+ {_SELECTOR}(?P<by>[A-Z]) {_TAC_SCORES}",
    "TAC manual.model": rf"(?P<run>[A-Z]) \d+ {_SELECTOR}(?P<by>[A-Z]) {_TAC_SCORES}",
    "DUC responsiveness": rf"[A-Z] (?P<by>[A-Z]) (?P<run>\w+) (?P<responsiveness>{_NUMBER})",
    "DUC linguistic quality": rf"[A-Z] (?P<by>[A-Z]) (?P<run>\w+) (?P<question>[1-5]) (?P<quality>{_NUMBER})",
    # Its last columns repeat the other two tables.
    "DUC pyramid": rf"(?P<run>\w+) (?P<pyramid>{_NUMBER}) \d+ \d+ (?P<by>\w+) [A-Z](?: \d|(?: \d){{6}})?",
}


def read_nist_table(lines: Iterable[str], path: Path, problems: Problems) -> Iterator[Rating]:
    heading, form = path.name, None
    for number, line in enumerate(lines, 1):
        row, place = " ".join(line.split()), f"{path}, line {number}"
        docset = _DOCSET.match(row)
        if not row or not (docset or form):
            heading += row
            continue
        scores = row[docset.end() :] if docset else ""
        form = form or next((name for name, shape in _ROWS.items() if re.fullmatch(shape, scores)), None)
        if docset and form and (found := re.fullmatch(_ROWS[form], scores)):
            key = Key(docset["topic"], docset["docset"] or DEFAULT_DOCSET)
            yield from _ratings(key, found.groupdict(), "content" in heading.lower(), place)
        else:
            problems.add(f"{place}: not a row of NIST's {form or 'manual'} table: {row[:60]!r}")
    if not form and not problems.found:
        raise InputError(f"{path}: no ratings by topic; give one of NIST's manual tables, or a .csv file")


def _ratings(key: Key, fields: dict[str, str], rates_content: bool, place: str) -> Iterator[Rating]:
    run, annotator = run_id(fields["run"]), fields["by"]
    metrics = {
        "pyramid": PYRAMID,
        "quality": LINGUISTIC_QUALITY,
        "responsiveness": f"content-{RESPONSIVENESS}" if rates_content else RESPONSIVENESS,
    }
    if question := fields.get("question"):
        # Each answer also counts as one more opinion of linguistic quality, which is thus their mean.
        metric, annotator = QUALITY_QUESTIONS[int(question) - 1], f"{annotator} on question {question}"
        yield Rating(key, run, metric, float(fields["quality"]), annotator, place, is_human_id(run))
    for column, metric in metrics.items():
        if column in fields:
            yield Rating(key, run, metric, float(fields[column]), annotator, place, is_human_id(run))
