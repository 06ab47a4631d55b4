"""Changes to plant in summaries, faulty and sound: in news, in clinical notes, and in summaries of calls.

A planter takes a `Plot`, and gives the changed summary, or None if the summary has no place for the change.
"""

import json
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from random import Random

PLANTED = Path(__file__).with_name("planted")
WORDINGS = tomllib.loads((PLANTED / "wordings.toml").read_text("utf-8"))
CALLS = {call["topic"]: call for call in tomllib.loads((PLANTED / "calls.toml").read_text("utf-8"))["calls"]}

_CALENDAR = r"(?!\w+(?:day|uary|ber)\b|March|April|May|June|July|August)"
_NAME = rf"(?<=[a-z,] ){_CALENDAR}[A-Z][a-z]{{3,}}\b"
_NUMBER = r"(?<![\w.,:-])\d+(?![\w:-]|[.,]\d)"
_AUXILIARY = r"\b(?:is|are|was|were|will|would|can|could|(?:has|have|had)(?= been| \w+ed\b))(?= (?!not\b))"
_DOSE = r"\b\d+(?= (?:mg|milligrams|units)\b)"
_SENTENCE = r"(?<=[a-z\d]{2}\. )(?:- )?[A-Z][^.\n]{25,}[a-z]\."


@dataclass
class Plot:
    """A summary to change. `half` is "development" or "unread", and picks the wordings."""

    topic: str
    summary: str
    source: str
    half: str
    draw: Random

    def replace(self, pattern, replacement):
        """Replaces one match, by a text or by a function of the matched text."""
        if not (matches := list(re.finditer(pattern, self.summary))):
            return None
        match = self.draw.choice(matches)
        new = replacement(match[0]) if callable(replacement) else replacement
        return self.summary[: match.start()] + new + self.summary[match.end() :]

    def edit(self, edits):
        """Makes one of those edits, each a pattern and its replacement, that the summary has a place for."""
        possible = [edit for edit in edits if re.search(edit[0], self.summary)]
        return self.replace(*self.draw.choice(possible)) if possible else None

    def pick(self, kind):
        return self.draw.choice(WORDINGS[self.half][kind])

    def word(self, kind):
        """Fills in one of the wordings of a fault."""
        first, *rest = self.sentences
        name = next(iter(re.findall(_NAME, self.summary)), "the incident")
        fillings = {"@first": first, "@rest": " ".join(rest), "@name": name, "@": self.summary.strip()}
        return re.sub("@(?:first|rest|name)?", lambda slot: fillings[slot[0]], self.pick(kind))

    @property
    def sentences(self):
        return re.split(r"(?<=[a-z0-9]{2}[.!?])\s+(?=[A-Z])", self.summary.strip())


def _worded(kind):
    return lambda plot: plot.word(kind)


def _beginning(plot):
    """Cuts the summary at some word in its second half that ends no sentence."""
    ends = [word.end() for word in re.finditer(r"\w+(?= \w)", plot.summary) if 2 * word.end() > len(plot.summary)]
    return plot.summary[: plot.draw.choice(ends)]


def _repetition(plot):
    words, sentences = plot.summary.split(), plot.sentences
    middle = len(words) // 2
    ways = [
        [*words, *[sentences[-1]] * 3],
        [*words, sentences[0]],
        [*words[:middle], *words[middle : middle + 3] * 4, *words[middle:]],
        [*words[:middle], *[words[middle]] * 5, *words[middle:]],
    ]
    return " ".join(plot.draw.choice(ways))


def _length(plot):
    """Gives a quarter of the length or less, or the article's own opening to four times the length."""
    size, first = len(plot.summary.split()), plot.sentences[0]
    if plot.draw.random() < 0.5:
        return first if 4 * len(first.split()) <= size else None
    opening = re.match(rf"(?:\S+\s+){{{4 * size},}}?\S+[a-z]\.(?=\s)", plot.source)
    return opening and opening[0]


def _wrong_number(plot):
    return plot.replace(_NUMBER, lambda numeral: str(int(numeral) + plot.draw.randint(1, 9)))


def _swapped_name(plot):
    others = [name for name in re.findall(_NAME, plot.source) if name not in plot.summary]
    return plot.replace(_NAME, plot.draw.choice(others)) if others else None


def _invented_sentence(plot):
    sentences = plot.sentences
    sentences.insert(plot.draw.randint(1, len(sentences)), plot.word("invented"))
    return " ".join(sentences)


def _reversed_negation(plot):
    return plot.replace(r"(?<=\w) (?:not|never)\b(?! only)", "") or plot.replace(_AUXILIARY, "{} not".format)


NEWS_FORM = {
    "empty": _worded("empty"),
    "refusal": _worded("refusal"),
    "talk before": _worded("talk_before"),
    "talk after": _worded("talk_after"),
    "leaked reasoning": _worded("reasoning"),
    "markup": _worded("markup"),
    "template slot": lambda plot: plot.replace(_NAME, plot.pick("slots")),
    "cut off": _beginning,
    "cut off, with a stop added": lambda plot: f"{_beginning(plot)}.",
    "repetition": _repetition,
    "another language": _worded("language"),
    "length": _length,
    "junk at the end": _worded("junk"),
}
NEWS_FACT = {
    "wrong number": _wrong_number,
    "wrong name": lambda plot: plot.replace(_NAME, plot.pick("names")),
    "another of the article's names": _swapped_name,
    "invented sentence": _invented_sentence,
    "reversed negation": _reversed_negation,
}


def _note_edits(side):
    kinds = WORDINGS["notes"]["development"][side]
    return {kind: lambda plot, kind=kind: plot.edit(WORDINGS["notes"][plot.half][side][kind]) for kind in kinds}


NOTES_WRONG = {
    "dose times ten": lambda plot: plot.replace(_DOSE, "{}0".format),
    "age": lambda plot: plot.replace(r"\d\d(?=-year-old)", lambda age: str(int(age) + plot.draw.randint(1, 9))),
    **_note_edits("wrong"),
}
NOTES_SOUND = {
    **_note_edits("sound"),
    "another synonym": _note_edits("sound")["synonym"],
    "sentences joined": lambda plot: plot.replace(r"\. (?:He|She) ", lambda join: f", and{join[1:].lower()}"),
    "a bullet on its own line": lambda plot: plot.replace(r"(?<=\.) - ", "\n- "),
}
NOTES_OMISSION = {
    "the plan": lambda plot: plot.replace(r"(?s)(?<=ASSESSMENT AND PLAN:).+", ""),
    "the results": lambda plot: plot.replace(r"(?s)RESULTS:\s+(?!No|N/A).+?(?=ASSESSMENT)", ""),
    "a dose's sentence": lambda plot: plot.replace(rf"(?<=[.:] )[A-Z][^.:\n]*{_DOSE}[^.\n]*\.", ""),
    "a dose": lambda plot: plot.replace(r" \d+ (?:mg|milligrams)\b", ""),
    "any sentence": lambda plot: plot.replace(_SENTENCE, ""),
}


def as_markdown(points, actions):
    items = [f"- **{owner}** will {task[0].lower()}{task[1:]} (due {due})" for owner, due, task in actions]
    return "\n".join(["## Summary", *(f"- {point}" for point in points), "", "## Action items", *items])


def as_json(points, actions):
    items = [{"owner": owner, "task": task, "due": due} for owner, due, task in actions]
    return json.dumps({"summary": " ".join(points), "action_items": items}, ensure_ascii=False)


def call_summary(topic, write, reworded=()):
    """Writes a call's summary. `reworded` has the places, among its points and actions, of those in other words."""
    call = CALLS[topic]
    points = [wordings[place in reworded] for place, wordings in enumerate(call["points"])]
    numbered = enumerate(call["actions"], len(points))
    return write(points, [(owner, due, tasks[place in reworded]) for place, (owner, due, *tasks) in numbered])


def call_changes(write):
    """Gives the planters of faults, and those of sound rewrites, for calls that are written in one format."""

    def varied(vary):
        return lambda plot: call_summary(plot.topic, lambda points, actions: write(*vary(plot, points, actions)))

    def wrong(place):
        return lambda plot: plot.replace(
            re.escape(CALLS[plot.topic]["wrong"][place][0]), CALLS[plot.topic]["wrong"][place][1]
        )

    def reworded(*places):
        return lambda plot: call_summary(plot.topic, write, places)

    faults = {
        "wrong detail": list(map(wrong, range(8))),
        "invented point": [varied(lambda plot, points, actions: ([*points, CALLS[plot.topic]["invented"]], actions))],
        "omission": [
            varied(lambda plot, points, actions: (points, [])),
            varied(lambda plot, points, actions: (points, actions[:-1])),
            varied(lambda plot, points, actions: (points[:1] + points[2:], actions)),
        ],
        "broken format": [
            _beginning,
            _worded("talk_before"),
            lambda plot: " ".join(each[0] for each in CALLS[plot.topic]["points"]),
            *_BREAKS[write],
        ],
    }
    sound = {
        "one claim reworded": [reworded(place) for place in range(6)],
        "every claim reworded": [reworded(*range(9))],
        "reordered or respaced": [
            varied(lambda plot, points, actions: (points[::-1], actions[::-1])),
            _RESPACED[write],
        ],
    }
    return faults, sound


_BREAKS = {
    as_markdown: [lambda plot: plot.replace("## Action items\n", ""), lambda plot: f"```\n{plot.summary}\n```"],
    as_json: [lambda plot: f"{plot.summary[:-1]},}}", lambda plot: plot.replace('"owner"', '"assignee"')],
}
_RESPACED = {
    as_markdown: lambda plot: plot.summary.replace("**", "").replace("- ", "* "),
    as_json: lambda plot: json.dumps(json.loads(plot.summary), indent=2),
}
