"""Tracing a summary's sentence back to the documents."""

from tacbench.model import Docset, Sentence
from tacbench.text.words import words

_LEAST_SHARE = 0.5  # of the sentence's words; with fewer, it was written and not extracted


def find_source(text: str, docset: Docset) -> Sentence | None:
    """The sentence that has most of the text's words and, among equals, the fewest others."""
    wanted = set(words(text))

    def likeness(sentence: Sentence) -> tuple[int, int]:
        present = set(words(sentence.text))
        return len(wanted & present), -len(present)

    best = max(docset.sentences, key=likeness)
    return best if likeness(best)[0] > _LEAST_SHARE * len(wanted) else None
