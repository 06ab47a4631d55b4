"""Text that is no part of a summary: a refusal, leaked reasoning, talk to the user, and junk."""

import re
from collections.abc import Iterator

from tacbench.claims.findings import Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault

_FEWEST_UNRELATED = 6  # content words; "The inquiry is continuing." may fairly have none of the sources'
_LONGEST_TAIL = 30  # sentences
_UNRELATED = 6  # times as many words that the sources lack as words that they have

_DECLINING = re.compile(
    r"\b(?:sorry|apolog\w+|unable|I(?: \w+)? (?:can ?not|can['’]t|won['’]t|not|don['’]t|decline)|cannot be|error"
    r"|unavailable|not (?:allowed|permitted|available|possible)|no (?:summary|text|content)|try again|retry|blocked)\b",
    re.IGNORECASE,
)
_REASONING_TAG = re.compile(
    r"(?:<\|?|\[|◁)/?(?:\w+_)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis)(?:\|?>|\]|▷)",
    re.IGNORECASE,
)
_PLANNING = re.compile(r"\b(?:the user|I (?:should|need|must)|let me (?:think|re)|hmm|step \d)", re.IGNORECASE)
_PERSON = re.compile(r"\b(?:I(?=['’]\w| [a-z])|(?i:me|my|you|your|let['’]s|here['’]s|here is|here are))\b")
_OWN_VOICE = re.compile(rf"{_PERSON.pattern}|\b(?i:summar\w+|recap|the user)\b|[!?]$")
_QUOTATION = re.compile(r"""["“”]|(?<!\w)['‘]|\b(?:said|says|told)\b""")


def chatter_faults(draft: Draft) -> Iterator[Finding]:
    """Finds the refusal that a summary is, or else each stretch that does not belong in it."""
    if _is_refusal(draft):
        yield Finding(Fault.REFUSAL, 0, len(draft.text))
        return
    if tags := list(_REASONING_TAG.finditer(draft.text)):
        yield Finding(Fault.REASONING, 0 if "/" in tags[0][0] else tags[0].start(), tags[-1].end())
    for start, end in _talk(draft):
        yield Finding(Fault.REASONING if _PLANNING.search(draft.text, start, end) else Fault.TALK, start, end)
    yield from _junk(draft)


def _is_refusal(draft: Draft) -> bool:
    """Whether it declines, and takes next to nothing from its sources."""
    declining = (each[0] for each in _DECLINING.finditer(draft.text))
    if all(map(draft.original.has, declining)):
        return False
    known, novel = draft.count_content(0, len(draft.text))
    return known <= (novel / 2 + 1 if draft.shares_words else 1)


def _talk(draft: Draft) -> list[tuple[int, int]]:
    """Finds the outline's talk, and any sentence at an edge that is in the system's voice and not about the sources."""
    spans = {(each.start, each.end) for each in draft.outline.talk}
    labels = [(each.start, each.end) for each in draft.outline.headings if _PERSON.search(each.text)]
    sentences = sorted([*draft.sentences, *labels])
    for inwards in (sentences, reversed(sentences)):
        for start, end in inwards:
            if (start, end) not in spans and not _is_own_voice(draft, start, end):
                break
            spans.add((start, end))
    return sorted(span for span in spans if not draft.original.has(draft.text[slice(*span)]))


def _is_own_voice(draft: Draft, start: int, end: int) -> bool:
    sentence = draft.text[start:end]
    if draft.style.speaks_to_reader or not _OWN_VOICE.search(sentence) or _QUOTATION.search(sentence):
        return False
    known, novel = draft.count_content(start, end)
    return known <= (max(1, novel) if draft.shares_words else 0)


def _junk(draft: Draft) -> Iterator[Finding]:
    """Finds closing text that owes nothing to the sources, as when a system fails to stop or has the wrong topic."""
    if not draft.shares_words or draft.style.is_json:
        return
    tail = []
    for start, end in reversed(draft.sentences[-_LONGEST_TAIL:]):
        known, novel = draft.count_content(start, end)
        if 2 * known > novel:
            break
        tail.append((start, end))
    for start, _ in reversed(tail):
        known, novel = draft.count_content(start, tail[0][1])
        if novel >= max(_FEWEST_UNRELATED, _UNRELATED * known):
            yield Finding(Fault.JUNK, start, tail[0][1])
            return
