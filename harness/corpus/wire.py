"""Removing what a news agency adds to a story: datelines, notes to editors and sign-offs."""

import re
from collections.abc import Iterable

from tacbench.corpus.datelines import without_datelines
from tacbench.text.sentences import is_closed, split_sentences, unwrap

_NOTICE = re.compile(
    r"""\W*(?:editor'?s'?\ note|eds?\b\.?:|note\ to\ editors|attention\ editors|story\ filed\ by
           |for\ use\ by\ clients|story\ can\ end\ here|(?:begin|end)\ optional
           |optional\ (?:trim|add|material)|distributed\ by\ the|e-?mail:|on\ the\ (?:net|web):|https?://|www\.)
      |(?:\S+\ ){2,4}writes\ for\ the\b|\([^()]*\)$""",
    re.IGNORECASE | re.VERBOSE,
)
# Each opens with a plain word, which is found many times faster than alternatives are.
_SIGN_OFFS = [
    re.compile(r"can(?<=\bcan) be (?:reached|contacted) at\b"),
    re.compile(r"mail(?:(?<=\bemail)|(?<=\be-mail))(?: address is|:)"),
    re.compile(r"contributed(?<=\bcontributed) (?:reporting|to this (?:report|story|article))"),
]
_STAGE_DIRECTION = re.compile(r"\((?:BEGIN|END) [A-Z ]{1,30}\)")
_BULLET = re.compile(r"^(?:--+|[_*•]) ?(?=[A-Z\"])")
_TYPEWRITER = {"``": '"', "''": '"', "`": "'", " _ ": " -- ", "& amp;": "&"}
_SHORTEST_OPEN_SENTENCE = 15  # words; a shorter paragraph with no full stop is a subhead or a byline


def clean_story(paragraphs: Iterable[str]) -> list[list[str]]:
    """The sentences of a newswire story that are prose, by paragraph, in plain punctuation."""
    story: list[list[str]] = []
    for paragraph in unwrap(map(_retype, paragraphs)):
        paragraph = without_datelines(paragraph, opens_story=not any(story))
        if _is_prose(paragraph):
            sentences = split_sentences(_BULLET.sub("", paragraph))
            story.append([sentence for sentence in sentences if not _is_notice(sentence)])
    return story


def _is_notice(sentence: str) -> bool:
    lowered = sentence.lower()
    return bool(_NOTICE.match(sentence)) or any(sign_off.search(lowered) for sign_off in _SIGN_OFFS)


def _retype(paragraph: str) -> str:
    paragraph = " ".join(_STAGE_DIRECTION.sub("", paragraph).split())
    for typed, meant in _TYPEWRITER.items():
        paragraph = paragraph.replace(typed, meant)
    return paragraph


def _is_prose(paragraph: str) -> bool:
    words = paragraph.count(" ") + 1
    if paragraph.isupper() or not any(map(str.isalpha, paragraph)):
        return False
    return is_closed(paragraph) or words >= _SHORTEST_OPEN_SENTENCE
