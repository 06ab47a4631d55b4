"""One study, given to every entry point in many forms, gets the same scores or a refusal, and never other scores."""

import os
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from support.reading import write

import tacbench
from tacbench.corpus.pairs import load_pairs

pytestmark = pytest.mark.usefixtures("here")
TOPICS, TRIALS = 6, 30
RUNS = {"short": 1, "middle": 2, "long": 3}
NAMES = ["id", "other ids", "request id", "url", "document", "index", "nothing"]
"""What, in a table, says which topic a row is about."""


def words(topic, count):
    return " ".join(f"t{topic}w{number}" for number in range(count))


def summary(topic, run):
    return words(topic, topic + RUNS[run])


def recall(topic, run):
    """A summary is the first words of a reference of ten. It shares no word with another topic's."""
    return (topic + RUNS[run]) / 10


class Tables:
    """Makes the tables of one trial. Rows are shuffled apart only where something in them names their topics."""

    def __init__(self, random):
        self.random, self.name = random, random.choice(NAMES)
        self.order = random.sample(range(TOPICS), TOPICS)
        self.ids = random.choice([range(TOPICS), range(1, TOPICS + 1), range(70, 70 + TOPICS), "abcdef"])
        self.has_strays = random.random() < 0.6
        self.count = 0

    def naming(self, topic, is_first):
        id = self.random.choice([self.ids[topic], str(self.ids[topic])])
        return {
            "id": {"id": id},
            "other ids": {"doc_id" if is_first else "example_id": id},
            "request id": {"id": f"{self.count}-{topic}", "doc_id": id},
            "url": {"url": f"news/{topic}"},
            "document": {"document": f"Article {topic} says {words(topic, 3)}."},
        }.get(self.name, {})

    def frame(self, cells):
        self.count += 1
        order = self.order if self.name == "nothing" else self.random.sample(range(TOPICS), TOPICS)
        frame = pd.DataFrame([self.naming(topic, self.count == 1) | cells(topic) for topic in order])
        strays = {
            "rank": self.random.sample(range(TOPICS), TOPICS),
            "idx": range(TOPICS),
            "batch_id": 1,
            "split": self.random.choices(["dev", "test"], k=TOPICS),
            "grade": self.random.sample("ABCDEF", TOPICS),
            "prompt": "Summarize this article in a few words.",
        }
        if self.has_strays:
            frame = frame.assign(**dict(self.random.sample(list(strays.items()), 2)))
        return frame.set_axis(order) if self.name == "index" else frame

    def saved(self, frame, stem):
        """The frame as a file, a frame, a list of dicts or a dict of lists."""
        forms = [
            lambda: frame,
            lambda: write(f"{stem}.csv", frame.to_csv()),
            lambda: write(f"{stem}.json", frame.to_json(orient="split")),
            lambda: write(f"{stem}.csv", frame.to_csv(index=False)),
            lambda: write(f"{stem}.jsonl", frame.to_json(orient="records", lines=True)),
            lambda: frame.to_dict("records"),
            lambda: frame.to_dict("list"),
        ]
        return self.random.choice(forms[:3] if self.name == "index" else forms)()

    def held(self, frame, column):
        """The frame as `score` takes it in Python."""
        forms = [frame, *([] if self.name == "index" else [frame.to_dict("records")])]
        forms += {
            "id": [dict(zip(frame.get("id", ()), frame[column], strict=False))],
            "index": [frame[column]],
            "nothing": [frame[column], frame[column].tolist()],
        }.get(self.name, [])
        return self.random.choice(forms)

    def references(self):
        return self.frame(lambda topic: {"reference": words(topic, 10)})

    def run(self, run):
        return self.frame(lambda topic: {"prediction": summary(topic, run)})

    def corpus(self):
        return tacbench.load_corpus(self.saved(self.references(), "corpus"))

    def loaded_run(self, run):
        return tacbench.load_run(self.saved(self.run(run), run), name=run)


def recalls(results):
    scores = results.scores.query("metric == 'rouge-1'")
    return {run: sorted(rows["recall"]) for run, rows in scores.groupby("run")}


def expected(*runs):
    return {run: pytest.approx([recall(topic, run) for topic in range(TOPICS)]) for run in runs}


def score_in_python(tables):
    references, summaries = tables.held(tables.references(), "reference"), tables.held(tables.run("long"), "prediction")
    assert {"long": sorted(tacbench.score(summaries, references, metrics="rouge-1")["recall"])} == expected("long")


def score_files(tables):
    references, summaries = tables.saved(tables.references(), "corpus"), tables.saved(tables.run("long"), "long")
    corpus, run = load_pairs(summaries, [references])
    assert {"long": recalls(tacbench.evaluate(corpus, run, metrics="rouge-1"))[run.name]} == expected("long")


def evaluate(tables):
    corpus, runs = tables.corpus(), list(map(tables.loaded_run, RUNS))
    assert recalls(tacbench.evaluate(corpus, runs, metrics="rouge-1")) == expected(*RUNS)


def correlate(tables):
    corpus, runs, ratings = tables.corpus(), list(map(tables.loaded_run, RUNS)), []
    for run in RUNS:
        sheet = tables.frame(lambda topic, run=run: {"system": run, "quality": 10 * recall(topic, run)})
        if tables.name in {"nothing", "index"}:  # its rows are known only by the summaries that it quotes
            rows = [{"system": run, "summary": summary(t, run), "quality": 10 * recall(t, run)} for t in range(TOPICS)]
            sheet = pd.DataFrame(tables.random.sample(rows, TOPICS))
        ratings += tacbench.load_ratings(tables.saved(sheet, f"rated {run}"))
    results = tacbench.evaluate(corpus, runs, ratings=ratings, metrics="rouge-1", measure="recall")
    scores = results.scores.pivot(index=["run", "topic"], columns="metric", values="score")
    assert scores["quality"].tolist() == pytest.approx((10 * scores["rouge-1"]).tolist())
    agreement = results.correlate().query("rating == 'quality' and coefficient == 'pearson'")
    assert agreement["correlation"].tolist() == pytest.approx([1, 1])


def check(tables):
    corpus, baseline = tables.corpus(), Path("baseline.json")
    baseline.unlink(missing_ok=True)
    right = {key: summary(int(entry.references[0][1]), "long") for key, entry in corpus.entries.items()}
    tacbench.check(corpus, tacbench.Run("long", right), baseline, accept=True, metrics="rouge-1")
    accepted = baseline.read_text()
    assert tacbench.check(corpus, tables.loaded_run("long"), baseline, accept=True, metrics="rouge-1").passed
    assert baseline.read_text() == accepted


@pytest.mark.parametrize("use", [score_in_python, score_files, evaluate, correlate, check])
def test_the_same_scores_or_a_refusal(use):
    refusals, trials = {}, int(os.environ.get("JOIN_TRIALS", TRIALS))
    for seed in range(trials):
        tables = Tables(Random(f"{use.__name__} {seed}"))
        try:
            use(tables)
        except tacbench.InputError as refusal:
            refusals[seed] = (tables.has_strays or tables.name == "index", str(refusal))
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, rows named by {tables.name}") from error
    # Only a stray column gives a second reading, or an index that one shuffle left in order.
    assert not {seed: message for seed, (has_reason, message) in refusals.items() if not has_reason}
    assert len(refusals) < trials / 4
