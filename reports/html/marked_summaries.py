"""Each topic's texts, with the evidence and faults that point into them. A page without text has none of this."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tacbench.metrics.metric import Evidence, Needs
from tacbench.model import Entry, Key
from tacbench.reports.html.packed_documents import Locator, Shelf, documents_of
from tacbench.results.evaluation import Evaluation
from tacbench.results.inspection import Flag, Inspection, placing

TOPICS_IN_A_BLOCK = 50
"""The script parses a block only when one of its topics is read, so a large page opens as fast as it loads."""


class _Quotations:
    """Numbers the passages that a topic's evidence rests on, since many runs lean on the same ones."""

    def __init__(self, locator: Locator | None) -> None:
        self._locator = locator
        self._numbers = {"": 0}
        self.written: list[list[Any]] = [["", []]]
        """Each passage's text, if it is quoted, and its places in the documents, if the page has them."""

    def quote(self, passage: str) -> int:
        number = self._number(passage)
        self.written[number][0] = passage
        return number

    def point_to(self, passage: str) -> int:
        """Numbers a passage without putting its words on the page."""
        return self._number(passage) if self._locator else 0

    def _number(self, passage: str) -> int:
        if passage not in self._numbers:
            self._numbers[passage] = len(self.written)
            self.written.append(["", self._locator.places(passage) if self._locator else []])
        return self._numbers[passage]


@dataclass(frozen=True)
class PageTexts:
    """Without a shelf for them, no more of the documents is written than shows a fault."""

    evaluation: Evaluation
    inspection: Inspection
    shelf: Shelf | None

    def blocks(self) -> Iterator[list[dict[str, Any]]]:
        entries = list(self.evaluation.corpus.entries.values())
        for first in range(0, len(entries), TOPICS_IN_A_BLOCK):
            yield list(map(self._topic, entries[first : first + TOPICS_IN_A_BLOCK]))

    def _topic(self, entry: Entry) -> dict[str, Any]:
        documents = documents_of(self.evaluation.corpus, entry.key) if self.shelf else []
        quotations = _Quotations(Locator([document.text for document, _ in documents]) if documents else None)
        return {
            "narrative": entry.narrative,
            "references": entry.references,
            "summaries": [self._summary(run, entry.key, quotations) for run in self.evaluation.run_names],
            "quotations": quotations.written,
            "documents": [[*self.shelf.add(each), docset] for each, docset in documents] if self.shelf else [],
        }

    def _summary(self, run: str, key: Key, quotations: _Quotations) -> dict[str, Any] | None:
        """Every offset counts code points in the whole summary, and `limit` is where the word limit falls."""
        runs = self.evaluation.runs
        if run not in runs or key not in runs[run].summaries:
            return None
        whole, cut = self.evaluation.whole_runs[run].summaries[key], runs[run].summaries[key]
        summary: dict[str, Any] = {"text": whole}
        if cut != whole:
            summary["limit"] = placing(cut, whole)(len(cut))
        if flags := self.inspection.flags.get((run, key)):
            summary["flags"] = [self._flag(flag, quotations) for flag in flags]
        if omissions := self.inspection.omissions(run, key):
            summary["omissions"] = list(map(quotations.quote, omissions))
        for metric, evidence in self.inspection.evidence.get((run, key), {}).items():
            # What has no span and a finding is told as a flag or an omission.
            kept = [each for each in evidence if each.start < each.end or not each.findings]
            if kept:
                summary.setdefault("claims", []).append(
                    [metric, [self._claim(each, metric, quotations) for each in kept]]
                )
        return summary

    def _flag(self, flag: Flag, quotations: _Quotations) -> list[object]:
        reason = flag.reason * (flag.reason != flag.kind.meaning)
        return [flag.start, flag.end, self.inspection.kinds.index(flag.kind), quotations.quote(flag.source), reason]

    def _claim(self, claim: Evidence, metric: str, quotations: _Quotations) -> list[object]:
        scored = self.evaluation.metrics.get(metric)
        is_of_references = scored is not None and Needs.DOCUMENTS not in scored.needs
        source = quotations.quote(claim.source) if is_of_references else quotations.point_to(claim.source)
        score = round(claim.score, 6) if math.isfinite(claim.score) else None
        return [claim.start, claim.end, score, source, "" if claim.findings else claim.reason]
