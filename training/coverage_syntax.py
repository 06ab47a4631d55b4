"""What spaCy's parse teaches `coverage`'s reader: each word's tag and relation, and the spans that look optional."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from tacbench.systems.coverage.spans import split
from tacbench.systems.coverage.word_classes import SAYING, TITLES, word_set

SHORTEST, LONGEST = 4, 80  # words
FEWEST_KEPT = 6
OPTIONAL = word_set("appos relcl advcl acl prep parataxis npadvmod advmod conj amod agent")
REPORTING = word_set(f"{SAYING} found showed shows show warned estimated revealed indicated concluded")


class Lesson(NamedTuple):
    sentence: tuple
    tags: list
    relations: list
    spans: list


def lessons(texts):
    import spacy

    parser = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    tags, relations = (list(parser.get_pipe(name).labels) for name in ("tagger", "parser"))
    usable = [text for text in texts if SHORTEST <= len(split(text)) <= LONGEST]
    for parse in parser.pipe(text for text in usable if "".join(split(text)).startswith(text)):
        sentence = Parsed(parse)
        heads = sentence.heads()
        yield Lesson(
            sentence.words,
            [tags.index(token.tag_) for token in heads],
            [relations.index(token.dep_) for token in heads],
            sentence.optional_spans(),
        )


class Parsed:
    """A parse, over the reader's words, each of which may be several of spaCy's tokens."""

    def __init__(self, parse):
        self.parse, self.words = parse, split(parse.text)
        self.plain = [word.strip().lower() for word in self.words]
        self.stop = len(self.words) - 1
        ends = list(accumulate(map(len, self.words)))
        self.places = np.searchsorted(ends, [token.idx for token in parse], side="right").tolist()

    def heads(self):
        """For each word, its token that is nearest the root."""
        depths = Counter(token.i for token in self.parse for _ in token.ancestors)
        by_rank = sorted(self.parse, key=lambda token: (not token.is_punct, -depths[token.i]))
        best = {self.places[token.i]: token for token in by_rank}
        return [best.get(place, self.parse[-1]) for place in range(len(self.words))]

    def optional_spans(self):
        found = {span for token in self.parse for span in self._by_relation(token)}
        found.update(self._by_wording(), self._titles())
        return sorted((a, b) for a, b in found if a < b <= self.stop and len(self.words) - (b - a) >= FEWEST_KEPT)

    def _by_relation(self, token):
        head, (start, end) = self.places[token.head.i], self._extent(token)
        if start <= head < end:
            return
        under_root = token.head.dep_ == "ROOT"
        if token.dep_ in OPTIONAL and token.lower_ != "of":
            is_joined = token.dep_ == "conj" and self.plain[start - 1] in ("and", "but", "or")
            yield from self._with_commas(start - is_joined, min(end, self.stop))
            if is_joined and under_root:  # the first of two clauses or verbs can go too
                has_subject = any(child.dep_.startswith("nsubj") for child in token.children)
                yield 0 if has_subject else head, start
        elif token.dep_ == "mark" and token.lower_ == "that":
            yield start, end
        elif token.dep_ == "ccomp" and under_root and start > head and token.head.lower_ in REPORTING:
            yield 0, start + (self.plain[start] == "that")
        elif token.dep_ == "ccomp" and under_root and start < head and self.plain[end] == ",":
            yield end, self.stop

    def _extent(self, token):
        inside = [each.i for each in token.subtree if each == token or each.text not in (",", ".", ";", "--", ":")]
        return self.places[min(inside)], self.places[max(inside)] + 1

    def _with_commas(self, start, end):
        """Where a comma may belong to the phrase or to its neighbour, both ways."""
        closes = self.plain[end] == ","
        if start == 0:
            return [(0, end + closes)]
        if self.plain[start - 1] == ",":
            return [(start - 1, end), (start - 1, end + closes)]
        return [(start, end), (start, end + (closes and self.plain[end - 1].startswith(", ")))]

    def _by_wording(self):
        for place, word in enumerate(self.plain[1:-1], 1):
            following = self.plain[place + 1 :]
            is_relative = word in ("who", "which", "that") and following[0] in ("is", "was", "are", "were")
            if is_relative or (word == "in" and following[:2] == ["order", "to"]):
                yield place, place + 2
            elif word.startswith(", "):  # a year
                yield place, place + 1
            elif word == ";":
                yield from [(0, place + 1), (place, self.stop)]
            elif word in ("--", "-"):
                yield place, place + following.index(word) + 2 if word in following else self.stop
            elif word == "(" and ")" in following:
                yield place, place + following.index(")") + 2

    def _titles(self):
        for token in self.parse[:-1]:
            name = token.nbor()
            if token.lower_ in TITLES and token.dep_ == "compound" and name.tag_ == "NNP" and name.lower_ not in TITLES:
                start = token.i
                while start and self.parse[start - 1].tag_.startswith(("NN", "JJ")):
                    start -= 1
                yield self.places[start], self.places[name.i]
