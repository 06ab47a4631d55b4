"""The Perl's stemmer: WordNet's irregular forms, then a variant of Porter's that no NLTK mode matches."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

WORD_LISTS = Path(__file__).with_name("word_lists")


def _rules(text: str) -> dict[str, str]:
    """Suffixes and their replacements, longest first."""
    pairs = [rule.partition(">")[::2] for rule in text.split()]
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


_STEP_2 = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive "
    "biliti>ble logi>log"
)
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
# Porter's step 4 removes one suffix. The Perl makes three passes, so "agreement" becomes "agreem".
_STEP_4 = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"), _rules("ment")


def stem(word: str) -> str:
    return word if len(word) <= 3 else base_form(word)


def base_form(word: str) -> str:
    """The stem of a word of any length. An irregular form's base is not stemmed further."""
    return _irregular_forms().get(word) or porter(word)


@cache
def _irregular_forms() -> dict[str, str]:
    fields = (WORD_LISTS / "exceptions.txt").read_text("ascii").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


def porter(word: str) -> str:
    if len(word) < 3:
        return word
    word = _without_ed_or_ing(_singular(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for rules in _STEP_2, _STEP_3:
        word = _replace_suffix(word, rules, least_measure=1)
    for rules in _STEP_4:
        word = _replace_suffix(word, rules, least_measure=2)
    if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1:
        word = word[:-3]
    if word.endswith("e") and _measure(word[:-1]) > _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _singular(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_ed_or_ing(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if root == word or "v" not in _shape(root):
        return word
    if root.endswith(("at", "bl", "iz")):
        return root + "e"
    if root[-2:-1] == root[-1] and root[-1] not in "aeiouylsz":
        return root[:-1]
    return root + "e" if _is_short(root) else root


def _replace_suffix(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    """Only the longest suffix that matches is tried."""
    if not word.endswith(tuple(rules)):
        return word
    suffix = next(filter(word.endswith, rules))
    root = word.removesuffix(suffix)
    return root + rules[suffix] if _measure(root) >= least_measure else word


def _shape(word: str) -> str:
    """Each letter as c or v. A y that follows a consonant is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    shape = _shape(word)
    return shape.endswith("cvc") and shape.count("v") == 1 and word[-1] not in "wxy"
