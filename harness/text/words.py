"""The words that the summarizers compare."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from tacbench.rouge import stop_words

WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return WORD.findall(text.lower())


def content_stems(text: str) -> list[str]:
    """The Porter stems of the words that are not stop words."""
    stop, stem = stop_words(), _porter_stemmer()
    return [stem(word) for word in words(text) if word not in stop]


@cache
def _porter_stemmer() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return lru_cache(maxsize=1 << 18)(PorterStemmer().stem)
