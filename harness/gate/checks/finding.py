"""Every fault that one summary shows by itself."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tacbench.gate.checks.endings import ending_faults, has_stop
from tacbench.gate.checks.facts import check_facts
from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.junk import junk_faults
from tacbench.gate.checks.language import language_faults
from tacbench.gate.checks.markup import markup_faults
from tacbench.gate.checks.reading import Reading
from tacbench.gate.checks.repetition import repetition_faults
from tacbench.gate.checks.talk import refusal_faults, talk_faults
from tacbench.text.length import count_words

# Where two checks mark the same text, the earlier has the better name for it.
_FORM = [language_faults, refusal_faults, talk_faults, markup_faults, repetition_faults, junk_faults, ending_faults]
_MOST_FAULTS = 100  # from one check; more say nothing new


def faults_of(reading: Reading) -> list[Fault]:
    """A summary's faults of form and of fact, in its order."""
    background = reading.background
    facts = check_facts(reading.text, background.sources).faults if background.has_documents else []
    return distinct(every_fault(reading, [fault for fault in facts if not fault.is_doubtful]))


def every_fault(reading: Reading, facts: Sequence[Fault]) -> list[Fault]:
    """What each check finds, though several may mark the same text."""
    if not reading.words:
        return [Fault(Check.EMPTY, "is empty", 0, len(reading.text))]
    form = [fault for check in _FORM for fault in islice(check(reading), _MOST_FAULTS)]
    faults = [*form, *facts]
    if count_words(reading.text) != reading.background.word_limit:
        return faults
    return [fault for fault in faults if not _is_from_cut(fault, reading)]


def _is_from_cut(fault: Fault, reading: Reading) -> bool:
    """A summary of exactly the word limit was cut on purpose, and may end in half a sentence or half a name."""
    last = reading.sentences[-1]
    is_at_end = fault.end >= last.end and fault.start >= last.start and not has_stop(last.text)
    return is_at_end and fault.check in (Check.CUT_OFF, Check.TALK, Check.REASONING, Check.NAME, Check.NUMBER)


def distinct(faults: Iterable[Fault]) -> list[Fault]:
    """The faults, in the summary's order, less each that lies within an earlier one that is at least as plain."""
    kept: list[Fault] = []
    for fault in faults:
        if not any(fault.lies_within(other) and other.is_plain >= fault.is_plain for other in kept):
            kept.append(fault)
    return sorted(kept, key=lambda fault: fault.start)
