"""Porter's stemmer (1980) in two dialects: that of ROUGE-1.5.5, and that of NLTK, which rouge-score uses.

No library has the first. The second shares its steps, and NLTK takes over a second to import.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

WORD_LISTS = Path(__file__).with_name("word_lists")
LONGEST_UNSTEMMED = 3
"""Both the Perl and rouge-score leave a word of up to this many letters alone."""


class _Steps:
    """Steps that each replace a word's longest suffix among its rules, if the root's measure is high enough.

    The rules are filed by their last two letters, so most words pass each step with one look-up.
    """

    def __init__(self, *steps: tuple[str, int]) -> None:
        self._steps = [self._by_ending(rules, least_measure) for rules, least_measure in steps]
        self.endings = {ending for step in self._steps for ending in step}

    @staticmethod
    def _by_ending(rules: str, least_measure: int) -> dict[str, list[tuple[str, str, int]]]:
        pairs = [rule.partition(">")[::2] for rule in rules.split()]
        by_ending: dict[str, list[tuple[str, str, int]]] = {}
        for suffix, replacement in sorted(pairs, key=lambda pair: -len(pair[0])):
            by_ending.setdefault(suffix[-2:], []).append((suffix, replacement, least_measure))
        return by_ending

    def apply(self, word: str) -> str:
        for by_ending in self._steps:
            for suffix, replacement, least_measure in by_ending.get(word[-2:], ()):
                if word.endswith(suffix):
                    root = word.removesuffix(suffix)
                    word = root + replacement if _measure(root) >= least_measure else word
                    break
        return word


_DOUBLE_SUFFIXES = (
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble"
)
_LAST_SUFFIXES = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"
_STEP_3 = "icate>ic ative alize>al iciti>ic ical>ic ful ness", 1

# Porter's step 4 removes one suffix. The Perl makes three passes, so "agreement" becomes "agreem".
_PERL_STEPS = _Steps((f"{_DOUBLE_SUFFIXES} logi>log", 1), _STEP_3, (_LAST_SUFFIXES, 2), ("ment", 2))
_NLTK_STEPS = _Steps(("alli>al", 1), (f"{_DOUBLE_SUFFIXES} fulli>ful", 1), _STEP_3)
_NLTK_STEP_4 = _Steps((f"{_LAST_SUFFIXES} ment ent", 2))
_NLTK_IRREGULAR = {
    **{word: word for word in "sky news inning outing canning howe proceed exceed succeed".split()},
    **{f"{word}s": word for word in ("inning", "outing", "canning")},
    "skies": "sky",
    "dying": "die",
    "lying": "lie",
    "tying": "tie",
}

_SHAPES = bytes(ord("v" if letter in "aeiou" else "y" if letter == "y" else "c") for letter in map(chr, range(256)))


def stem(word: str) -> str:
    """A word's stem as ROUGE-1.5.5 takes it: short words are left alone."""
    return word if len(word) <= LONGEST_UNSTEMMED else base_form(word)


def base_form(word: str) -> str:
    """The Perl's stem of a word of any length. The base of one of WordNet's irregular forms is not stemmed further."""
    return irregular_forms().get(word) or _perl_porter(word)


def nltk_stem(word: str) -> str:
    """The stem that NLTK's `PorterStemmer` gives a word in lower case."""
    if len(word) < 3 or word in _NLTK_IRREGULAR:
        return _NLTK_IRREGULAR.get(word, word)
    word = word[:-1] if len(word) == 4 and word.endswith("ies") else _singular(word)
    if word.endswith("ied"):
        word = word[:-1] if len(word) == 4 else word[:-2]
    else:
        word = _without_ed_or_ing(word, _is_short_for_nltk, stay_double="lsz")
    if word.endswith("y") and len(word) > 2 and _shape(word[:-1]).endswith(b"c"):
        word = word[:-1] + "i"
    if word.endswith("logi") and _measure(word[:-3]):
        word = word[:-1]
    word = _NLTK_STEPS.apply(word)
    word = _without_ent_or_ion(word) if word.endswith("ion") else _NLTK_STEP_4.apply(word)
    return _without_e_or_l(word, _is_short_for_nltk)


def _perl_porter(word: str) -> str:
    """Each step is called only for a word that ends as it needs, since a first batch is mostly spent here."""
    if len(word) < 3:
        return word
    if word[-1] == "s":
        word = _singular(word)
    if word[-2:] in ("ed", "ng"):
        word = _without_ed_or_ing(word, _is_short, stay_double="lszy")
    if word[-1] == "y" and b"v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    if word[-2:] in _PERL_STEPS.endings:
        word = _PERL_STEPS.apply(word)
    if word[-3:] in ("ent", "ion"):
        word = _without_ent_or_ion(word)
    return _without_e_or_l(word, _is_short) if word[-1] in "el" else word


@cache
def irregular_forms() -> dict[str, str]:
    fields = (WORD_LISTS / "exceptions.txt").read_text("ascii").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


def _singular(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_ed_or_ing(word: str, is_short: Callable[[str], bool], stay_double: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if root == word or b"v" not in (shape := _shape(root)):
        return word
    if root.endswith(("at", "bl", "iz")):
        return root + "e"
    if root[-2:-1] == root[-1] and shape.endswith(b"c"):
        return root if root[-1] in stay_double else root[:-1]
    return root + "e" if is_short(root) else root


def _without_ent_or_ion(word: str) -> str:
    return word[:-3] if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1 else word


def _without_e_or_l(word: str, is_short: Callable[[str], bool]) -> str:
    if word.endswith("e"):
        measure = _measure(word[:-1])
        if measure > 1 or (measure and not is_short(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _shape(word: str) -> bytes:
    """Each letter as c or v. A y that follows a consonant is a vowel."""
    shape = word.encode("ascii", "replace").translate(_SHAPES)
    if "y" not in word:
        return shape
    # A run of them alternates, so it is settled in pairs.
    shape = shape.replace(b"cy", b"cv").replace(b"yy", b"cv")
    return shape.replace(b"y", b"c")


def _measure(word: str) -> int:
    return _shape(word).count(b"vc")


def _is_short(word: str) -> bool:
    shape = _shape(word)
    return shape.endswith(b"cvc") and shape.count(b"v") == 1 and word[-1] not in "wxy"


def _is_short_for_nltk(word: str) -> bool:
    return _is_short(word) or _shape(word) == b"vc"
