"""Marks that are neither the run's style nor copied from the sources."""

import re
from collections.abc import Iterator

from tacbench.claims.findings import LIKELY, Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault
from tacbench.faults.marks import BLOCKS, EMPHASIS, JSON, LABEL, SLOT, Stretch, marks_in

_MARKDOWN = {BLOCKS, EMPHASIS, LABEL}
_JSON_SYNTAX = {JSON, "an escape code"}
_FOLLOWING = 12  # characters
_INSERT_IN_QUOTATION = re.compile(r"""["“][^"“”\n]{0,300}\[[^\[\]]*[a-z][^\[\]]*\]$""")


def markup_faults(draft: Draft) -> Iterator[Finding]:
    """Finds stray markup and unfilled slots."""
    allowed = draft.style.marks - {SLOT}
    allowed |= _MARKDOWN if BLOCKS in allowed or draft.style.sections else set()
    allowed |= _JSON_SYNTAX if draft.style.is_json else set()
    for mark in marks_in(draft.text):
        if mark.name in allowed or _is_copied(mark, draft) or _is_innocent(mark, draft):
            continue
        if mark.name == SLOT:
            yield Finding(Fault.SLOT, mark.start, mark.end)
        else:  # a sound system lets an entity such as &nbsp; slip now and then
            yield Finding(Fault.MARKUP, mark.start, mark.end, LIKELY if draft.text[mark.start] == "&" else 1, mark.name)


def _is_copied(mark: Stretch, draft: Draft) -> bool:
    """Whether the sources have it. One with no letters, such as a bullet, counts only with what follows it."""
    written = draft.text[mark.start : mark.end]
    following = draft.text[mark.end : mark.end + _FOLLOWING].partition("\n")[0]
    return draft.original.has(written if any(map(str.isalpha, written)) else written + following)


def _is_innocent(mark: Stretch, draft: Draft) -> bool:
    """Whether it only looks like markup: a headline's "Storm warning:", an editor's insert, or JSON's own words."""
    written = draft.text[mark.start : mark.end]
    if mark.name == LABEL:
        return " " in written and draft.count_content(mark.start, mark.end)[0] > 0
    if draft.style.is_json:
        return written in ("null", "[null]", "[true]", "[false]") or draft.text.startswith('":', mark.end)
    return mark.name == SLOT and bool(_INSERT_IN_QUOTATION.search(draft.text[max(0, mark.end - 400) : mark.end]))
