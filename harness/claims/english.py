"""All that is known of English words, beyond what `languages.toml` has for every language."""

import re
from functools import cache
from pathlib import Path

from tacbench.text.calendar import MONTHS, WEEKDAYS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words by which a summary speaks of its source, and reports what was said there. No source need have them.
REPORTING = _words(
    """summary summarize summarise article passage text document conversation dialogue transcript author narrator
    discuss describe mention highlight explain note state conclude emphasize report say tell"""
)

# Words that deny without "not", so that "failed to agree" may stand for "did not agree".
DENIALS = _words("without deny refuse fail decline reject lack unable unclear unknown unlikely impossible negative")

# After these, what follows is neither asserted nor denied.
SUPPOSING = _words(
    """if whether unless until few little hardly barely rarely instead rather except avoid prevent stop ban oppose
    against absent miss free doubt await pending"""
)

NOT_DENIED = _words("only just until doubt matter least i we he she they")  # "not only" and "no I did" deny nothing
CLAUSE_OPENERS = _words("but while whereas although though because who which when so however")
AFTER_A_SUBJECT = _words("s is was has had will would can did does and said says told")
CITED = r"(?i:source|doc|document|ref|line|turn)s?"  # as in "(Source 2)"
YES = _words("yes yeah yep yup sure")
OBLIGING = _words("sure problem worries why")  # a reply such as "no problem" or "why not" refuses nothing

# Before a number, these say that it is rounded, and whether the true one is below it (-1) or above (1).
HEDGES = {
    **dict.fromkeys(["about", "around", "approximately", "roughly", "some", "estimated", "close to"], (-1, 1)),
    **dict.fromkeys(["nearly", "almost", "under", "less than", "fewer than", "up to", "at most"], (-1,)),
    **dict.fromkeys(["over", "above", "more than", "at least", "upwards of"], (1,)),
}
BEFORE_UNITS = _words("business working calendar more full straight consecutive additional extra")
PAST_THE_HOUR = {"half past": 30, "quarter past": 15, "quarter to": -55}  # as a time is spoken: 245 for 2:45
SIGNS = {"minus": -1, "plus": 1}
SCALES = {
    "dozen": 12,
    "grand": 10**3,
    "lakh": 10**5,
    "lakhs": 10**5,
    "crore": 10**7,
    "crores": 10**7,
    "trillion": 10**12,
}
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}

TIMES = {"once": 1, "twice": 2}

# Words by which a source can give a number.
COUNTING_WORDS = {
    **TIMES,
    **dict.fromkeys(["single", "a", "an", "per"], 1),
    **dict.fromkeys(["both", "pair", "couple", "double", "twin", "duo"], 2),
    "trio": 3,
    "decade": 10,
    "dozen": 12,
    "noon": 12,
    "midnight": 12,
    "half": 50,
    "century": 100,
}

# Each unit's spellings, and its size in the first unit of its line.
UNITS = """
mg milligram: 1, mcg microgram μg ug: 0.001, g gram gramme: 1000, kg kilogram kilo: 1000000
ml milliliter millilitre cc: 1, l liter litre: 1000, gallon: 3785
iu unit
mmol
mm millimeter millimetre: 1, cm centimeter centimetre: 10, meter metre: 1000, km kilometer kilometre: 1000000
inch: 1, ft foot feet: 12, yard: 36, mile: 63360
minute min: 1, hour hr: 60, day: 1440, week wk: 10080
month: 1, year yr: 12, decade: 120
% percent pct: 1, bps: 0.01
usd $ dollar buck: 100, cent: 1
eur € euro
pound £ gbp lb
inr ₹ rupee rs
yen ¥ jpy yuan cny rmb 円 元
krw ₩
rub ₽ ruble rouble
chf franc
cad
aud
oz ounce
ton tonne
acre: 1, hectare: 2.471
mph: 1.609, kph: 1
celsius centigrade
fahrenheit
tsp teaspoon
tbsp tablespoon
kb kilobyte: 1, mb megabyte: 1000, gb gigabyte: 1000000, tb terabyte: 1000000000
kw kilowatt: 1, mw megawatt: 1000, gw gigawatt: 1000000
"""
CURRENCIES = _words("usd eur pound inr yen krw rub chf cad aud")

# Names and titles that no rule of spelling can relate. Each group counts as its first.
_SAME_NAMES = """america american americans usa unitedstates, britain british briton britons uk unitedkingdom,
france french, netherlands dutch, spain spanish, wales welsh, ireland irish, scotland scottish scots, england english,
switzerland swiss, denmark danish, greece greek, norway norwegian, philippines filipino, september sept, tuesday tues,
thursday thurs, republican gop, governor gov, senator sen, general gen, lieutenant lt, sergeant sgt, colonel col,
detective det, saint st, mount mt, doctor dr, mother mom mum, father dad, daily day, weekly week, monthly month"""
SAME_WORDS = {
    **{name: group.split()[0] for group in _SAME_NAMES.split(",") for name in group.split()},
    **{month[:3].lower(): month.lower() for month in MONTHS},
    **{day[:3].lower(): day.lower() for day in WEEKDAYS if day[:3] not in ("Wed", "Sat", "Sun")},
}

_TALK = re.compile(
    r"""^\W*(?:sure(?:\ thing)?|certainly|absolutely|of\ course|okay|ok|alright|hello|hi(?:\ there)?
              |thanks|thank\ you(?:\ for\ (?:asking|reading|your\ \w+))?|happy\ to\ help|enjoy)\W*$
      |\b(?:here['’]s|here\ (?:is|are)|below\ (?:is|are)|following\ is|i(?:['’]ll|\ can|\ will|\ have|['’]ve))\ .{0,60}
              \b(?:summar|recap|overview|rundown|points|takeaways|json|version)
      |^\W*(?:i\ )?hope\ (?:this|that|it|you)\b.{0,40}\b(?:help|useful|meets|what\ you)
      |^\W*(?:please\ |just\ )?(?:let\ me\ know|feel\ free\ to|would\ you\ like|is\ there\ anything\ else)
      |^\W*if\ you\b.{0,80}\b(?:let\ me\ know|feel\ free|just\ ask|i\ can)
      |^\W*(?:as\ an\ ai|i\ apologi[sz]e|i(?:['’]m|\ am)\ (?:sorry|happy\ to|an\ ai)|i['’]d\ be\ (?:happy|glad)\ to)\b
      |^\W*(?:word\ count\W+\d+(?:\ words)?|\d+\ words)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


_ASKING = re.compile(
    r"\b(?:(?:do|did|have|are|were) you|(?:was|is|are) there|how about|what about)\b"
    r"|^(?:(?!n['’]t\b|\b(?:not|never|without|den[iy]\w*)\b).)*\bany\b",
    re.IGNORECASE,
)


def is_asking(sentence: str) -> bool:
    """Tells a question in a transcript that has no question marks: "any fever", but not "I don't have any fever"."""
    return bool(_ASKING.search(sentence))


def is_talk(sentence: str) -> bool:
    """Tells whether a sentence speaks to the user about the reply. One that quotes someone does not."""
    return not sentence.startswith(('"', "“")) and bool(_TALK.search(sentence))


@cache
def common_words() -> dict[str, int]:
    """Ranks the terms of words that are usually written in lower case, the commonest first."""
    terms = _vocabulary()[1].split()
    return dict(zip(terms, range(len(terms)), strict=True))


@cache
def contrasts() -> list[list[list[str]]]:
    """Lists the sets of words that exclude one another, each as its sides."""
    lines = Path(__file__).with_name("opposites.txt").read_text("ascii").splitlines()
    return [[side.split() for side in line.split("|")] for line in lines if not line.startswith("#")]


@cache
def known_names() -> frozenset[str]:
    """Lists the words that are usually written with a capital."""
    return frozenset(_vocabulary()[2].split())


def _vocabulary() -> list[str]:
    return Path(__file__).with_name("vocabulary.txt").read_text("ascii").split("\n\n")
