"""What in a text is not prose: Markdown, JSON, tags, stray symbols, and a template's slots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BLOCKS, EMPHASIS, LABEL, JSON, SLOT = "headings, lists or tables", "emphasis", "a label", "JSON", "a slot"

# A stretch takes the first name that fits it.
_SHAPES = [
    ("a code fence", r"```\w*|~~~"),
    (JSON, r"""\A\s*(?:\[\s*)?\{\s*["']\w[^"'\n]{0,60}["'] ?:|\A\s*\[\s*["']|\{\s*"\w+" ?:"""),
    ("a link", r"!?\[[^\[\]\n]{1,200}\]\([^()\s]{1,500}\)|\bhttps?://\S+"),
    (SLOT, r"""\$?\{{1,3}[^{}"'\n]{1,60}\}+|<<[^<>\n]{1,60}>>|<[A-Z][A-Z_ \d]{2,40}>"""),
    ("a tag", r"<[/|!?]?[^\W\d][^<>\n]{0,200}>|\[/\w+\]"),
    ("an escape code", r"\\[nt]|\\u[0-9a-f]{4}|&#?\w{2,8};|â€.?|Ã[\x80-\xbf]|\ufffd"),
    ("a citation mark", r"\[\^?\d[\d, -]{0,20}\]|【[^【】]{0,40}】"),
    (SLOT, r"\[[^\W\d][^\[\]\n]{1,60}\]|%(?:\(\w+\))?[sd]\b|\$[A-Za-z_]{3,}|\b_{3,}\b"),
    (SLOT, r"\b(?:X{3,}|TODO|TBD|FIXME|NaN|undefined|null|[A-Z]+(?:_[A-Z\d]+)+)\b"),
    (BLOCKS, r"^ {0,12}(?:#{1,6} |[-*+–>] |[•◦▪‣·]|\d\d?[.)] |[-=*_]{3,} *$|\|.*\| *$)"),
    (EMPHASIS, r"(?<![\w*])(?P<stars>\*{1,3}|_{1,2}|`)(?=[^\s*_`])[^\n`]{1,300}?(?<=[^\s*_])(?P=stars)(?![\w*`])"),
    ("a symbol", r"[#=~@]{2,}|[!?]{3,}|\.{5,}|(?<!\S)#[^\W\d]\w+|[\x00-\x08\u2600-\u27bf\U0001f000-\U0001faff]+"),
    (LABEL, r"^\(?[^\W\d][\w;]*(?: \w+){0,2}:(?=\s)"),
]
_ANY_SHAPE = re.compile("|".join(f"(?P<_{index}>{shape})" for index, (_, shape) in enumerate(_SHAPES)), re.MULTILINE)


class Stretch(NamedTuple):
    """A mark, by its name in words, at `text[start:end]`."""

    name: str
    start: int
    end: int


def marks_in(text: str) -> Iterator[Stretch]:
    for match in _ANY_SHAPE.finditer(text):
        yield Stretch(_SHAPES[int(str(match.lastgroup)[1:])][0], *match.span())
