"""What an entailment model is shown of the sources: little at first, and more if that leaves it in doubt."""

from collections.abc import Iterable, Iterator

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.models import Entailment

_WIDE_TOKENS = 256
_SPECIAL_TOKENS = 4


def narrow_premise(sentence: Alignment, model: Entailment) -> str:
    """The source sentences that cover the claim's words, wherever in the docset they are."""
    return _joined(sentence.evidence or [0], sentence, model, model.token_limit)


def wide_premise(sentence: Alignment, model: Entailment) -> str:
    """The same with the sentences around them, which say who "he" is and what a reply answers."""
    return _joined(_outwards(sentence), sentence, model, _WIDE_TOKENS)


def _outwards(sentence: Alignment) -> Iterator[int]:
    for distance in range(_WIDE_TOKENS):
        for place in sentence.evidence or [0]:
            yield from (place - distance, place + distance)


def _joined(places: Iterable[int], sentence: Alignment, model: Entailment, most_tokens: int) -> str:
    """As many of the first of these sentences as there is room for, and at least one, in the sources' order."""
    texts = sentence.sources.texts
    room = min(most_tokens, model.token_limit - _SPECIAL_TOKENS - model.count_tokens([sentence.text])[0])
    taken: list[int] = []
    for place in places:
        if place in taken or not 0 <= place < len(texts):
            continue
        room -= model.count_tokens([texts[place]])[0]
        if room < 0 and taken:
            break
        taken.append(place)
    return " ".join(texts[place] for place in sorted(taken))
