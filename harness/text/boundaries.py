"""Where the sentences of a summary end: at each line's end, and at a mark that ends one within a line.

The rules look only at the words beside a mark, so they are the same for a text alone and among a million others.
Each mark has its own pattern, since `re` finds one character many times faster than a choice of them.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from tacbench.text.calendar import MONTHS

CONTEXT = 10
"""How many characters on each side of a mark the rules can look at."""
MARKS_OF_OTHER_SCRIPTS = "。｡！？।॥؟۔።։။។"
RANKS = tuple("Adm Brig Capt Cmdr Col Cpl Gen Gov Lt Maj Pfc Pvt Rep Reps Sen Sens Sgt Spc Supt".split())
BEFORE_NUMBERS = (
    *"no nos nr vol vols p pp pg fig figs eq eqs eqn ch chap sec sect art para pt ref ver tab".split(),
    *"approx incl excl ca est ext tel apt ste rm op max min avg ed sept rs".split(),
    *(month[:3].lower() for month in MONTHS if len(month) > 4),
)
BEFORE_NAMES = (
    *RANKS,
    *"Mr Mrs Ms Messrs Mme Dr Prof Rev Hon Fr Pres Det Insp St Mt Ft v vs cf viz Inc Corp Ltd Bros incl excl".split(),
)
_WITHIN_SENTENCES = "inc corp co ltd bros dept govt jr sr etc al approx est ave lb lbs oz sq hr hrs bzw usw".split()
_OPENERS = "The A An It He She They We This That These There But However In His Her Their".split()

_LOWER = "[a-zß-öø-ÿα-ωа-яё]"
_CAPITAL = "[A-ZÀ-ÖØ-ÞΑ-ΩА-Я]"
_CLOSER = r"""["'”’»)\]*_]"""
_SPACE = r"[^\S\n]"


def _words(abbreviations: Iterable[str]) -> list[str]:
    """A pattern for those of each length, in either case, since a look-behind has one width."""
    return [rf"\b(?i:{'|'.join(alike)})" for _, alike in groupby(sorted(abbreviations, key=len), len)]


# A full stop ends nothing between one of the patterns on the left and that on the right. `rouge.splitting` skips
# these rules where none can apply, so it must allow for a new one.
_EXCEPTIONS = [
    (  # Dr. Lee, J. Smith, U.S. Navy; but "in the U.S. The"
        [*_words(BEFORE_NAMES), rf"(?<![\w'’°]){_CAPITAL}", r"\.[^\W\d]"],
        rf"{_SPACE}(?! ?(?:{'|'.join(_OPENERS)}) )",
    ),
    (_words(BEFORE_NUMBERS), r"  ?\d"),  # vol. 12
    (  # etc. and; Calif. on; george w. bush; well... no
        [
            *_words(_WITHIN_SENTENCES),
            *(rf"\b{_CAPITAL}\w{{{size}}}" for size in range(5)),
            r"(?<!\S)[a-z]",
            r"\.",
            r"\. ",
        ],
        rf"  ?(?:{_LOWER}|\()",
    ),
    ([r"^\d", r"^\d\d", r"^ \d", r"^  \d", r"^\*\*\d"], ""),  # an item's number
    ([""], rf"{_CLOSER}+  ?{_LOWER}| \."),  # "Stop." he said; . . .
]


def ends_sentence(text: str, place: int) -> bool:
    """Whether the mark at this place ends a sentence."""
    return _pattern(text[place]).match(text, place) is not None


def sentence_ends(text: str) -> list[int]:
    """The place just after each mark that ends a sentence, and after its closing quotes, in order."""
    return sorted(mark.end() for pattern in _patterns_for(text) for mark in pattern.finditer(text))


def _patterns_for(text: str) -> Iterator[re.Pattern[str]]:
    marks = ".?!" if text.isascii() else ".?!" + MARKS_OF_OTHER_SCRIPTS
    return (_pattern(mark) for mark in marks if mark in text)


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    """Matches the mark and its closing quotes, where it ends a sentence."""
    if mark in MARKS_OF_OTHER_SCRIPTS:
        return re.compile(f"{mark}[{MARKS_OF_OTHER_SCRIPTS}」』”’）]*")
    if mark != ".":
        return re.compile(rf"\{mark}(?:(?={_SPACE})|{_CLOSER}++(?={_SPACE}(?! ?{_LOWER})))")
    unless = "".join(_not_between(befores, after) for befores, after in _EXCEPTIONS)
    # Most sentences end in a word that is too long to be an abbreviation, or in a space, and need no other test.
    plainly = r"(?:(?<=[a-z]{7}\.)|(?<=\w \.))(?= [^.])"
    return re.compile(rf"\.(?={_CLOSER}*+{_SPACE})(?:{plainly}|{unless}){_CLOSER}*+", re.MULTILINE)


def _not_between(befores: Iterable[str], after: str) -> str:
    behind = "|".join(rf"(?<={before}\.)" for before in befores)
    return f"(?!(?={after})(?:{behind}))"
