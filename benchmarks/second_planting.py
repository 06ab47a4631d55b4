"""A second set of planted faults, written by another model that had seen neither the checks nor the first set.

A planter takes a `Plot` and returns the spoiled summary, or None where the summary has no place for the fault.
"""

import json
import re

import second_wordings as wordings

NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*")
CALENDAR = re.compile(r"day$|^(?:Jan|Febr)uary|^(?:March|April|May|June|July|August|October)|ember$")
NUMBER = re.compile(r"(?<![\w.,:-])\d+(?:,\d{3})*(?![\w:]|[.,]\d)")
NEGATED = re.compile(r"(?<=\w) (?:not|never)(?= (?!only))|(?<=\b(?:is|as|re|id|es|do|ad|ve|ld))n't")
AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|will|would|could|(?:has|have|had)(?= been| \w+ed\b))(?= (?!not|never|no ))"
)


def sentences(text):
    return re.split(r"(?<=[a-z0-9]{2}[.!?])\s+(?=[A-Z])", text.strip())


def pick(plot, choices):
    return plot.draw.choice(choices[plot.half :: 2])


def names(text):
    return [match for match in NAME.finditer(text) if not CALENDAR.search(match[0])]


def replace_one(plot, matches, new):
    matches = list(matches)
    if not matches:
        return None
    match = plot.draw.choice(matches)
    return plot.summary[: match.start()] + new(match[0]) + plot.summary[match.end() :]


def worded(templates):
    """In a template, @ is the summary, @first its first sentence, @rest the others and @name one of its names."""

    def planter(plot):
        first, *rest = sentences(plot.summary)
        name = next((match[0] for match in names(plot.summary)), "the incident")
        fillings = {"@first": first, "@rest": " ".join(rest), "@name": name, "@": plot.summary.strip()}
        return re.sub("@(?:first|rest|name)?", lambda slot: fillings[slot[0]], pick(plot, templates))

    return planter


def markup(plot):
    parts = sentences(plot.summary)
    shapes = [
        lambda: "\n".join(f"- {part}" for part in parts),
        lambda: "\n".join(f"{number}. {part}" for number, part in enumerate(parts, 1)),
        lambda: f"```json\n{json.dumps({'summary': plot.summary}, indent=2)}\n```",
        lambda: json.dumps({"summary": plot.summary}),
        lambda: replace_one(plot, names(plot.summary), "**{}**".format),
        lambda: replace_one(plot, names(plot.summary), "[{}](https://example.com/story)".format),
        lambda: "\n".join(f"• {part}" for part in parts),
        lambda: "\\n\\n".join(parts),
        lambda: repr(parts),
        lambda: replace_one(plot, names(plot.summary), "*{}*".format),
        *[lambda: worded(wordings.MARKUP)(plot)] * 10,
    ]
    return pick(plot, shapes)()


def slot(plot):
    if plot.draw.random() < 0.5:
        return worded(wordings.TEMPLATES)(plot)
    return replace_one(plot, names(plot.summary), lambda _: pick(plot, wordings.SLOTS))


def cut_off(plot):
    """A token limit falls anywhere: after a word, or inside one."""
    text = plot.summary[: int(len(plot.summary) * plot.draw.uniform(0.55, 0.97))]
    text = text.rsplit(" ", 1)[0] if plot.draw.random() < 0.7 else text
    return None if text.rstrip(' \n"').endswith(".") else text + plot.draw.choice(["", "", "", "..."])


def repetition(plot):
    text, parts = plot.summary.strip(), sentences(plot.summary)
    words = text.rstrip(".").split()
    place = plot.draw.randrange(5, len(words))
    shapes = [
        " ".join([text, *[parts[-1]] * 3]),
        " ".join([text, parts[0]]),
        " ".join(words + words[-4:] * 5) + ".",
        " ".join(words[:place] + [words[place]] * 5 + words[place:]) + ".",
        f"{text}\n\n{text}",
        " ".join([parts[0], *parts]),
        " ".join(words[:place] + words[place - 3 : place] * 3 + words[place:]) + ".",
        " ".join([text, *(f"{link}, {parts[-1]}" for link in ("Also", "Moreover"))]),
    ]
    return pick(plot, shapes)


def length(plot):
    words = len(plot.summary.split())
    copied = sentences(plot.article)
    shapes = [
        sentences(plot.summary)[0] if len(sentences(plot.summary)) > 3 else None,
        " ".join(plot.summary.split()[:12]).rstrip(",.") + ".",
        plot.article if len(plot.article.split()) > 3 * words else None,
        " ".join([plot.summary, *copied]) if len(plot.article.split()) > 2 * words else None,
    ]
    return pick(plot, shapes)


def wrong_number(plot):
    def other(written):
        value = int(written.replace(",", ""))
        if 1900 < value < 2030:
            return str(value + plot.draw.choice([-3, -2, -1, 1, 2]))
        value = plot.draw.choice([value + 1, value + 3, value * 2 + 1, value * 10 or 5, value + value // 2 + 2])
        return f"{value:,}" if "," in written else str(value)

    return replace_one(plot, NUMBER.finditer(plot.summary), other)


def sourced_names(plot):
    return [match for match in names(plot.summary) if match[0] in plot.article]


def outside_name(plot):
    def other(name):
        stranger = pick(plot, wordings.NAMES)
        return stranger if " " in name else stranger.split()[-1]

    return replace_one(plot, sourced_names(plot), other)


def swapped_name(plot):
    def other(name):
        rivals = sorted({match[0] for match in names(plot.article) if not set(match[0].split()) & set(name.split())})
        return plot.draw.choice(rivals or [name])

    return replace_one(plot, sourced_names(plot), other)


def invented_sentence(plot):
    parts = sentences(plot.summary)
    parts.insert(plot.draw.randint(1, len(parts)), worded(wordings.INVENTED)(plot))
    return " ".join(parts)


def flipped_negation(plot):
    removed = replace_one(plot, NEGATED.finditer(plot.summary), lambda _: "")
    return removed or replace_one(plot, AUXILIARY.finditer(plot.summary), "{} not".format)


FORM = {
    "empty": worded(wordings.EMPTY),
    "refusal": worded(wordings.REFUSALS),
    "talk before": worded(wordings.BEFORE),
    "talk after": worded(wordings.AFTER),
    "leaked reasoning": worded(wordings.REASONING),
    "markup": markup,
    "template slot": slot,
    "cut off": cut_off,
    "repetition": repetition,
    "another language": worded(wordings.FOREIGN),
    "length": length,
}
FACT = {
    "wrong number": wrong_number,
    "outside name": outside_name,
    "another of the article's names": swapped_name,
    "invented sentence": invented_sentence,
    "flipped negation": flipped_negation,
}
