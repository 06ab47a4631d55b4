"""Faults that show when a summary is a small edit of the accepted one.

A rewritten sentence has to be given the benefit of the doubt. One that differs by a single number, name or "not"
does not: the two cannot both be right, and the sources can say which is.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tacbench.gate.checks.endings import CUT_OFF, has_stop
from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.metrics.grounding.alignment import likeness
from tacbench.metrics.grounding.names import is_name
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.terms import NOT, Word, is_content, is_number, read_words

_MOST_EDITED = 4  # words that one sentence has and the other lacks
_FEWEST_KEPT = 3
_FEWEST_NOVEL = 2  # words, in an added sentence
_NOVELTY = 0.45


def edit_faults(old: Reading, new: Reading) -> Iterator[Fault]:
    """The faults of the new summary that the old one brings to light."""
    if not (old.words and new.words):
        return
    had, has = ({sentence.text for sentence in each.sentences} for each in (old, new))
    added = [sentence for sentence in new.sentences if sentence.text not in had]
    removed = [sentence for sentence in old.sentences if sentence.text not in has]
    if _is_cut_short(old, new):
        last = new.sentences[-1]
        yield Fault(Check.CUT_OFF, CUT_OFF, last.start + last.text.rfind(" ") + 1, last.end, is_plain=False)
    for sentence in added:
        if twin := next((each for each in removed if _are_twins(sentence, each)), None):
            yield from _changed_details(twin, sentence, new.background.sources)
        elif is_edit(old, new) and new.background.has_documents and _is_invented(sentence, removed):
            reason = "gained a sentence that its sources do not support"
            yield Fault(Check.SENTENCE, reason, sentence.start, sentence.end, is_plain=False)


def padding_faults(old: Reading, new: Reading) -> Iterator[Fault]:
    """Words put before or after the whole of the old summary, whatever they say, if the sources lack them."""
    kept = old.text.strip()
    start = new.text.find(kept)
    if start < 0 or not (old.words and has_stop(kept) and new.background.has_documents):
        return
    for padding in (new.passage(0, start), new.passage(start + len(kept), len(new.text))):
        if padding.words and len(padding.known) <= len(padding.novel) / 2:
            reason = "gained words that do not come from its sources"
            yield Fault(Check.JUNK, reason, padding.start, padding.end, is_plain=False)


def is_edit(old: Reading, new: Reading) -> bool:
    """Whether the new summary keeps at least half of the old one's sentences."""
    has = {sentence.text for sentence in new.sentences}
    return 2 * sum(sentence.text in has for sentence in old.sentences) >= len(old.sentences)


def _is_cut_short(old: Reading, new: Reading) -> bool:
    """Whether the new summary is the start of the old, up to a place where that had no pause."""
    kept, whole = " ".join(new.text.split()).rstrip(".…"), " ".join(old.text.split())
    if not (whole.startswith(kept) and has_stop(whole)):
        return False
    rest = whole[len(kept) :].lstrip()
    return rest[:1].isalnum() and not has_stop(kept)


def _are_twins(sentence: Passage, other: Passage) -> bool:
    if abs(len(sentence.words) - len(other.words)) > _MOST_EDITED:
        return False
    mine, theirs = set(sentence.words), set(other.words)
    return len(mine & theirs) >= _FEWEST_KEPT and max(len(mine - theirs), len(theirs - mine)) <= _MOST_EDITED


def _is_invented(sentence: Passage, removed: Sequence[Passage]) -> bool:
    """Words that the accepted summary had are not this change's doing."""
    novel = set(sentence.novel).difference(*(each.words for each in removed))
    return len(novel) >= _FEWEST_NOVEL and len(novel) >= _NOVELTY * (len(sentence.known) + len(sentence.novel))


def _changed_details(old: Passage, new: Passage, sources: Sources) -> Iterator[Fault]:
    was, now = read_words(old.text), read_words(new.text, new.start)
    old_terms, terms = [word.term for word in was], [word.term for word in now]
    matcher = SequenceMatcher(None, old_terms, terms, autojunk=False)
    for action, old_start, old_end, start, end in matcher.get_opcodes():
        if action == "equal":
            continue
        gone, come = was[old_start:old_end], now[start:end]
        check = _kind_of_edit(gone, come, sources)
        if check is Check.NEGATION and old_terms.count(NOT) != terms.count(NOT):
            if not _is_attested(terms, start, end, sources) or _is_attested(old_terms, old_start, old_end, sources):
                marked = come or now[max(0, start - 1) : start + 1]
                yield _fault(check, "reverses a claim of the accepted summary", marked, terms, sources)
        elif check in (Check.NUMBER, Check.NAME):
            fit = _fit(terms, range(start, end), sources)
            if fit < 0 or fit < _fit(old_terms, range(old_start, old_end), sources):
                yield _fault(check, f"changes a {check} to one that fits its sources less", come, terms, sources)


def _kind_of_edit(gone: Sequence[Word], come: Sequence[Word], sources: Sources) -> Check | None:
    old_content, content = ([word for word in each if is_content(word.term)] for each in (gone, come))
    if not old_content and not content:
        was_denied, is_denied = (any(word.term == NOT for word in each) for each in (gone, come))
        return Check.NEGATION if was_denied != is_denied else None
    if not old_content or not content:
        return None
    if all(is_number(word.term) for word in (*old_content, *content)):
        return Check.NUMBER
    first, other = old_content[0].term, content[0].term
    is_same_person = (first, other) in sources.bigrams or (other, first) in sources.bigrams
    return Check.NAME if all(map(is_name, (*old_content, *content))) and not is_same_person else None


def _is_attested(terms: Sequence[str], start: int, end: int, sources: Sources) -> bool:
    """Whether a source has these terms between the same neighbours."""
    phrase = list(terms[max(0, start - 1) : end + 1])
    uses = sources.occurrences(phrase[0])
    return any(sources.terms[place][index : index + len(phrase)] == phrase for place, index in uses)


def _fit(terms: Sequence[str], indexes: range, sources: Sources) -> int:
    """How like its best use in the sources the surroundings of the worst of these terms are; -1 if it has none."""

    def best(index: int) -> int:
        uses = sources.occurrences(terms[index])
        return max((likeness(terms, index, sources.terms[place], other) for place, other in uses), default=-1)

    return min(best(index) for index in indexes if is_content(terms[index]))


def _fault(check: Check, reason: str, marked: Sequence[Word], terms: Sequence[str], sources: Sources) -> Fault:
    content = set(filter(is_content, terms))
    shared = [len(content.intersection(each)) for each in sources.terms]
    source = sources.texts[shared.index(max(shared))] if any(shared) else ""
    return Fault(check, reason, marked[0].start, marked[-1].end, is_plain=False, source=source)
