"""The Perl's input formats. Files are bytes, and a line that does not fit its format is passed over."""

import re
from pathlib import Path

from tacbench.errors import InputError
from tacbench.files import read_bytes
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over

_SENTENCE = {
    "SPL": re.compile(rb"([^\n]+)"),
    "SEE": re.compile(rb'<a (?:size="\d+" )?name="\d+">\[\d+\]</a>\s+<a href="#\d+" id=\d+>([^<]+)'),
    "ISI": re.compile(rb'<S SNTNO="[0-9a-z,]+">([^<]+)</S>'),
}
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def read_sentences(path: str, input_format: str) -> bytes:
    """Reads a file's sentences, and returns them one to a line."""
    if not (pattern := _SENTENCE.get(input_format.upper())):
        raise InputError(f"{path}: the input format {input_format!r} is not SPL, SEE or ISI; SIMPLE needs -3 alone")
    text = read_bytes(Path(path))
    refuse_over(MAX_TEXT_CHARACTERS, len(text), "bytes in a summary", path)
    # An unclosed SEE sentence includes its line end, which counts as a byte.
    return b"\n".join(found[1].replace(b"\n", b" ") for found in map(pattern.match, _LINE.findall(text)) if found)
