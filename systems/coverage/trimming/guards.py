"""What no cut may do."""

from collections.abc import Sequence

from tacbench.systems.coverage.english import word_set
from tacbench.systems.coverage.grammar import SAYING_VERBS, open_clauses

ATTRIBUTING = SAYING_VERBS | word_set("according saying quoted citing")
_QUALIFIERS = word_set(
    "not no never neither nor none nothing without cannot alleged allegedly reportedly apparently possible possibly "
    "perhaps probably likely unless if whether except only suspected purported purportedly unconfirmed may might "
    "could claim claims claimed claiming deny denies denied denying"
)
_LIMITED = word_set("should must urged asked there both between legal illegal banned allowed first most all percent")


def is_qualified(words: Sequence[str]) -> bool:
    """Whether there is a negation or a hedge."""
    return not _QUALIFIERS.isdisjoint(words) or "n't" in "".join(words).replace("’", "'")


def is_expendable(cut: Sequence[int], words: Sequence[str], tags: str) -> bool:
    """No cut takes a negation, a hedge or part of a quotation."""
    splits_quotation = tags.count('"', 0, cut[0]) % 2 or tags.count('"', 0, cut[-1] + 1) % 2
    return not (splits_quotation or is_qualified([words[place] for place in cut]))


def is_plain(words: Sequence[str]) -> bool:
    """Whether a claim stays true with less detail, as a denial, a demand or a superlative does not."""
    has_superlative = any(word.endswith("est") for word in words)
    return _LIMITED.isdisjoint(words) and not has_superlative and not is_qualified(words)


def is_self_contained(tags: str) -> bool:
    """Whether a phrase has a verb for each clause that it opens, and none that belongs to the rest."""
    return open_clauses(tags, opened=0) == (0, 0)
