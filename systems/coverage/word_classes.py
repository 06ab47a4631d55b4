"""The classes of English words that the features, the reader and the repairs refer to."""

from collections.abc import Mapping

from tacbench.text.calendar import MONTHS, WEEKDAYS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def either(words: str) -> str:
    """Makes a pattern for any one of these whole words."""
    return rf"\b(?:{'|'.join(words.split())})\b"


PREPOSITIONS = (
    "about across after against along among around at before between by during for from in into near of off "
    "on over since through to under until with within without"
)
SAYING = "said says say reported reports announced added told noted stated confirmed explained"
AUXILIARIES = "is are was were has have had will would can could may might must should did does do"
IRREGULAR_PASTS = (
    "became began blew broke brought built came caught chose cut drew drove fell felt fled flew fought found "
    "gave got grew held hit kept knew led left lost made met paid put ran rose said sank saw sent set shook "
    "shot sold spent spoke spread stood struck swept threw told took tore went won wrote"
)
TITLES = word_set(
    "mr. mrs. ms. dr. sir sen. rep. gov. gen. lt. col. maj. capt. sgt. pfc. spc. pvt. adm. rev. prof. president "
    "minister premier chancellor secretary general senator governor mayor judge justice attorney chairman "
    "chairwoman director chief commissioner ambassador professor sheriff officer spokesman spokeswoman leader "
    "coach king queen prince princess pope bishop cardinal sheik executive prosecutor lawyer"
)
POINTING = word_set(
    "he she it they his her its their him them this these those such here there then since also too other others "
    "another both either neither same similar former latter instead later earlier again further more less else"
)

CLASSES: Mapping[str, str] = {
    "definite": "the",
    "indefinite": "a an",
    "preposition": PREPOSITIONS,
    "conjunction": "and or",
    "subordinator": "that which who when where while because if but as",
    "past auxiliary": "was were had been",
    "present auxiliary": "is are has have be being",
    "modal": "will would can could may might must should",
    "pronoun": "he she it they his her its their him them this these those",
    "personal": "i we you me us my our your",
    "clitic": "s t re ve ll d m",
    "saying": f"{SAYING} according spokesman spokeswoman statement official officials",
    "deictic": f"{' '.join(WEEKDAYS).lower()} today yesterday tomorrow tonight here now last next ago",
    "month": f"{' '.join(MONTHS).lower()} jan feb aug sept oct nov dec",
    "numeral": "one two three four five six seven eight nine ten dozen dozens hundreds thousands million billion",
    "quantity": "more than least most many some nearly percent",
    "harm": "killed killing kill kills dead death deaths died die injured injuring injuries wounded missing "
    "destroyed damage damaged victims people toll homeless evacuated",
    "law": "charged charges charge arrested accused pleaded guilty convicted sentenced trial indicted sentence "
    "prison murder investigation suspect suspects",
    "cause": "cause caused causes causing due risk threat threatened prevent protect reduce ban banned increase",
}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_quoted(before: str) -> bool:
    """Tells whether a quotation is still open after this text."""
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")
