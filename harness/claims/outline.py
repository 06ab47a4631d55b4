"""Reading a summary as claims. Its headings, labels, citations and talk to the user claim nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from tacbench.claims import english
from tacbench.claims.blocks import Block, Excerpt, format_of, read_blocks
from tacbench.text.sentences import is_closed, short_sentence_spans, unwrapped

_NUMBERS = r"\d{1,3}(?:[,;–-] ?\d{1,3})*"
_TIMESTAMP = r"\[\d\d?(?::\d\d){1,2}(?: ?[–-] ?[\d:]{4,8})?\]"
ASIDE = re.compile(
    rf"^{_TIMESTAMP} *(?:- )?|[^\S\n]?(?:{_TIMESTAMP}|\[\^?{_NUMBERS}\]|[(\[]{english.CITED}:? ?#?{_NUMBERS}[)\]]"
    r"|【[^】\n]{0,40}†[^】\n]{0,60}】|\[[ xX]\]|[(\[]?\b(?:https?://|www\.)[^\s)\]]*[^\s)\].,;][)\]]?)",
    re.MULTILINE,
)
"""A citation, a timestamp, a tick box or a web address, none of which says anything."""

_LABEL = re.compile(r"[^\W\d][^:：\n]{0,160}(?::(?=\s|$)|：)\s*")
_HAS_WORD = re.compile(r"[^\W_]")
_NUMERAL = re.compile(r"\d\d?\.")
_BULLET = re.compile(r"[-*•]\s+")  # of a list that was run together on one line
_SHORT_LABEL, _LONG_LABEL = 3, 6  # words: in any case, and in title case or before a list
_PARTICULAR = re.compile(r"\d|\s[A-ZÀ-ÖØ-ÞА-Я]")
_NUMBERED = re.compile(r"\D+ #?\d\d?[:：]\s*")  # Step 2:


class Claim(NamedTuple):
    """A sentence, list item, table row or JSON value. `context` has the headings, keys and label over it."""

    excerpt: Excerpt
    context: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """What it says, without markup or citations."""
        return self.excerpt.text

    @property
    def start(self) -> int:
        return self.excerpt.starts[0]

    @property
    def end(self) -> int:
        return self.excerpt.ends[-1]

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """Gives where `text[start:end]` is in the summary."""
        return self.excerpt.starts[start], self.excerpt.ends[end - 1]


@dataclass(frozen=True)
class Outline:
    """A summary's parts, in order. `headings` also has each label, such as the `Plan` of "Plan: rest"."""

    summary: str
    claims: list[Claim] = field(default_factory=list)
    headings: list[Claim] = field(default_factory=list)
    talk: list[Claim] = field(default_factory=list)

    @cached_property
    def format(self) -> str:
        """`json`, `markdown` or `prose`."""
        return format_of(self.summary)

    @cached_property
    def text(self) -> str:
        """The claims, one on each line."""
        return "\n".join(claim.text for claim in self.claims)

    @cached_property
    def records(self) -> list[range]:
        """The places of the claims, with the values of each inner JSON object together. Any other claim is alone."""
        is_json, bounds = "{" in self.summary and self.format == "json", [0]
        for place, (claim, following) in enumerate(pairwise(self.claims), 1):
            is_inner = is_json and len(claim.context) > 1 and claim.context[:-1] == following.context[:-1]
            if not is_inner or "}" in self.summary[claim.end : following.start]:
                bounds.append(place)
        return [range(*each) for each in pairwise([*bounds, len(self.claims)])]


@lru_cache(maxsize=512)  # each metric and check of a batch asks again
def read_outline(summary: str) -> Outline:
    """Reads a summary in prose, Markdown or JSON. The same sentences give the same claims in each."""
    outline = Outline(summary)
    blocks = [block for block in read_blocks(summary) if block.excerpt.text.strip()]
    for _, alike in groupby(blocks, lambda block: block.context):
        title: tuple[str, ...] = ()
        for block in alike:
            label: tuple[str, ...] = ()
            for part, role in _parts(block, is_last=block is blocks[-1]):
                piece = Claim(part if role == "claim" else part[: len(part.text.rstrip(" :："))], block.context)
                if english.is_talk(part.text):
                    outline.talk.append(Claim(part))
                elif role == "claim":
                    outline.claims.append(Claim(part, (*block.context, *title, *label)))
                else:
                    outline.headings.append(piece)
                    title, label = ((piece.text,), ()) if role == "title" else (title, (piece.text,))
    return outline


def _parts(block: Block, is_last: bool) -> Iterator[tuple[Excerpt, Literal["title", "label", "claim"]]]:
    """Splits a block into claims, the labels that open them, and the titles that stand alone."""
    excerpt = block.excerpt.without(ASIDE)
    excerpt = Excerpt(unwrapped(excerpt.text), excerpt.starts, excerpt.ends)
    if block.is_heading:
        if _HAS_WORD.search(excerpt.text):
            yield excerpt, "title"
        return
    spans = short_sentence_spans(excerpt.text)
    for start, end in spans:
        may_head = end < spans[-1][1] or not is_last
        while word := _HAS_WORD.search(excerpt.text, start, end):
            bullet = _BULLET.match(excerpt.text, start, word.start())
            start = bullet.end() if bullet else start
            if _NUMERAL.fullmatch(excerpt.text, start, end):
                break
            length = _label_length(excerpt.text[start:end], block.strong - start, may_head)
            if not length:
                yield excerpt[start:end], "claim"
                break
            named = len(excerpt.text[start : start + length].rstrip())
            yield excerpt[start : start + named], "label" if start + length < end else "title"
            start += length


def _label_length(sentence: str, strong: int, may_head: bool) -> int:
    """Counts the opening characters that only name what follows. `strong` of them are in bold."""
    if label := _LABEL.match(sentence):
        words, is_all = label[0].split(), label.end() == len(sentence)
        is_title = strong >= len(label[0].rstrip()) - 1 or all(word[0].isupper() for word in words if len(word) > 3)
        has_figure = any(map(str.isdigit, label[0])) and not _NUMBERED.fullmatch(label[0])
        is_short = len(words) <= (_LONG_LABEL if is_title or is_all else _SHORT_LABEL) and not has_figure
        if is_short or english.is_talk(label[0]) or (is_all and not _PARTICULAR.search(sentence)):
            return label.end()
    stands_out = strong >= len(sentence) or (sentence.isupper() and sentence.replace(" ", "").isalpha())
    is_heading = stands_out and may_head and not is_closed(sentence) and len(sentence.split()) <= _LONG_LABEL
    return len(sentence) if is_heading else 0
