"""Text that is no part of a summary: a refusal, leaked reasoning, talk to the user, and junk."""

import re
from collections.abc import Iterator

from tacbench.claims.findings import Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault

_MOST_KNOWN = 3  # words of the sources, in a sentence of talk
_LONGEST_REFUSAL = 600  # characters
_FEWEST_UNRELATED = 6  # content words; "The inquiry is continuing." may fairly have none of the sources'
_UNRELATED = 10  # times as many words that the sources lack as words that they have
_LONGEST_TAIL = 30  # sentences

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
_PERSON = re.compile(r"\b(?:I(?=['’]\w| [a-z])|(?i:me|my|you|your|let['’]s|here['’]s|here is|here are))\b|(?<=[a-z])!$")
_ABOUT_THE_REPLY = re.compile(
    r"\b(?:summar\w+|recap|overview|rundown|digest|gist|takeaways|condens\w+|concise|brief|(?:main|key|these) points"
    r"|requested|instructions?|as follows|below|the (?:user|task|source)|(?:short|final) version|word (?:count|limit)"
    r"|thanks|please|happy to|glad to|okay|got it|understood|hmm)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"[^:\n]{1,100}?(?::| [-–—]|—)(?=\s)")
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
    if len(draft.text) > _LONGEST_REFUSAL or all(map(draft.original.has, declining)):
        return False
    known, novel = draft.count_content(0, len(draft.text))
    return known <= (novel / 2 + 1 if draft.shares_words else 1)


def _talk(draft: Draft) -> list[tuple[int, int]]:
    """Finds the outline's talk, and whatever at an edge is in the system's own voice and not about the sources."""
    spans = {(each.start, each.end) for each in draft.outline.talk}
    if (lead_in := _LEAD_IN.match(draft.text)) and lead_in[0].count(" ") > 1 and not draft.style.sections:
        spans.update([lead_in.span()] * _is_own_voice(draft, *lead_in.span()))
    for inwards in (draft.sentences, reversed(draft.sentences)):
        for start, end in inwards:
            if (start, end) not in spans and not _is_own_voice(draft, start, end):
                break
            spans.add((start, end))
    own = (span for span in spans if not draft.original.has(draft.text[slice(*span)]))
    return sorted(own, key=lambda span: (span[0], -span[1]))


def _is_own_voice(draft: Draft, start: int, end: int) -> bool:
    sentence = draft.text[start:end]
    if draft.style.speaks_to_reader or draft.style.is_json or _QUOTATION.search(sentence):
        return False
    about_reply = [word for word in _ABOUT_THE_REPLY.findall(sentence) if not draft.original.has(word)]
    if not (about_reply or _PERSON.search(sentence)):
        return False
    known, novel = draft.count_content(start, end)
    return known <= (max(1, min(novel, _MOST_KNOWN)) if draft.shares_words else 0)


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
