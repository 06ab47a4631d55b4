"""Parsing Markdown and JSON into blocks of plain text, each of which knows where it was written."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

from tacbench.text.markers import without_markers

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_OPENS_AS_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*"[^"\n]*"\s*[,\]])')
# A string may lack its end, so that a reply which was cut short is still read.
_JSON_TOKEN = re.compile(r'"(?P<string>(?:[^"\\]|\\.)*+)"?(?P<colon>\s*:)?|(?P<number>-?\d[\d.eE+-]*)|[\[\]{}]', re.S)
_JSON_ESCAPE = re.compile(r'\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|\\u[\da-f]{4}|(?-i:\\["\\/bfnrt])', re.IGNORECASE)
_MAY_BE_MARKDOWN = re.compile(r"[*_`<&|#\[\\]|~~|^\s*(?:[-+>=]|\d+[.)])", re.MULTILINE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_PARAGRAPH = re.compile(r"\S[^\r\n]*(?:(?:\r\n?|\n)[^\S\r\n]*\S[^\r\n]*)*")
_LINK_TARGET = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")
_STRONG_OPENING = re.compile(r"(\*\*|__)(?:(?!\1).)+\1")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Text without its markup. Its character `n` was written from `starts[n]` to `ends[n]` in the original."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "Excerpt":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    @classmethod
    def joining(cls, parts: Sequence["Excerpt"]) -> "Excerpt":
        if len(parts) == 1:
            return parts[0]
        starts, ends = chain(*(part.starts for part in parts)), chain(*(part.ends for part in parts))
        return cls("".join(part.text for part in parts), list(starts), list(ends))

    def __getitem__(self, part: slice) -> "Excerpt":
        return Excerpt(self.text[part], self.starts[part], self.ends[part])

    def read_as(self, text: str) -> "Excerpt":
        """Puts other text in this one's place, as a character stands for its escape."""
        return Excerpt(text, [self.starts[0]] * len(text), [self.ends[-1]] * len(text))

    def without(self, pattern: re.Pattern[str]) -> "Excerpt":
        bounds = [0, *chain(*(found.span() for found in pattern.finditer(self.text))), len(self.text)]
        return Excerpt.joining([self[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)])


class Block(NamedTuple):
    """A paragraph, list item, table row or JSON value, under the headings and keys of its `context`.

    `strong` is how many of its first characters are in bold.
    """

    excerpt: Excerpt
    context: tuple[str, ...] = ()
    is_heading: bool = False
    strong: int = 0


def read_blocks(text: str) -> Iterator[Block]:
    """Parses a text of any format. Either format may hold the other, as a code fence holds JSON."""
    return _blocks(Excerpt.of(without_markers(text)), ())


def format_of(text: str) -> str:
    """Names a text's format: `json` if all of it parses as an object or array, `markdown` or `prose`."""
    with suppress(ValueError, RecursionError):
        if text.lstrip().startswith(("{", "[")) and json.loads(text) is not None:
            return "json"
    tokens = _parser().parse(text) if _MAY_BE_MARKDOWN.search(text) else []
    kinds = {each.type for token in tokens for each in token.children or [token]}
    plain = {"paragraph_open", "paragraph_close", "text", "text_special", "softbreak", "hardbreak", "html_inline"}
    return "prose" if kinds <= plain else "markdown"


def _blocks(excerpt: Excerpt, context: tuple[str, ...]) -> Iterator[Block]:
    if _OPENS_AS_JSON.match(excerpt.text):
        return _json_blocks(excerpt, context)
    if _MAY_BE_MARKDOWN.search(excerpt.text):
        return _markdown_blocks(excerpt, context)
    return (Block(excerpt[slice(*found.span())], context) for found in _PARAGRAPH.finditer(excerpt.text))


def _json_blocks(excerpt: Excerpt, context: tuple[str, ...]) -> Iterator[Block]:
    """The `json` module gives no places, so its tokens are walked here, and it decodes the strings."""
    keys = [""]
    for token in _JSON_TOKEN.finditer(excerpt.text):
        if token[0] in "{[":
            keys.append("")
        elif token[0] in "}]":
            keys = keys[:-1] or [""]
        elif token["colon"]:
            keys[-1] = _unescaped(excerpt[slice(*token.span("string"))]).text
        elif token["number"]:
            yield Block(excerpt[slice(*token.span())], (*context, *filter(None, keys)))
        else:
            yield from _blocks(_unescaped(excerpt[slice(*token.span("string"))]), (*context, *filter(None, keys)))


def _unescaped(string: Excerpt) -> Excerpt:
    parts, place = [], 0
    for escape in _JSON_ESCAPE.finditer(string.text):
        decoded = json.loads('"' + escape[0].replace("\\U", "\\u") + '"')
        parts += [string[place : escape.start()], string[slice(*escape.span())].read_as(decoded)]
        place = escape.end()
    return Excerpt.joining([*parts, string[place:]])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # In a summary, indented text is no code, and the text between tags is still said.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block", "text_join"])
    return parser.disable("reference")


def _markdown_blocks(excerpt: Excerpt, context: tuple[str, ...]) -> Iterator[Block]:
    line_starts = [0, *accumulate(map(len, _LINE.findall(excerpt.text)))]
    headings: dict[int, str] = {}
    header: tuple[str, ...] = ()
    for opening, inlines in _leaves(_parser().parse(excerpt.text)):
        first, last = opening.map or (0, 0)
        lines = excerpt[line_starts[first + (opening.type == "fence")] : line_starts[last]]
        above = (*context, *headings.values())
        cells = _cells(lines, inlines)
        if opening.type == "fence":
            yield from _blocks(lines[: lines.text.rfind(opening.markup) % (len(lines.text) + 1)], above)
        elif opening.type == "heading_open":
            level = int(opening.tag[1])
            headings = {each: text for each, text in headings.items() if each < level} | {level: cells[0].text}
            yield Block(cells[0], above, is_heading=True)
        elif opening.type == "thead_open":
            header = tuple(cell.text for cell in cells)
        elif opening.type == "tr_open":
            filled = [cell for cell in cells if cell.text]
            parts = [part for cell in filled for part in (cell, cell[-1:].read_as(_after_cell(cell.text)))]
            yield Block(Excerpt.joining(parts[:-1]), (*above, ", ".join(header)))
        else:
            strong = _STRONG_OPENING.match(inlines[0].content)
            yield Block(cells[0], above, strong=len(strong[0]) - 4 if strong else 0)


def _after_cell(text: str) -> str:
    return " " if text.endswith((".", "!", "?")) else "; "


def _leaves(tokens: Iterable["Token"]) -> list[tuple["Token", list["Token"]]]:
    """Pairs each paragraph, heading, fence, table head and table row with the inline tokens in it."""
    leaves: list[tuple[Token, list[Token]]] = []
    for token in tokens:
        is_head_row = token.type == "tr_open" and leaves[-1][0].type == "thead_open" and not leaves[-1][1]
        if token.type in ("paragraph_open", "heading_open", "fence", "thead_open", "tr_open") and not is_head_row:
            leaves.append((token, []))
        elif token.type == "inline":
            leaves[-1][1].append(token)
    return leaves


def _cells(lines: Excerpt, inlines: Sequence["Token"]) -> list[Excerpt]:
    """Finds the text of each inline token in its lines, since the parser gives no place within a line."""
    cells, place = [], 0
    for inline in inlines:
        if len(inlines) == 1:  # its first line ends as the block's does, and so is not taken for a numeral before it
            place = max(0, lines.text.rfind(inline.content.partition("\n")[0], 0, _LINE.match(lines.text).end()))  # type: ignore[union-attr]
        parts = []
        for token in inline.children or ():
            written, meant = _written_and_meant(token, lines.text, place)
            if written and (start := lines.text.find(written, place)) >= 0:
                place = start + len(written)
                parts.append(lines[start:place] if meant == written else lines[start:place].read_as(meant))
        cells.append(Excerpt.joining(parts))
    return cells


def _written_and_meant(token: "Token", text: str, place: int) -> tuple[str, str]:
    """Gives how an inline token stands in the text after `place`, and what a reader sees of it."""
    match token.type:
        case "text" | "code_inline":
            return token.content, token.content
        case "text_special":
            return token.markup, token.content
        case "softbreak" | "hardbreak":
            return "\n", "\n"
        case "html_inline":
            return token.content, ""
        case "link_close" | "image" if token.markup != "autolink" and (target := _LINK_TARGET.search(text, place)):
            return target[0], ""
    return token.markup, ""
