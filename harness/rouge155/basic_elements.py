"""Basic Elements in NIST's SIMPLE format: a `head|modifier|relation` on each line."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from tacbench.errors import InputError
from tacbench.files import read_bytes
from tacbench.text.stemming import base_form

_NIL = "nil"

MODES: Mapping[str, tuple[int, Callable[[str, str], bool]]] = {
    "H": (1, lambda modifier, relation: modifier == _NIL),
    "HM": (2, lambda modifier, relation: modifier != _NIL),
    "HMR": (3, lambda modifier, relation: relation != _NIL),
    "HM1": (2, lambda modifier, relation: True),
    "HMR1": (3, lambda modifier, relation: modifier != _NIL),
    "HMR2": (3, lambda modifier, relation: True),
}
"""For each mode, how many fields must match, and which elements count."""


def read_elements(path: str, input_format: str, mode: str, stems: bool) -> Iterator[tuple[str, ...]]:
    if input_format.upper() != "SIMPLE":
        raise InputError(f"{path}: -3 needs the input format SIMPLE, not {input_format!r}")
    width, counts = MODES[mode]
    text = read_bytes(Path(path)).lower().decode("latin-1")
    for number, line in enumerate(text.removesuffix("\n").split("\n") if text else (), 1):
        fields = line.rstrip("|").split("|")
        if len(fields) != 3:
            raise InputError(f"{path}, line {number}: expected head|modifier|relation, not {line[:60]!r}")
        head, modifier, relation = fields
        if stems:
            head, modifier = stem_phrase(head), stem_phrase(modifier)
        if counts(modifier, relation):
            yield (head, modifier, relation)[:width]


@lru_cache(maxsize=1 << 16)
def stem_phrase(phrase: str) -> str:
    """Stems a phrase's words. The Perl's length rule applies to the whole phrase, so short words are stemmed too."""
    if len(phrase) <= 3:
        return phrase
    words = [word.decode("latin-1") for word in phrase.encode("latin-1").split()]
    return " " * phrase.startswith(" ") + " ".join(map(base_form, words))
