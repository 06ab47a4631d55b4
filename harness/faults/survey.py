"""Every fault of form: in one summary, and in whole runs."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice

from tacbench.claims.findings import Finding
from tacbench.faults.chatter import chatter_faults
from tacbench.faults.draft import Draft, Original
from tacbench.faults.endings import ending_faults
from tacbench.faults.kinds import Fault
from tacbench.faults.markup import markup_faults
from tacbench.faults.repetition import repetition_faults
from tacbench.faults.structure import structure_faults
from tacbench.faults.style import Style, learn_style
from tacbench.faults.translation import language_faults
from tacbench.model import Corpus, Key, Run
from tacbench.workers.spreading import spread_each

Survey = Mapping[tuple[str, Key], list[Finding]]
"""By run and key. A summary that has no fault is left out."""

# Where two checks mark the same text, the earlier has the better name for it.
_CHECKS = [language_faults, chatter_faults, structure_faults, markup_faults, repetition_faults, ending_faults]
_MOST_FAULTS = 50  # from one check; more say nothing new


def form_faults(summary: str, original: Original, style: Style) -> list[Finding]:
    """Finds what each check does, though several may mark the same text."""
    if not any(map(str.isalnum, summary)):
        return [Finding(Fault.EMPTY, 0, len(summary))]
    draft = Draft(summary, original, style)
    return [fault for check in _CHECKS for fault in islice(check(draft), _MOST_FAULTS)]


def distinct(faults: Iterable[Finding]) -> list[Finding]:
    """Leaves out each fault that marks only text that an earlier one marks."""
    kept: list[Finding] = []
    for fault in faults:
        if not any(other.start <= fault.start < fault.end <= other.end for other in kept):
            kept.append(fault)
    return kept


def survey(corpus: Corpus, runs: Mapping[str, Run]) -> Survey:
    """Finds the faults of form in each summary, given the style of its own run."""
    styles = {name: learn_style(run.summaries.values()) for name, run in runs.items()}
    keys = [key for key in corpus.entries if any(key in run.summaries for run in runs.values())]

    def topic(key: Key) -> tuple[Original, dict[str, str]]:
        summaries = {name: run.summaries[key] for name, run in runs.items() if key in run.summaries}
        return Original.of(corpus, key), summaries

    found = spread_each(partial(_survey_topic, styles), map(topic, keys), len(keys), len(runs))
    return {(name, key): faults for key, of_key in zip(keys, found, strict=True) for name, faults in of_key if faults}


def _survey_topic(
    styles: Mapping[str, Style], topic: tuple[Original, Mapping[str, str]]
) -> list[tuple[str, list[Finding]]]:
    original, summaries = topic
    found = {name: distinct(form_faults(summary, original, styles[name])) for name, summary in summaries.items()}
    return [(name, sorted(faults, key=lambda fault: fault.start)) for name, faults in found.items()]
