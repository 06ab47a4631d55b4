"""The public sets of summaries that people labelled faithful or not, by domain, with the spans that they marked."""

import difflib
import re
import zlib
from functools import cache
from random import Random
from typing import NamedTuple

from tacbench.corpus.documents import plain_document
from tacbench.model import Docset
from training.data import judged_rows

DOMAINS = {
    "news": ("ragtruth", "cliff", "summeval", "faithbench", "summedits/news"),
    "earnings calls": ("summedits/ectsum",),
    "dialogue": ("summedits/sales_call", "summedits/samsum", "diasumfact"),
    "clinical": ("mts_dialog",),
    "stories": ("storysumm",),
    "Spanish and Basque": ("basse/es", "basse/eu"),
}
DOMAIN_OF = {name: domain for domain, names in DOMAINS.items() for name in names}


class Labelled(NamedTuple):
    """`spans` are the unsupported parts of the summary, where those are known."""

    set: str
    domain: str
    document: str
    summary: str
    is_faithful: bool
    spans: tuple[tuple[int, int], ...] = ()

    @property
    def docset(self):
        return _docset(self.document)

    @property
    def is_set_aside(self):
        """Whether its document is among the third that no design was chosen on."""
        return zlib.crc32(self.document.encode()) % 3 == 0


@cache
def _docset(text):
    return Docset("", "A", (plain_document("", text),))


@cache
def labelled(name):
    """Reads one set, or one part of it."""
    file, _, part = name.partition("/")
    rows = [row for row in _rows(file) if not part or part in (row.get("category"), row.get("language"))]
    return [
        Labelled(name, DOMAIN_OF[name], row["documents"][0], row["summary"], bool(row["faithful"]), _spans(row))
        for row in rows
    ]


def sample(name, most, is_set_aside):
    """Draws at most so many summaries of each label. A smaller sample is part of a larger."""
    drawn = []
    for label in (False, True):
        rows = [row for row in labelled(name) if row.is_faithful == label and row.is_set_aside == is_set_aside]
        Random(0).shuffle(rows)
        drawn += rows[:most]
    return drawn


def clinical_notes(run=None):
    """Reads ACI-Bench's notes by one model, or by the clinicians. They have no labels, and are taken as faithful."""
    rows = [row for row in _rows("aci") if row["run"] == (run or "gpt-4")]
    texts = [row["summary"] if run else row["references"][0] for row in rows]
    return [Labelled("aci", "clinical", row["documents"][0], text, True) for row, text in zip(rows, texts, strict=True)]


_rows = cache(judged_rows)


def _spans(row):
    summary, marked = row["summary"], row.get("unsupported") or ()
    if row["faithful"]:
        return ()
    if "original" in row:
        return tuple(_edited(row["original"], summary))
    places = [
        (summary.find(each), summary.find(each) + len(each)) if isinstance(each, str) else each for each in marked
    ]
    return tuple((start, end) for start, end in places if start >= 0)


def _edited(original, summary):
    """Finds the words that differ from the original's, or the word after those that were cut."""
    words = list(re.finditer(r"\S+", summary))
    changes = difflib.SequenceMatcher(None, original.split(), [word[0] for word in words], False).get_opcodes()
    for change, _, _, first, last in changes:
        if change != "equal":
            edited = words[first:last] or words[first : first + 1] or words[-1:]
            yield edited[0].start(), edited[-1].end()
