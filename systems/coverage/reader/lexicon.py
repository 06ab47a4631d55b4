"""What the reader knows of a word before it meets it: a vector from a public model. See NOTICE.txt."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats
from tacbench.text.words import WORD

LEXICON = Path(__file__).with_name("lexicon.npz")
_TYPED = str.maketrans("“”’‘—–£€", "\"\"''--$$")
_ENDING, _UNKNOWN = "##", "#"
_ENGLISH_SHARE, _SAMPLE = 0.6, 300


class Lexicon(NamedTuple):
    """Each word's, or ending's, row among the unit `vectors`."""

    rows: dict[str, int]
    vectors: Floats


@cache
def lexicon() -> Lexicon:
    with np.load(LEXICON, allow_pickle=False) as saved:
        words, vectors = saved["words"].tobytes().decode().split(), saved["vectors"].astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return Lexicon(dict(zip(words, range(len(words)), strict=True)), vectors)


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> tuple[int, bool]:
    """The row of a word's last part, and whether that is known. If not, the row is that of its longest ending."""
    rows, typed = lexicon().rows, word.lower().translate(_TYPED)
    part = (WORD.findall(typed) or [typed[:1]])[-1]
    if part in rows:
        return rows[part], True
    endings = (_ENDING + part[-length:] for length in range(min(len(part) - 1, 12), 0, -1))
    return rows[next(filter(rows.__contains__, endings), _UNKNOWN)], False


def is_english(words: Iterable[str]) -> bool:
    """Whether the lexicon has most of the longer words in lower case, among the first of them."""
    is_known = [look_up(word)[1] for word in islice(words, _SAMPLE) if len(word) > 3 and word.islower()]
    return sum(is_known) >= _ENGLISH_SHARE * len(is_known)
