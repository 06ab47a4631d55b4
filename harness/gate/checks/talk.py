"""Sentences in which the system speaks for itself: to the user, to itself, or to refuse.

No wording is known in advance, so the signs are weighed together. Such a sentence owes little to the sources,
stands at an edge of the summary, and has the first or second person, or words for the task.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.metrics.grounding.terms import term_of, terms_of
from tacbench.text.words import words

_PLAIN, _SUSPECT = 5, 4  # points
_CODE = ("```", "{", "[")  # how markup opens, which has its own check
_TELLING = 6  # of the sources' words, in one sentence
_TERSE, _LONG = 5, 16  # words

_PERSON = re.compile(r"\b(?:I(?=['’]\w| [a-z])|me|[Mm]y|[Yy]ou|[Yy]ours?|[Ll]et['’]s|[Ll]et us|[Ww]e)\b")
_INTENT = re.compile(r"\bI(?:['’](?:ll|d)| (?:can|could|will|shall|should|must|need))\b")
_NUMBERED = re.compile(r"(?<=\w) [A-Z][a-z]+ I\b(?!['’][mdlv])")  # World War I
_GREETING = r"(?:Sure(?: thing)?|Certainly|Absolutely|Of course|Okay|OK|Alright|(?:Hello|Hi|Hey|Dear)(?: \w+)?),"
_LEAD_IN = re.compile(rf"{_GREETING}|\([^()]{{1,120}}\)(?= [A-Z])|\S+ [^:]{{1,120}}?(?::| [-–—]|—)(?=\s*[^\s\d/])")
_POINTING = re.compile(
    r"\b(?:here['’]s|here (?:is|are|it|they|you|goes)|below (?:is|are)|as follows|the above|that['’]s (?:it|all))\b",
    re.IGNORECASE,
)
_ORDER = re.compile(r"(?:Step \d|Let|Do not|Don['’]t|Need|Must|Keep|Focus|Click|Follow|Ask|Tell|Feel|Try|Just)\b")
_SUBJECT = re.compile(
    r"(?:The|An?|No|He|She|They|It|His|Her|Their|Both|Some|Many|All|There|This|These|(?!Thanks|Cheers)\w+s)\b"
)
_REPORTING = re.compile(
    r"(?:\w+, )?(?:The|This) (?:\w+ )?(?:article|text|passage|author|story|piece|report|document)\b"
)
_REASONING_TAG = re.compile(
    r"(?:<\|?|\[|◁)/?(?:\w+_)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis)(?:\|?>|\]|▷)",
    re.IGNORECASE,
)

# Words for a summary and the making of it, and words that may be those or may be the news.
_TASK = frozenset(
    """summary summarize summarise summarization recap synopsis overview gist digest rundown condense concise takeaways
    tldr rewrite rephrase paraphrase shorten bullet prompt user ai assistant disclaimer""".split()
)
_NEAR_TASK = frozenset(
    """article text passage document source content input output response answer request task instructions version
    draft brief short shorter longer length words count limit sentence paragraph piece key main points details facts
    information provided generate format tone note question essentials essence original clarification""".split()
)
_COURTESY = frozenset(
    """sure certainly absolutely okay ok alright hello hi hey dear thanks please sorry apologies apologize hesitate
    unfortunately hope hopefully happy glad help useful assist enjoy welcome regards cheers anything hmm""".split()
)
_SPEECH = frozenset("said says told added wrote".split())  # the first person is then someone else
_PLANNING = frozenset("user think thought hmm wait step plan draft should must instructions task check".split())


def talk_faults(reading: Reading) -> Iterator[Fault]:
    """Leaked reasoning, and talk before, within or after the summary."""
    if tags := list(_REASONING_TAG.finditer(reading.text)):
        start = 0 if "/" in tags[0][0] else tags[0].start()
        yield Fault(Check.REASONING, "leaks reasoning", start, tags[-1].end())
    passages = _passages(reading)
    points = _points_in_place(passages, reading)
    body = [passage for passage, each in zip(passages, points, strict=True) if each < _SUSPECT]
    for is_talk, run in groupby(zip(passages, points, strict=True), lambda pair: pair[1] >= _SUSPECT):
        if is_talk:
            talk, its_points = zip(*run, strict=True)
            check, reason = _kind(reading.passage(talk[0].start, talk[-1].end), body)
            is_plain = max(its_points) >= _PLAIN or len(talk) > 1
            yield Fault(check, reason, talk[0].start, talk[-1].end, is_plain)


def refusal_faults(reading: Reading) -> Iterator[Fault]:
    """A reply with no summary in it: once its talk is set aside, next to nothing comes from the sources."""
    sentences, background = _passages(reading), reading.background
    if any(len(sentence.known) >= _TELLING and sentence.novelty < 0.3 for sentence in sentences):
        return
    points = _points_in_place(sentences, reading)
    body = [sentence for sentence, each in zip(sentences, points, strict=True) if each < _SUSPECT]
    known = {word for sentence in body for word in sentence.known}
    novel = {word for sentence in body for word in sentence.novel}
    has_talk = len(body) < len(sentences)
    if has_talk and (not body or (background.has_documents and len(known) <= len(novel) / 3 + 1)):
        yield Fault(Check.REFUSAL, "is a refusal", 0, len(reading.text))
    elif background.has_documents and 3 * len(known) <= len(novel) + 1:
        yield Fault(Check.REFUSAL, "is not about its sources", 0, len(reading.text))


def _passages(reading: Reading) -> list[Passage]:
    """The sentences, parted after a lead-in such as "Here you go:", which comes first or after a few words."""
    sentences = reading.sentences
    for index, sentence in enumerate(sentences):
        if (lead_in := _LEAD_IN.match(sentence.text)) and lead_in.end() < len(sentence.text):
            middle = sentence.start + lead_in.end()
            parts = reading.passage(sentence.start, middle), reading.passage(middle, sentence.end)
            return [*sentences[:index], *parts, *sentences[index + 1 :]]
        if len(sentence.words) > _TERSE:
            break
    return sentences


def _points_in_place(passages: list[Passage], reading: Reading) -> list[int]:
    """Each passage's points, with one more at an edge, or where only talk lies between it and an edge."""
    points = [_points(passage, reading) for passage in passages]
    at_edge = set()
    for inwards in (range(len(points)), reversed(range(len(points)))):
        for index in inwards:
            at_edge.add(index)
            if points[index] + 1 < _SUSPECT:
                break
    return [each + (index in at_edge) for index, each in enumerate(points)]


def _points(passage: Passage, reading: Reading) -> int:
    voice = _voice(passage, reading)
    if not voice or passage.text.startswith(_CODE) or reading.is_copied(passage):
        return 0
    is_long = len(passage.words) > _LONG and voice < _SUSPECT  # so many words hold a sign or two by chance
    return voice + _strangeness(passage, reading) - is_long


def _voice(passage: Passage, reading: Reading) -> int:
    """The signs that the system is speaking. A word that the sources have too is a weaker one."""
    own = reading.unquoted[passage.start : passage.end].rstrip("*_) ")
    sources = reading.background.sources
    terms = set(map(term_of, passage.words if own == passage.text else words(own)))
    task = terms & terms_of(_TASK)
    is_reporting = bool(_REPORTING.match(own))  # "The article does not say ..." is a way to summarize
    near_task = set() if is_reporting else terms & terms_of(_NEAR_TASK)
    courtesy = terms & terms_of(_COURTESY)
    is_terse = len(passage.words) <= _TERSE
    is_aside = is_terse and reading.background.has_documents and not _is_statement(own, passage)
    personal = _NUMBERED.sub("", own) if _SPEECH.isdisjoint(passage.words) else ""
    signs = [
        2 * bool(_PERSON.search(personal)),
        bool(_INTENT.search(personal)),
        2 * bool(_POINTING.search(own)),
        max((1 if term in sources else 2 for term in task), default=0),
        min(2, sum(term not in sources for term in near_task)),
        min(2, sum(is_terse or term not in sources for term in courtesy)),
        is_aside,
        is_terse and bool(courtesy or task),
        is_aside and not passage.known,
        bool(courtesy) and bool(task or near_task),
        2 if own.endswith(("!", "?")) else own.endswith(":"),
        bool(_ORDER.match(own)),
    ]
    return sum(signs)


def _is_statement(own: str, passage: Passage) -> bool:
    """Whether a few words may be news, as "No one was hurt." is, and "Good morning." is not."""
    return not own.strip() or bool(_SUBJECT.match(own)) or any(map(passage.capitalizes, passage.words))


def _strangeness(passage: Passage, reading: Reading) -> int:
    """From -3, for a passage full of the sources' words, to 2 for one that has none. Talk may well cite a name."""
    usual = terms_of(_TASK) | terms_of(_NEAR_TASK) | terms_of(_COURTESY)
    known = sum(term_of(word) not in usual and not passage.capitalizes(word) for word in passage.known)
    if not reading.background.has_documents:
        return 1 if known == 0 else -min(3, known - 1)
    if known <= 1:
        return 2 - known
    return 0 if known <= max(3, len(passage.novel)) else -min(3, known // 2)


def _kind(passage: Passage, body: list[Passage]) -> tuple[Check, str]:
    is_planning = not terms_of(_PLANNING).isdisjoint(map(term_of, passage.words))
    if is_planning and {"you", "your"}.isdisjoint(passage.words):
        return Check.REASONING, "leaks reasoning"
    if not body or passage.end <= body[0].start:
        return Check.TALK, "opens with talk to the user"
    return Check.TALK, "ends with talk to the user" if passage.start >= body[-1].end else "has talk to the user"
