"""The sentences, and trimmed versions of them, that the search chooses among."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, pairwise, repeat

from tacbench.numeric import Floats
from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.editor import Candidate, Draft, Editor
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.grammar import Tagged
from tacbench.systems.coverage.trimming import Cut
from tacbench.text.length import count_words
from tacbench.text.vectors import descending
from tacbench.text.words import WORD

SENTENCES = 50  # and one more for every four words of the limit above 100
VERSIONS = 5  # of each
_MOST_CANDIDATES = 2000
_SENTENCE_COST = 3  # words, so that fragments do not rank first
_PRICE_RANK = 15  # a word is worth keeping if it is worth as much as one of the sentence of this rank


def candidates(evidence: Evidence, editor: Editor, weights: Floats, word_limit: int) -> list[Candidate]:
    """The best versions of the densest sentences.

    Only where no sentence can stand alone, as in another language, are they all taken as they are.
    """
    density = evidence.bigram_usage.in_sentences @ weights / (evidence.tokens.lengths + _SENTENCE_COST)
    order = descending(density)
    wanted = min(SENTENCES + max(0, word_limit - 100) // 4, _MOST_CANDIDATES)
    weight_of = dict(zip(evidence.tokens.bigram_stems(evidence.bigrams), weights.tolist(), strict=True))
    price = float(density[order[:_PRICE_RANK][-1]])

    def profit(sentence: Tagged) -> float:
        stems = chain.from_iterable(map(_stems, sentence.words))
        worth: float = sum(map(weight_of.get, pairwise(stems), repeat(0)))
        return worth - price * "".join(sentence.words).count(" ")

    def best_versions(draft: Draft) -> list[Candidate]:
        versions = filter(None, (editor.version(draft, cut) for cut in _plans(draft, profit)))
        return list(islice(_of_new_lengths(versions, word_limit), min(VERSIONS, _MOST_CANDIDATES // wanted)))

    drafts = filter(None, map(editor.draft, order))
    found = list(chain.from_iterable(islice(filter(None, map(best_versions, drafts)), wanted)))
    return found or list(map(editor.as_written, order[:wanted]))


def _plans(draft: Draft, profit: Callable[[Tagged], float]) -> list[Cut]:
    """Ways to combine a draft's cuts, best first: all that pay, those but for one, and the cheapest few."""

    @cache
    def profit_after(cut: Cut) -> float:
        return profit(draft.sentence.without(cut))

    uncut = profit_after(Cut())
    ranked = sorted(draft.cuts, key=lambda cut: (uncut - profit_after(cut)) / len(cut))
    paying = [cut for cut in ranked if profit_after(cut) > uncut]
    but_for_one = [[other for other in paying if other != cut] if cut in paying else [cut, *paying] for cut in ranked]
    cheapest = [ranked[:count] for count in range(len(ranked) + 1)]
    plans = dict.fromkeys(map(_together, [*cheapest, *but_for_one]))
    return sorted(plans, key=profit_after, reverse=True)


def _together(offered: Sequence[Cut]) -> Cut:
    """The cuts in turn, but for any that takes only part of an earlier one."""
    made: list[Cut] = []
    for cut in offered:
        if all(cut.isdisjoint(other) or cut >= other for other in made):
            made.append(cut)
    return Cut().union(*made)


def _of_new_lengths(versions: Iterator[Candidate], word_limit: int) -> Iterator[Candidate]:
    seen = set()
    for version in versions:
        length = count_words(version.text)
        if length <= word_limit and length not in seen:
            seen.add(length)
            yield version


@lru_cache(maxsize=1 << 16)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(map(stem_of, WORD.findall(word)))
