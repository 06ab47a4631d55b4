"""Why a summary scores less: the references' words that it no longer has."""

from collections import Counter
from collections.abc import Sequence

from tacbench.metrics.metric import Overlap


def lost_phrases(old: str, new: str, references: Sequence[str], overlap: Overlap) -> list[str]:
    """What only the old summary shares with the references, as it spelled it, the most widely shared first."""
    shared = Counter(run for text in references for run in _runs(text, overlap))
    kept, had = _runs(new, overlap), _runs(old, overlap)
    lost = [run for run in had if shared[run] and run not in kept]
    return list(dict.fromkeys(had[run] for run in sorted(lost, key=shared.__getitem__, reverse=True)))


def _runs(text: str, overlap: Overlap) -> dict[tuple[str, ...], str]:
    """Each run of tokens, and the words that it came from."""
    pairs = [(token, word.strip(".,;:!?\"'()")) for word in text.split() for token in overlap.tokens(word)]
    runs = {}
    for start in range(len(pairs) - overlap.length + 1):
        tokens, words = zip(*pairs[start : start + overlap.length], strict=True)
        runs[tokens] = " ".join(dict.fromkeys(words))
    return runs
