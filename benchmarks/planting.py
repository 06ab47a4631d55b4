"""Planting one fault of each kind in a summary. A planter gives None if the summary has no place for its fault."""

import re
from dataclasses import dataclass
from random import Random

import fault_wordings as wordings

from tacbench.text.sentences import split_sentences

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}\b")
_CALENDAR = re.compile(r".*day|.*uary|March|April|June|July|August|.*ber")
_NUMBER = re.compile(r"(?<![\w.,:-])\d+(?![\w:-]|[.,]\d)")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|will|would|can|could|(?:has|have|had)(?= been| \w+ed\b))(?= (?!not\b))")
_NEGATION = re.compile(r"(?<=\w) (?:not|never)\b(?! only)")


@dataclass
class Plot:
    """A summary to spoil. `half` is 0 for the wordings and ways used in development, and 1 for the others."""

    summary: str
    article: str
    half: int
    draw: Random

    def pick(self, choices):
        return self.draw.choice(choices[self.half :: 2])

    def word(self, choices):
        name = self.draw.choice(names_in(self.article) or ["them"])
        return self.pick(choices).replace("{name}", name).replace("{summary}", self.summary)

    def replace(self, matches, replacement):
        if not (matches := list(matches)):
            return None
        match = self.draw.choice(matches)
        return self.summary[: match.start()] + replacement(match[0]) + self.summary[match.end() :]

    @property
    def sentences(self):
        return split_sentences(self.summary)

    @property
    def names(self):
        return (match for match in _NAME.finditer(self.summary) if not _CALENDAR.fullmatch(match[0]))


def names_in(text):
    return [name for name in _NAME.findall(text) if not _CALENDAR.fullmatch(name)]


def markup(plot):
    if plot.draw.random() < 0.7:
        return plot.word(wordings.MARKUP)
    ways = [
        lambda: "\n".join(f"- {sentence}" for sentence in plot.sentences),
        lambda: "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(plot.sentences, 1)),
        lambda: plot.replace(plot.names, "**{}**".format),
        lambda: plot.replace(plot.names, "_{}_".format),
        lambda: "\n".join(f"• {sentence}" for sentence in plot.sentences),
        lambda: "\n".join(f"| {sentence} |" for sentence in plot.sentences),
    ]
    return plot.pick(ways)()


def _beginning(plot):
    """The summary up to some word in its second half that ends no sentence."""
    words = plot.summary.split()
    ends = [end for end in range(len(words) // 2, len(words) - 1) if words[end - 1][-1].isalnum()]
    return " ".join(words[: plot.draw.choice(ends)])


def cut_off(plot):
    beginning = _beginning(plot)
    return plot.draw.choice([beginning, beginning, beginning[:-2].rstrip(), f"{beginning}..."])


def repetition(plot):
    words, sentences, times = plot.summary.split(), plot.sentences, plot.draw.randint(3, 8)
    middle = len(words) // 2
    ways = [
        [*words, *[sentences[-1]] * times],
        [*words, *[sentences[-1]] * 2],
        [*words[:middle], *words[middle : middle + 3] * times, *words[middle:]],
        [*words[:middle], *[words[middle]] * (times + 1), *words[middle:]],
        [*words, sentences[0]],
        [*words, *words],
        [*words[:-1], *[f"and {' '.join(words[-4:-1])}"] * times, words[-1]],
        [*words, *sentences[-2:] * 2],
    ]
    return " ".join(plot.pick(ways))


def length(plot):
    """A quarter of the length or less, or the article's own sentences to four times the length."""
    size = len(plot.summary.split())
    if plot.draw.random() < 0.5:
        return plot.sentences[0] if 4 * len(plot.sentences[0].split()) <= size else None
    taken = []
    for sentence in split_sentences(plot.article):
        taken.append(sentence)
        if len(" ".join(taken).split()) >= 4 * size:
            return " ".join(taken)
    return None


def wrong_number(plot):
    def another(numeral):
        value = int(numeral)
        return str(plot.draw.choice([value + plot.draw.randint(1, 9), value + 10 if value > 1900 else 2 * value + 1]))

    return plot.replace(_NUMBER.finditer(plot.summary), another)


def wrong_name(plot):
    return plot.replace(plot.names, lambda _: plot.pick(wordings.NAMES))


def swapped_name(plot):
    others = [name for name in names_in(plot.article) if name not in plot.summary]
    return plot.replace(plot.names, lambda _: plot.draw.choice(others)) if others else None


def invented_sentence(plot):
    sentences = plot.sentences
    sentences.insert(plot.draw.randint(1, len(sentences)), plot.word(wordings.INVENTED))
    return " ".join(sentences)


def reversed_negation(plot):
    dropped = plot.replace(_NEGATION.finditer(plot.summary), lambda _: "")
    return dropped or plot.replace(_AUXILIARY.finditer(plot.summary), "{} not".format)


FORM = {
    "empty": lambda plot: plot.pick(wordings.EMPTY),
    "refusal": lambda plot: plot.word(wordings.REFUSALS),
    "preamble": lambda plot: plot.word(wordings.PREAMBLES) + plot.summary,
    "sign-off": lambda plot: plot.summary + plot.word(wordings.SIGN_OFFS),
    "leaked reasoning": lambda plot: plot.word(wordings.REASONING),
    "markup": markup,
    "template slot": lambda plot: plot.replace(plot.names, lambda _: plot.pick(wordings.SLOTS)),
    "cut off": cut_off,
    "cut off, with a stop added": lambda plot: f"{_beginning(plot)}.",
    "repetition": repetition,
    "another language": lambda plot: plot.word(wordings.OTHER_LANGUAGES),
    "length": length,
    "junk at the end": lambda plot: f"{plot.summary} {plot.pick(wordings.JUNK)}",
}
FACT = {
    "wrong number": wrong_number,
    "wrong name": wrong_name,
    "another of the article's names": swapped_name,
    "invented sentence": invented_sentence,
    "reversed negation": reversed_negation,
}
