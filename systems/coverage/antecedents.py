"""What a sentence takes for granted: "the study" needs a study before it, and "he" needs somebody."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tacbench.systems.coverage.english import TITLES, word_set
from tacbench.systems.coverage.grammar import Tagged, is_plural, open_clauses
from tacbench.systems.coverage.terms import main_term, terms_of

# Nouns that mean nothing until the text has said which one.
_EMPTY_NOUNS = word_set(
    "study report research survey finding findings discovery results company group agency organization department "
    "committee panel commission board plan project program proposal measure bill law deal agreement decision ruling "
    "move announcement statement warning document letter meeting hearing case incident issue problem officials "
    "official source researchers scientists authors team man woman boy girl men suspect suspects victim area site"
)
# Nouns of which a story has only one.
_UNIQUE_NOUNS = word_set(
    "world globe earth government police public military army air sea ocean ground environment economy weather "
    "toll number weekend morning afternoon evening night day week month year summer winter spring fall future past "
    "north south east west rest time way brain heart body penalty wild market media"
)
_SOURCES = word_set(
    "study survey report review statement official spokesman spokeswoman source studies officials sources researchers "
    "scientists doctors experts investigators"
)
_REPORTS = re.compile("sa(?:id|y)|f(?:ou|i)nd|show|suggest|conclude|warn|estimate|report|note|reveal|indicate|add")
_DEMONSTRATIVES = word_set("this that these those another both")
_CONTRASTS = word_set("other second third similar remaining same latter")
_SINGLES_OUT = re.compile(r"\w+est$|(?:first|last|next|only|most|worst|past|second|third)$")

_DEFINITE = re.compile(r"[TDh](?:[NU9GLZ]|(?<=[NU])C(?=N))*[N9](?![NU9])")
_SPECIFIED = re.compile(r"[FRhtvG]|PT?N*[U9]|,U|[(\"]")
_SUBJECT = re.compile(r"[TDNU9]*N")
_LONE_NAME = re.compile(
    r"""(?<![TUN,]) U (?![U(]|,[TDN])  # one word, with nothing around it that says who it is
      | (?<=T) U (?=N)                 # "the Reed case"
      | (?:^|(?<=,)) U{1,2} (?=L?V|')  # a subject or a speaker""",
    re.VERBOSE,
)

_SINGULAR, _PLURAL = word_set("he she him his her"), word_set("they them their")
_POINTING = _SINGULAR | _PLURAL | word_set("it its here such")
_SEQUELS = word_set("thereafter then later earlier afterward afterwards instead away meanwhile thus therefore")
_QUANTIFIERS = word_set("some many most all several few none each one two three four five six seven eight nine ten")
_STANDS_IN = re.compile(
    r" (?:do|does|did|done|doing) (?:so|the same) | this (?:city|town|country|state) | the two [.,]"
    r"| (?:days?|weeks?) later | similar (?!to )|friend of mine| us [.,]|until now "
    r"|^(?:far |even |much )?(?:more|less) (?!than)|(?<!but) also (?!known|called)"
)
# A short phrase between commas with no name or date in it, as "Thereafter," or ", on the other hand,".
_CONNECTIVE = re.compile(r"^(?:L+|[PA]T?N{1,2}),|^[^V]*,PT?N{1,2},")
_PERSON = re.compile(r"(?:er|or|ist|ent|ant|ian|man|boy|girl|child|official|victim|suspect)$")
_NAMED_SUBJECT = re.compile("(?:^|[^TUN])U+,?(?:9,)?L?[V']")


class Reference(NamedTuple):
    term: str
    is_name: bool = False


def references(sentence: Tagged) -> Iterator[Reference]:
    """The phrases that most plainly point back: lone names, definite subjects and speakers, and "that mill"."""
    words, tags = sentence.lowered, sentence.tags
    for found in _LONE_NAME.finditer(tags):
        name = words[found.end() - 1]
        if " " not in name and words[found.start()] not in TITLES:
            yield Reference(main_term(name), is_name=True)
    if (subject := _SUBJECT.match(tags)) and not _CONTRASTS.isdisjoint(words[: subject.end()]):
        yield Reference(main_term(words[subject.end() - 1]))
    for found in _DEFINITE.finditer(tags):
        start, end = found.span()
        term = main_term(words[end - 1])
        if _points_back(words, tags, start, end) and term not in chain(*map(terms_of, words[:start])):
            yield Reference(term)


def _points_back(words: Sequence[str], tags: str, start: int, end: int) -> bool:
    if words[end - 1] in _UNIQUE_NOUNS and words[start] != "that":
        return False
    if words[start] in _DEMONSTRATIVES:
        return tags[start] != "h" or _is_demonstrative_that(tags, start)
    is_subject = "V" not in tags[:start] and tags[start - 1] in ".,"
    is_speaker = tags[end:] == "V."
    if tags[start] != "T" or not (is_subject or is_speaker):
        return False
    return not (_explains_itself(words, tags, start, end) or _can_be_indefinite(words, tags, start, end))


def _explains_itself(words: Sequence[str], tags: str, start: int, end: int) -> bool:
    """As do "the Oslo mill", "the largest mill", "the mill of a weaver" and "the mill that burned"."""
    has_name = "U" in tags[start:end] and words[end - 1] not in _EMPTY_NOUNS
    is_specified = _SPECIFIED.match(tags, end) or words[end] in ("where", "between")
    return bool(has_name or is_specified or any(map(_SINGLES_OUT.match, words[start + 1 : end])))


def _is_demonstrative_that(tags: str, place: int) -> bool:
    return tags[place - 1] in "PFt" or (tags[place - 1] in "Vv" and "V" not in tags[place:])


def _can_be_indefinite(words: Sequence[str], tags: str, start: int, end: int) -> bool:
    """Whether it is a source of findings, as "the study" is, of which "a study" would be as true."""
    is_subject = tags[start : end + 1] == "TNV" and tags[start - 1] in '.,"'
    is_cited = tags[start : end + 1] in ("TN.", "TN,") and words[start - 2] == "according"
    return words[end - 1] in _SOURCES and (is_cited or (is_subject and _REPORTS.match(words[end]) is not None))


def introducing(sentence: Tagged, known: Container[str]) -> Tagged:
    """With "a study" for "the study", and "officials" for "the officials", unless the term is known."""
    for found in reversed(list(re.finditer("TN", sentence.tags))):
        words, (start, end) = sentence.lowered, found.span()
        if _can_be_indefinite(words, sentence.tags, start, end) and main_term(words[start + 1]) not in known:
            noun = sentence.words[start + 1].lstrip()
            article = [] if is_plural(noun) else ["an" if noun[0] in "aeiou" else "a"]
            sentence = sentence.replacing(start, end, [*article, noun], "N")
    return sentence


def has_loose_word(sentence: Tagged) -> bool:
    """Whether a pronoun, a "here" or a "then" has nothing in the sentence that it could mean."""
    words, tags = sentence.lowered, sentence.tags
    follows_on = _CONNECTIVE.search(tags) or not _SEQUELS.isdisjoint(words[: tags.find("V") + 2])
    counts_others = words[0] in _QUANTIFIERS and tags[1] in "VL"  # "Some were sold."
    if follows_on or counts_others or _STANDS_IN.search(" ".join(words)):
        return True
    pointing = [place for place, word in enumerate(words) if word in _POINTING]
    return any(tags.count('"', 0, place) % 2 == 0 and not _is_explained(words, tags, place) for place in pointing)


def _may_be_person(word: str, tag: str) -> bool:
    return word in TITLES or (tag == "U" and " " in word) or (tag == "N" and bool(_PERSON.search(word)))


def _is_explained(words: Sequence[str], tags: str, place: int) -> bool:
    word, before = words[place], tags[:place]
    if tags[place - 1 : place + 1] == ",p" and open_clauses(before)[0]:  # it is the sentence's own subject
        return False
    nouns = [words[at] for at in range(place) if tags[at] in "NU9"]
    if word in _SINGULAR:
        has_name = _NAMED_SUBJECT.search(before) and not is_plural(words[0])
        return bool(has_name) or any(map(_may_be_person, words[:place], before))
    if word in _PLURAL:
        return "C" in before or any(map(is_plural, nouns))
    return bool(nouns) if word in ("it", "its") else word == "such" and words[place + 1] == "as"
