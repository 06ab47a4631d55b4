"""Summaries that leave their run's format: JSON that is broken or lacks a key, and Markdown that lacks a section."""

from collections.abc import Iterator

from tacbench.claims.findings import Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault
from tacbench.faults.marks import BLOCKS, marks_in
from tacbench.faults.style import Style, headings_of, objects_in, parse_summary, type_of


def structure_faults(draft: Draft) -> Iterator[Finding]:
    """Finds each departure from the format. None marks any text."""
    causes = _json_causes if draft.style.is_json else _section_causes
    for cause in dict.fromkeys(causes(draft.text, draft.style)):
        yield Finding(Fault.STRUCTURE, 0, 0, source=cause)


def _json_causes(text: str, style: Style) -> Iterator[str]:
    if isinstance(value := parse_summary(text), str):
        yield f"broken JSON: {value}" if text.lstrip().startswith(("{", "[", "```")) else "it is text, and not JSON"
        return
    if style.keys.get(()) and not any(objects_in(value)):
        yield "it has no JSON object"
    for place, found in objects_in(value):
        for key, usual in style.keys.get(place, {}).items():
            name = ".".join([*place, key])
            if key not in found:
                yield f'it lacks the key "{name}"'
            elif usual and type_of(found[key]) not in (usual, ""):
                yield f'"{name}" is {type_of(found[key])}, and not {usual}'


def _section_causes(text: str, style: Style) -> Iterator[str]:
    """A summary with as many headings as the others has only renamed the one that it lacks."""
    headings = headings_of(text) if style.sections else {}
    if len(headings) < style.headings:
        yield from (f'it lacks the section "{name}"' for terms, name in style.sections.items() if terms not in headings)
    if style.has_blocks and not any(mark.name == BLOCKS for mark in marks_in(text)):
        yield f"it has no {BLOCKS}"
