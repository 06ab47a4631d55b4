"""How often the gate's defaults catch a planted fault, and how often they fail a sound change.

The gate was developed on every other topic, with its own wordings of each change. The other half is shown apart.
Name any of news, notes, calls and sampling to measure only those, and `development` to leave the other half unread.
"""

import sys
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, partial
from random import Random

import numpy as np
import planting
from common import print_table

from tacbench.corpus.documents import plain_document
from tacbench.faults.kinds import Fault
from tacbench.gate.checking import ALWAYS_SCORED
from tacbench.gate.comparing import compare_runs, score_once
from tacbench.gate.judging import judge
from tacbench.gate.thresholds import Thresholds
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Entry, Key
from training.data import judged_rows

GPT_4, GPT_35, MISTRAL = "gpt-4-0613", "gpt-3.5-turbo-0613", "mistral-7B-instruct"
HALVES = ["development"] if "development" in sys.argv else ["development", "unread"]
DEALS, FAULTS_OF_FACT = 300, 15
SCORER, DEFAULTS = Scorer.of(ALWAYS_SCORED), Thresholds()


class HeldCorpus(Corpus):
    """Keeps its docsets, so that the metrics read each once for all the trials."""

    @cached_property
    def _held(self):
        return {docset.topic: docset for docset in super().docsets()}

    def docsets(self, topics=None):
        return map(self._held.get, self.topics if topics is None else topics)


@cache
def judged(name):
    """Reads a set's sources, and its summaries by run."""
    rows = sorted(judged_rows(name), key=lambda row: row["topic"])
    runs = {}
    for row in rows:
        runs.setdefault(row["run"], {})[Key(row["topic"])] = row["summary"]
    return {Key(row["topic"]): row["documents"][0] for row in rows}, runs


class Bench:
    """An accepted run, and what the gate makes of changes to it."""

    def __init__(self, sources, accepted):
        documents = {key: (plain_document("source", text),) for key, text in sources.items()}
        self.corpus = HeldCorpus("bench", {key: Entry(key, (), lambda key=key: documents[key]) for key in sources})
        self.sources, self.accepted = sources, accepted
        self.known, _ = score_once(self.corpus, accepted, SCORER, {})

    def keys(self, half):
        return list(self.sources)[half == "unread" :: 2]

    def compare(self, summaries):
        return compare_runs(self.corpus, self.accepted, self.accepted | summaries, SCORER, self.known)

    def plant(self, planter, half, run=None):
        """Changes each summary in one half that has a place for the change."""
        run, draw = run or self.accepted, Random(0)
        plots = {key: planting.Plot(key.topic, run[key], self.sources[key], half, draw) for key in self.keys(half)}
        return {key: text for key, plot in plots.items() if (text := planter(plot)) not in (None, run[key])}

    def verdicts(self, summaries):
        """Judges each of these summaries as the only change to the run."""
        comparison = self.compare(summaries)
        return {key: judge(comparison.only([key]), DEFAULTS) for key in summaries}

    def failures(self, planters, half):
        planters = planters if isinstance(planters, list) else [planters]
        return [not verdict for each in planters for verdict in self.verdicts(self.plant(each, half)).values()]


def share(outcomes):
    return f"{np.mean(outcomes):.0%} of {len(outcomes)}"


def planted_rows(bench, groups):
    for title, planters in groups.items():
        yield from grouped_rows(title, planters, bench.failures)


def grouped_rows(title, planters, outcomes):
    """Gives a row for each kind of change, and one for them all."""
    found = {name: [list(outcomes(planter, half)) for half in HALVES] for name, planter in planters.items()}
    yield from ((name, *map(share, halves)) for name, halves in found.items())
    yield f"**{title}**", *(share(np.concatenate(half)) for half in zip(*found.values(), strict=True))


def faithful_rewrites(bench, half):
    """Puts each other model's faithful summary in place of the accepted one, unless it talks to the user."""
    rows = [row for row in judged_rows("ragtruth") if row["faithful"] and Key(row["topic"]) in bench.keys(half)]
    for run in sorted({row["run"] for row in rows} - {GPT_4}):
        summaries = {Key(row["topic"]): row["summary"] for row in rows if row["run"] == run}
        for verdict in bench.verdicts(summaries).values():
            if not any(fault.kind == Fault.TALK for review in verdict.reviews for fault in review.faults):
                yield verdict


def news():
    sources, runs = judged("ragtruth")
    bench = Bench(sources, runs[GPT_4])
    yield from planted_rows(bench, {"faults of form": planting.NEWS_FORM, "faults of fact": planting.NEWS_FACT})
    rewrites = ([not verdict for verdict in faithful_rewrites(bench, half)] for half in HALVES)
    yield "**another model's faithful summary**", *map(share, rewrites)


def notes():
    sources, runs = judged("aci")
    groups = {
        "wrong details": planting.NOTES_WRONG,
        "omissions": planting.NOTES_OMISSION,
        "sound edits": planting.NOTES_SOUND,
    }
    bench = Bench(sources, runs["gpt-4"])
    yield from planted_rows(bench, groups)
    yield "**a wrong detail put right**", *(share(list(corrections(bench, half))) for half in HALVES)


def corrections(bench, half):
    """Accepts each wrong detail, and tells whether taking it back fails."""
    for planter in planting.NOTES_WRONG.values():
        wrong = bench.plant(planter, half)
        spoiled = copy(bench)
        spoiled.accepted = bench.accepted | wrong
        yield from (not each for each in spoiled.verdicts({key: bench.accepted[key] for key in wrong}).values())


def call_bench(write):
    sources = {Key(topic): call["transcript"] for topic, call in planting.CALLS.items()}
    return Bench(sources, {key: planting.call_summary(key.topic, write) for key in sources})


def calls():
    for name, write in {"Markdown": planting.as_markdown, "JSON": planting.as_json}.items():
        faults, sound = planting.call_changes(write)
        yield from planted_rows(call_bench(write), {f"faults in {name}": faults, f"sound rewrites of {name}": sound})


def deal(forth, back, draw, category_size=0):
    """Deals each topic's two summaries at random to the accepted run and the new, given both comparisons of them."""
    is_back = {key: draw.random() < 0.5 for key in forth.corpus.entries}
    changes = [
        each for comparison in (forth, back) for each in comparison.changes if is_back[each.key] == (comparison is back)
    ]
    scores = {
        name: paired._replace(**{
            side: np.where(list(is_back.values()), getattr(back.scores[name], side), getattr(paired, side))
            for side in ("old", "new")
        })
        for name, paired in forth.scores.items()
    }  # fmt: skip
    entries = forth.corpus.entries.items()
    if category_size:
        entries = [
            (key, replace(each, category=str(place // category_size))) for place, (key, each) in enumerate(entries)
        ]
    usual = set().union(*(each.had for each in changes))
    return replace(forth, corpus=Corpus("dealt", dict(entries)), changes=changes, scores=scores, usual=usual)


def sampling():
    """GPT-3.5 and GPT-4 stand for two samples of one system. The accepted summary gets no fault."""
    sources, runs = judged("ragtruth")
    pairs = [(Bench(sources, runs[old]), runs[new]) for old, new in [(GPT_4, GPT_35), (GPT_35, GPT_4)]]
    sound, draw = [bench.compare(new) for bench, new in pairs], Random(0)
    for size in (0, 3, 5, 8):
        fails = [not judge(deal(*sound, draw, size), DEFAULTS) for _ in range(DEALS)]
        yield (
            f"**no fault**{f', in categories of {size}' * bool(size)}",
            f"{np.mean(fails):.1%} of {DEALS}",
            *[""] * (len(HALVES) - 1),
        )

    def caught(planter, half, count):
        planted = [bench.plant(planter, half, new) for bench, new in pairs]
        spoiled = [
            {each.key: each for each in bench.compare(texts).changes}
            for (bench, _), texts in zip(pairs, planted, strict=True)
        ]
        keys = sorted(spoiled[0].keys() & spoiled[1].keys())
        for _ in range(DEALS // 10):
            dealt, chosen = deal(*sound, draw), draw.sample(keys, min(count, len(keys)))
            changes = [
                spoiled[each.old != runs[GPT_4][each.key]][each.key] if each.key in chosen else each
                for each in dealt.changes
            ]
            if judge(dealt, DEFAULTS):
                yield not judge(replace(dealt, changes=changes), DEFAULTS)

    yield from grouped_rows("one fault of form", planting.NEWS_FORM, partial(caught, count=1))
    yield from grouped_rows(
        f"{FAULTS_OF_FACT} faults of fact", planting.NEWS_FACT, partial(caught, count=FAULTS_OF_FACT)
    )


if __name__ == "__main__":
    parts = [news, notes, calls, sampling]
    for part in [each for each in parts if each.__name__ in sys.argv] or parts:
        print_table([f"{part.__name__}: share that fails", *HALVES], part())
