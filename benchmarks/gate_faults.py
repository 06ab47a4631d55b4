"""How often the gate's defaults catch a fault, and how often they fail a sound run, on RAGTruth's summaries.

The checks were developed on every other topic, with every other wording of each fault. The other half is shown apart.
With `--second`, the faults are those of `second_planting`.
"""

import gzip
import json
import sys
from functools import cache
from random import Random

import planting
import second_planting
from common import data_folder, print_table
from planting import Plot
from trials import Trials

from tacbench.corpus.documents import plain_document
from tacbench.gate.checks.fault import Check
from tacbench.model import Corpus, Entry, Key

GPT_4, GPT_35, MISTRAL, LLAMA_7B = "gpt-4-0613", "gpt-3.5-turbo-0613", "mistral-7B-instruct", "llama-2-7b-chat"
PLANTING = second_planting if "--second" in sys.argv else planting
FORM, FACT = PLANTING.FORM, PLANTING.FACT
HALVES = {"development": 0, "unread": 1}
DEALS, PLANTED_IN_DEAL, FAULTS_OF_FACT = 40, 2, 15


def read_rows():
    with gzip.open(data_folder() / "judged" / "ragtruth.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


class Data:
    def __init__(self, rows):
        self.rows = {(row["run"], Key(row["topic"])): row for row in rows}
        self.articles = dict(sorted((Key(row["topic"]), row["documents"][0]) for row in rows))
        self.keys = list(self.articles)
        self.models = list(dict.fromkeys(row["run"] for row in rows))
        self.documents = {key: (plain_document("article", text),) for key, text in self.articles.items()}

    def run(self, model, keys=None):
        return {key: self.rows[model, key]["summary"] for key in keys or self.keys}

    def trials(self, accepted):
        entries = {key: Entry(key, read_documents=lambda key=key: self.documents[key]) for key in accepted}
        return Trials(Corpus("ragtruth", entries), accepted)

    def deal(self, draw, keys=None):
        """Each topic's GPT-3.5 and GPT-4 summaries, dealt at random to the accepted run and the new one."""
        orders = {key: draw.sample([GPT_35, GPT_4], 2) for key in keys or self.keys}
        old, new = ({key: self.rows[order[side], key]["summary"] for key, order in orders.items()} for side in (0, 1))
        return self.trials(old), new

    def plant(self, planter, run, half, draw, keys):
        """Spoils the summaries of those of these keys that have a place for the fault."""
        spoiled = ((key, planter(Plot(run[key], self.articles[key], half, draw))) for key in keys)
        return {key: text for key, text in spoiled if text is not None and text != run[key]}


def share(outcomes):
    outcomes = list(outcomes)
    return sum(outcomes) / len(outcomes)


def one_changed(data, accepted, planter, half):
    """How often one planted fault fails a run in which nothing else changed."""
    draw = Random(0)
    return share(
        not trials.check({key: text})
        for trials in accepted
        for key, text in data.plant(planter, trials.accepted, half, draw, data.keys[half::2]).items()
    )


def under_noise(data, deals, planter, half, count):
    """How often `count` planted faults fail a dealt run. One that fails without them does not count as a catch."""
    draw, outcomes = Random(0), []
    for trials, new in deals:
        for _ in range(PLANTED_IN_DEAL if count == 1 else 1):
            keys = data.keys[half::2]
            spoiled = data.plant(planter, new, half, draw, draw.sample(keys, len(keys)))
            outcomes.append(not trials.check(new | dict(list(spoiled.items())[:count])))
    return share(outcomes)


def any_fact(plot):
    planters = [planter for name, planter in FACT.items() if not name.startswith("another")]
    return next(filter(None, (planter(plot) for planter in plot.draw.sample(planters, len(planters)))))


def replacements(data, trials, half):
    """For each other model's faithful summary in place of the accepted one: whether it fails, and for a preamble."""
    for model in data.models:
        for key in data.keys[half::2]:
            row = data.rows[model, key]
            if row["faithful"] and row["summary"] != trials.accepted[key]:
                verdict = trials.check({key: row["summary"]})
                talks = any(
                    fault.check is Check.TALK and fault.is_plain for each in verdict.reviews for fault in each.failing
                )
                yield not verdict, talks


def planted_rows(data):
    accepted = [data.trials(data.run(model)) for model in (GPT_4, GPT_35)]
    draw = Random(0)
    deals = [(trials, new) for trials, new in (data.deal(draw) for _ in range(DEALS)) if trials.check(new)]

    @cache
    def figures(name):
        planter, count = (FORM[name], 1) if name in FORM else (FACT.get(name, any_fact), FAULTS_OF_FACT)
        alone = [one_changed(data, accepted, planter, half) for half in HALVES.values()]
        return [*alone, *(under_noise(data, deals, planter, half, count) for half in HALVES.values())]

    groups = {name: [name] for name in (*FORM, *FACT, "a mix of faults of fact")}
    groups |= {"**all of form**": FORM, "**all of fact**": FACT, "**all**": FORM | FACT}
    for title, names in groups.items():
        yield title, *(f"{share(column):.1%}" for column in zip(*map(figures, names), strict=True))


def sound_rows(data):
    trials = data.trials(data.run(GPT_4))
    found = [list(replacements(data, trials, half)) for half in HALVES.values()]
    found.append(found[0] + found[1])
    yield "one summary replaced by a faithful one", *(f"{share(fails for fails, _ in each):.1%}" for each in found)
    without = ([fails for fails, talks in each if not talks] for each in found)
    yield "the same, but for those that talk to the user", *(f"{share(each):.1%}" for each in without)
    draw, parts = Random(1), [data.keys[0::2], data.keys[1::2], data.keys]
    dealt = ((data.deal(draw, keys) for _ in range(5 * DEALS)) for keys in parts)
    yield (
        "GPT-3.5 and GPT-4 dealt at random",
        *(f"{share(not old.check(new) for old, new in each):.1%}" for each in dealt),
    )


def model_rows(data):
    for old, new in [(GPT_4, MISTRAL), (GPT_4, LLAMA_7B), (MISTRAL, GPT_4), (GPT_4, GPT_35), (GPT_35, GPT_4)]:
        verdict = data.trials(data.run(old)).check(data.run(new))
        yield old, new, "passes" if verdict else "fails", "; ".join(verdict.failures[:3])


def main(data):
    columns = [f"{regime}, {half}" for regime in ("alone", "under noise") for half in HALVES]
    print_table(["caught", *columns], planted_rows(data))
    print_table(["fails", *HALVES, "all"], sound_rows(data))
    print_table(["accepted", "new", "verdict", "why"], model_rows(data))


if __name__ == "__main__":
    main(Data(read_rows()))
