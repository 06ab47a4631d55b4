"""What a reader should know about a summary whose ROUGE score is not what it seems."""

import re
from collections.abc import Sequence

from tacbench.rouge.settings import Settings
from tacbench.rouge.words import tokenize
from tacbench.text.words import has_unspaced_script, unicode_pattern

_NO_WORDS = "have no words; each scores 0 and stays in the mean"
_ONLY_STOP_WORDS = "have only stop words; each scores 0 and stays in the mean"

# Each pattern is tried only on a text that has its first character, which `in` finds at the speed of memory.
_REASONING = re.compile(r"</?(think|thinking|reasoning|thought)>", re.IGNORECASE)
_SUBWORDS = {
    "@@": re.compile(r"@@(?<=\w@@) \w"),
    "##": re.compile(r"##(?<=\w ##)[^\W_]"),
    "▁": re.compile(r"▁\w"),
    "Ġ": re.compile(r"Ġ(?<= Ġ)\w+ Ġ\w+ Ġ"),
}
_SPACED_INTO_WORDS = re.compile(r"[\u3040-\u30ff\u3400-\u9fff] [\u3040-\u30ff\u3400-\u9fff]")
_LETTER_PAST_ASCII = r"[[\p{L}\p{M}\p{Nd}]--\p{ASCII}--[\ufe00-\ufe0f]]"


def remarks(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> dict[int, str]:
    """For each item that deserves one, a phrase that completes "3 of 50 summaries ..."."""
    of_references = {text: _remark(text, settings.profile) for text in set().union(*references)}
    any_of_references = any(of_references.values())
    found = {}
    for item, summary in enumerate(summaries):
        if remark := _remark(summary, settings.profile):
            found[item] = f"have {remark}"
        elif emptiness := _emptiness(summary, settings):
            found[item] = emptiness
        elif any_of_references and (remark := max(map(of_references.__getitem__, references[item]), default="")):
            found[item] = f"have a reference with {remark}"
    return found


def _emptiness(summary: str, settings: Settings) -> str:
    # The opening nearly always settles it, which spares tokenizing every summary again.
    opening = summary[:2]
    if (opening.isalnum() and opening.isascii() and not settings.remove_stop_words) or tokenize(summary, settings):
        return ""
    return _ONLY_STOP_WORDS if tokenize(summary, Settings(profile=settings.profile)) else _NO_WORDS


def _remark(text: str, profile: str) -> str:
    """What the text has that misleads, if anything."""
    if "<" in text and (tag := _REASONING.search(text)):
        return f"a <{tag[1].lower()}> tag; the reasoning is scored as written, so remove it first"
    for marker, pattern in _SUBWORDS.items():
        if marker[0] in text and pattern.search(text):
            return f"subword pieces marked {marker}, each scored as a word; join them first"
    if text.isascii():
        return ""
    if profile != "default" and unicode_pattern(_LETTER_PAST_ASCII).search(text):
        return f"letters that are left out: the profile {profile} counts only ASCII, and default counts every script"
    if has_unspaced_script(text) and len(_SPACED_INTO_WORDS.findall(text)) * 8 > len(text):
        return "Chinese or Japanese that is spaced into words; CJK is scored by character all the same"
    return ""
