"""Summaries that stop before their last sentence does, whether or not a full stop was put after it."""

import re
from collections.abc import Iterator

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.text.sentences import is_closed

CUT_OFF = "is cut off"

_OTHER_STOPS = ("।", "؟", "۔", "։", "።", "»", "」")
_TRAILING_OFF = ("...", "…", ",.", ":.")
_WRAPPING = "*_`}] \n"
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]) ")
_ENTITIES = re.compile(r"(?:\s*&#?\w+;)+$")

_DETERMINER = "(?:an?|the|its|their|our|your|my)"
_PREPOSITION = "(?:of|to|for|from|with|at|by|in|as|into|about|against|after)"
_AUXILIARY = "(?:is|are|was|were|has|have|had|will|would|could|been|being)"
# How no English sentence ends.
_BROKEN = re.compile(
    rf"""\b(?: {_DETERMINER} | and | or | but | nor | because | although | whereas | whose | which | than | including
        | despite | during | among | amid | via | unless | whether | if | such[ ]as | (?:due|according)[ ]to
        | (?:because|although|whereas|which|and[ ]that|(?:ed|ing|said)[ ]that)[ ]{_DETERMINER}[ ]\w+
        | (?:,|and|but|who|which)[ ](?:{_PREPOSITION}|{_AUXILIARY}|that|who|while|where)
        | (?<!&)\w+(?:tion|ment|ity|nce|ers|ies)[ ](?:of|from|between|that)
        | {_DETERMINER}[ ]\w+[ ](?:of|between)
        | (?:is|was|are|were|has|have|had)[ ](?:been|also|being)
    )\.$""",
    re.VERBOSE,
)
# How few do, as "They have been asked to." does.
_DANGLING = re.compile(rf" (?:{_PREPOSITION}|{_AUXILIARY}|that|between|who|also)\.$")
_STRANDING = frozenset("what who whom which where how whatever than as that to they he she it any".split())
_VERB_ENDINGS = ("ed", "ing", "en", "t", "self", "selves")
_FRAGMENT = re.compile(rf"(?:{_DETERMINER}|{_PREPOSITION}|however|additionally|meanwhile|despite)\b", re.IGNORECASE)


def ending_faults(reading: Reading) -> Iterator[Fault]:
    """A summary that ends with a whole sentence or headline of its documents was not cut."""
    text = reading.text.rstrip(_WRAPPING)
    if text.endswith(";"):
        text = _ENTITIES.sub("", text)
    last = next((each for each in reversed(reading.sentences) if each.start < len(text)), None)
    if last is None:
        return
    ending = text[last.start : last.end]
    span = last.start + ending.rfind(" ") + 1, last.start + len(ending)
    if not has_stop(ending):
        is_item = bool(_ITEM.match(text[: last.end].rpartition("\n")[2]))
        fault = Fault(Check.CUT_OFF, "has no final stop", *span, is_plain=not is_item)
    elif (is_broken := _is_broken(ending, last)) or _DANGLING.search(ending[-20:]):
        fault = Fault(Check.CUT_OFF, CUT_OFF, *span, is_plain=is_broken)
    else:
        return
    if not (
        reading.background.has_documents and any(each.endswith(ending) for each in reading.background.sources.texts)
    ):
        yield fault


def has_stop(text: str) -> bool:
    return is_closed(text[-16:].replace(" ", "").rstrip(_WRAPPING)) or text.endswith(_OTHER_STOPS)


def _is_broken(ending: str, last: Passage) -> bool:
    is_left_open = ending.count("(") > ending.count(")")
    is_fragment = len(last.words) <= 2 and bool(_FRAGMENT.match(ending))
    if ending.endswith(_TRAILING_OFF) or is_left_open or is_fragment or _BROKEN.search(ending[-50:]):
        return True
    return bool(_DANGLING.search(ending[-20:])) and not _may_be_stranded(last.words)


def _may_be_stranded(words: list[str]) -> bool:
    """Whether the last word may belong to a verb or an earlier word, as in "what they asked for"."""
    if len(words) < 2 or not re.fullmatch(_PREPOSITION, words[-1]):
        return True
    return words[-2].endswith(_VERB_ENDINGS) or not _STRANDING.isdisjoint(words[-7:-1])
