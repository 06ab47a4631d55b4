"""The terms that carry a text's content, in any script."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH, Language
from tacbench.claims.sources import Passage
from tacbench.claims.terms import Word, is_content, is_number, read_words, terms_of
from tacbench.text.words import has_unspaced_script, stop_words

_WORDS_PER_CONTENT_WORD = 1.7
_LONG_WORD = 7  # letters of a stem
_FUNCTION_WORDS, _RARE_WORD = 15, 1500  # ranks by frequency


class KeyTerms(NamedTuple):
    """A claim's terms, function words too, and the headings over it. `content` is without function words."""

    terms: Sequence[str]
    content: Sequence[str]
    context: tuple[str, ...] = ()

    @property
    def length(self) -> float:
        """Counts its words, but no fewer than prose would need, so that dropping "the" and "of" saves nothing."""
        return max(len(self.terms), _WORDS_PER_CONTENT_WORD * len(self.content))


def read_key_terms(text: str, language: Language, context: tuple[str, ...] = ()) -> KeyTerms:
    """Reads a claim. Without spaces a character says too little, so each two neighbours are one term."""
    terms = list(_paired(read_words(text, language))) if has_unspaced_script(text) else terms_of(text, language)
    return KeyTerms(terms, list(filter(is_content, terms)), context)


def key_terms_of(passage: Passage) -> KeyTerms:
    """Reads a passage as a claim is read, which is without its speaker's name."""
    if has_unspaced_script(passage.quoted):
        return read_key_terms(passage.text, passage.language)
    spoken = passage.terms[len(terms_of(passage.speaker, passage.language)) :] if passage.speaker else passage.terms
    return KeyTerms(spoken, list(filter(is_content, spoken)))


@lru_cache(maxsize=1 << 16)
def information(term: str, language: Language) -> float:
    """Estimates how much a term says, up to 1: by how rare it is, or else by its length, as rare words are long."""
    if is_number(term) or has_unspaced_script(term):
        return 1
    if language.is_english and (rank := _english_ranks().get(term)) is not None:
        return min(1, math.sqrt((_FUNCTION_WORDS + rank) / _RARE_WORD))
    return min(1, len(term) / _LONG_WORD)


@cache
def _english_ranks() -> dict[str, int]:
    """Ranks English terms by frequency in writing, with the stop words first, since "right" and "know" fill speech."""
    return english.common_words() | dict.fromkeys(map(ENGLISH.term_of, stop_words()), 0)


def _paired(words: Sequence[Word]) -> Iterator[str]:
    """Gives each pair of adjoining characters, and any other word or lone character as it is."""
    is_character = [is_content(word.term) and has_unspaced_script(word.term) for word in words]
    joins_next = [
        is_character[place] and is_character[place + 1] and word.end == following.start
        for place, (word, following) in enumerate(pairwise(words))
    ] + [False]
    for place, word in enumerate(words):
        if joins_next[place]:
            yield word.term + words[place + 1].term
        elif not joins_next[place - 1]:
            yield word.term
