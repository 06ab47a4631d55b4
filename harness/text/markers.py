"""The markers that models and data sets leave in a text, such as <t>, <pad> and -lrb-. None is a word."""

import re

# <unk> is not here: it stands for a word.
_TAG = re.compile(
    r"<(?:/?[stqn]|br ?/?|pad|[be]os|sep|cls|s_sep|end_of_turn|\|(?:endoftext|end_of_text|im_end|eot_id|end)\|)>",
    re.IGNORECASE | re.ASCII,
)
_BERT_TAG = re.compile(r"\[(?:CLS|SEP|PAD|X_SEP)\]")
BRACKET_NAMES = tuple("lrb rrb lsb rsb lcb rcb LRB RRB LSB RSB LCB RCB".split())
"""The Penn Treebank writes a bracket as one of these, between hyphens."""
_TREEBANK_BRACKET = re.compile(f"-(?:{'|'.join(BRACKET_NAMES)})-")

MARKER = rf"(?i:{_TAG.pattern})|{_BERT_TAG.pattern}|{_TREEBANK_BRACKET.pattern}"


def without_markers(text: str) -> str:
    """The text without its tags, and with a bracket for each bracket's name. No word moves."""
    return _TREEBANK_BRACKET.sub(_bracket, without_tags(text))


def without_tags(text: str) -> str:
    """The text with a line break for each tag, since each ends a sentence or a text. No word moves."""
    if "<" in text:
        text = _TAG.sub(_line_break, text)
    return _BERT_TAG.sub(_line_break, text) if "[" in text else text


def _line_break(tag: re.Match[str]) -> str:
    return "\n".ljust(len(tag[0]))


def _bracket(name: re.Match[str]) -> str:
    return "(    " if name[0][1] in "lL" else "    )"
