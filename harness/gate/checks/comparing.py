"""Which of a summary's faults are new beside another version of it, which is also a second witness to the facts."""

from collections.abc import Sequence

from tacbench.gate.checks.edits import edit_faults, is_edit, padding_faults
from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.finding import distinct
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.metrics.grounding.terms import NOT, read_terms, term_of
from tacbench.text.words import words

_CLOSE = 0.15  # the novelty up to which a sentence follows its sources word by word
_UNSUPPORTED, _ALIEN = 0.5, 0.85  # the shares of a sentence's content that nothing bears out


def gained_faults(old: Reading, had: Sequence[Fault], new: Reading, has: Sequence[Fault]) -> list[Fault]:
    """The new summary's faults that the old one lacked, with those that show only in the edit."""
    fresh = [fault for fault in has if not _was_there(fault, new, old, had)]
    if fresh and fresh[0].check is Check.EMPTY:
        return [fresh[0]._replace(reason="became empty")]
    if fresh and not is_edit(old, new):
        fresh = [fault._replace(is_doubtful=fault.is_doubtful or _may_be_paraphrase(fault, new)) for fault in fresh]
    sure = [fault for fault in fresh if not fault.is_doubtful]
    named = [*sure, *edit_faults(old, new)] or padding_faults(old, new)
    return distinct([*named, *(fault for fault in fresh if fault.is_doubtful)])


def _was_there(fault: Fault, new: Reading, old: Reading, had: Sequence[Fault]) -> bool:
    """Whether the old summary has the fault too or, for one of fact, says the same."""
    if not fault.check.is_fact:
        return any(each.reason == fault.reason and each.is_plain >= fault.is_plain for each in had)
    marked = new.passage(fault.start, fault.end)
    if fault.check is Check.NUMBER:
        return set(marked.words) <= set(old.words)
    if fault.check is Check.NAME:
        return set(marked.words) <= set(old.words) | new.background.vocabulary.ordinary_words(marked.words)
    alike = (words(old.text[each.start : each.end]) for each in had if each.check is fault.check)
    if any(2 * len(set(marked.words).intersection(each)) > len(set(marked.words)) for each in alike):
        return True
    if fault.check is Check.NEGATION:
        return _is_denied_too(marked, old)
    unheard = set(map(term_of, marked.novel)).difference(map(term_of, old.words))
    is_by_words = marked.novelty >= _UNSUPPORTED  # a model's doubt need not be about any word
    return is_by_words and len(unheard) < _UNSUPPORTED * (len(marked.known) + len(marked.novel))


def _is_denied_too(marked: Passage, old: Reading) -> bool:
    """Whether the old summary has the same negation, of the same word."""
    terms = read_terms(marked.text)
    sentences = (read_terms(sentence.text) for sentence in old.sentences)
    return NOT in terms and any(
        NOT in sentence[max(0, index - len(terms)) : index]
        for sentence in sentences
        for index, term in enumerate(sentence)
        if term == terms[-1]
    )


def _may_be_paraphrase(fault: Fault, new: Reading) -> bool:
    """A summary written afresh has words of its own, and puts "not" where its sources had "refused"."""
    if fault.check not in (Check.NEGATION, Check.SENTENCE):
        return False
    sentence = next((each for each in new.sentences if fault.start < each.end), new.sentences[-1])
    return sentence.novelty > _CLOSE if fault.check is Check.NEGATION else _UNSUPPORTED <= sentence.novelty < _ALIEN
