"""What is not prose: Markdown, JSON, tags, stray symbols, and the slots of a template that nobody filled."""

import re
import unicodedata
from collections.abc import Iterator

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Reading
from tacbench.text.words import words

_LIST, _LABEL, _ENTITY = "has a list", "has a label", "has an HTML entity"
_FOLLOWING = 12  # characters

# In order: a stretch takes the first kind that fits it.
_SHAPES = [
    (Check.MARKUP, "has a code fence", r"```\w*|~~~"),
    (Check.MARKUP, "is JSON", r"""^[ \[]*\{\s{0,9}(?:["']\w[\w ]*["'] ?:|$)|^ *\[\s{0,9}["']|["']\s{0,9}[}\]]+$"""),
    (Check.MARKUP, "has a link", r"!?\[[^\[\]\n]{1,200}\]\([^()\s]{1,500}\)|\bhttps?://\S+"),
    (Check.SLOT, "has an unfilled slot", r"\$?\{+[^{}\n]{0,60}\}+|<<[^<>\n]{1,60}>>|<[A-Z][A-Z_ \d]{2,40}>"),
    (Check.MARKUP, "has a tag", r"<[/|!?]?[^\W\d][^<>\n]{0,200}>|\[/\w+\]"),
    (Check.MARKUP, "has an escape code", r"\\[nt]|\\u[0-9a-f]{4}"),
    (Check.MARKUP, _ENTITY, r"&#?\w{2,8};"),
    (Check.MARKUP, "has a citation mark", r"\[\^?\d[\d, -]{0,20}\]|【[^【】]{0,40}】"),
    (Check.SLOT, "has an unfilled slot", r"\[[^\[\]\n]{2,60}\]|%(?:\(\w+\))?[sd]\b|\$[A-Za-z_]{3,}|\b_{3,}\b"),
    (Check.SLOT, "has an unfilled slot", r"\b(?:X{3,}|TODO|TBD|FIXME|N/A|NaN|undefined|null|[A-Z]+(?:_[A-Z\d]+)+)\b"),
    (Check.MARKUP, "has words run together", r"\b[a-z]{4,}[A-Z][a-z]+"),
    (Check.MARKUP, "has a heading", r"^ {0,3}#{1,6} "),
    (Check.MARKUP, "has a rule or a table", r"^ *(?:[-=*_]{3,}|\|.*\|) *$"),
    (Check.MARKUP, _LIST, r"^[ \t]*(?:[-*+–] |[•◦▪‣·] ?|\d\d?[.)] )"),
    (Check.MARKUP, "has a block quote", r"^> "),
    (Check.MARKUP, "has emphasis", r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_`])[^\n`]{1,300}?(?<=[^\s*_])\1(?![\w*`])"),
    (Check.MARKUP, "has a stray symbol", r"[#*=~@+]{2,}(?<!C\+\+)|[!?]{3,}|\.{5,}"),
    (Check.MARKUP, "has a hashtag", r"(?<!\S)#[^\W\d]\w+"),
    (Check.MARKUP, _LABEL, r"^\(?[^\W\d][\w;]*(?: \w+){0,2}:(?=\s)"),
]
_PATTERNS = [(check, reason, re.compile(shape, re.MULTILINE)) for check, reason, shape in _SHAPES]
# Most summaries have none of the characters that any shape needs, which is quicker to see.
_MAY_HAVE_MARKUP = re.compile(
    r"[^\w \n.,'\"’“”;()$?!-]|_|[!?]{3}|\.{5}|^ *[-\d]|\$[A-Za-z]|[a-z][A-Z]|XXX|TODO|TBD|FIXME|undefined|null",
    re.MULTILINE,
)

_SYMBOL = re.compile(r"[^\w\s`.,;:!?'\"()/%&$+#@*=~°±×®™©£€¥¢§\u00ad\u2010-\u2015‘-‟…′″«»¿¡·-]+")
_MOJIBAKE = re.compile(r"â€.?|Ã[\x80-\xbf]")
_QUOTED_INSERT = re.compile(r"\[[^\[\]]*[a-z][^\[\]]*\]")


def markup_faults(reading: Reading) -> Iterator[Fault]:
    """Each stretch of markup that was not copied from the sources."""
    text, source = reading.text, reading.background
    if not _MAY_HAVE_MARKUP.search(text):
        return
    shaped = []
    for check, reason, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            shaped.append(match.span())
            if not _is_copied(match, source.text) and not _is_prose(match, reason, reading):
                yield Fault(check, reason, *match.span(), is_plain=_is_plain(match, reason))
    for match in (*_MOJIBAKE.finditer(text), *_SYMBOL.finditer(text)):
        is_in_shape = any(start <= match.start() < end for start, end in shaped)
        if not is_in_shape and any(_is_stray(each) and each not in source.text for each in match[0]):
            yield Fault(Check.MARKUP, "has a stray symbol", *match.span())


def _is_copied(match: re.Match[str], source: str) -> bool:
    """A mark with no letters, such as a bullet, counts as copied only with what follows it."""
    is_bare = not any(map(str.isalpha, match[0]))
    following = match.string[match.end() : match.end() + _FOLLOWING].partition("\n")[0]
    return (match[0] + following * is_bare).strip().casefold() in source.casefold()


def _is_prose(match: re.Match[str], reason: str, reading: Reading) -> bool:
    """Whether it only looks like markup: a headline's "Storm warning:", or an editor's insert in a quotation."""
    if reason == _LABEL:
        return bool(reading.passage(*match.span()).known) and len(words(match[0])) > 1
    before = reading.text[: match.start()]
    is_quoted = before.count('"') % 2 or before.count("“") > before.count("”")
    return bool(is_quoted and _QUOTED_INSERT.fullmatch(match[0]) and not before.lstrip().startswith(("{", "`")))


def _is_plain(match: re.Match[str], reason: str) -> bool:
    """A sound system lets an entity slip now and then, or goes on with a list after a sentence and a colon."""
    if reason not in (_LIST, _LABEL):
        return reason != _ENTITY
    return not re.search(r"(?:\S+ ){6}\S+:\n", match.string[: match.start()])


def _is_stray(character: str) -> bool:
    """Other scripts have their own stops, accents and currencies."""
    category = unicodedata.category(character)
    return character.isascii() or category in ("So", "Sm", "Cc", "Co", "Cs") or character in "âÃ•†"
