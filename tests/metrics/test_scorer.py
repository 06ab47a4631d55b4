import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from support.building import corpus_of, counting, run_of

import tacbench
from tacbench.cache import Cache
from tacbench.claims.findings import Finding
from tacbench.metrics.metric import Evidence, Metric, Needs, Scores
from tacbench.metrics.scorer import Scorer
from tacbench.results.scoring import evaluate

PARTLY_REFERENCED = [
    {"topic": "both", "documents": ["Owls hunt at night."], "references": ["owls hunt"]},
    {"topic": "documents", "documents": ["Frogs sing in spring."]},
    {"topic": "references", "references": ["bats fly far away"]},
]
RUN = [{"topic": row["topic"], "summary": "owls hunt bats"} for row in PARTLY_REFERENCED]


def source_words(documents):
    return len(documents[0].split())


def test_each_metric_covers_the_topics_that_it_can():
    corpus, run = tacbench.load_corpus(PARTLY_REFERENCED), tacbench.load_run(RUN)
    results = tacbench.evaluate(corpus, run, metrics=["rouge-1", source_words], measure="recall")
    assert results.scores[["topic", "metric", "score"]].to_numpy().tolist() == [
        ["both", "rouge-1", 1],
        ["both", "source_words", 4],
        ["documents", "source_words", 4],
        ["references", "rouge-1", 1 / 4],
    ]
    assert results.notes == (
        "rouge-1: over the 2 of 3 docsets that have references.",
        "source_words: over the 2 of 3 docsets that have documents.",
    )
    assert "ROUGE-1 (n=2)" in tacbench.evaluate(corpus, run, metrics=["rouge-1", lambda summary: 1]).render("markdown")


def test_runs_that_no_metric_can_cover_are_refused():
    rows = [
        {"topic": "t", "docset": "A", "references": ["owls hunt"]},
        {"topic": "t", "docset": "B", "documents": ["Owls."]},
    ]
    only_b = tacbench.load_run([{"topic": "t", "docset": "B", "summary": "Owls."}])
    with pytest.raises(tacbench.InputError, match="no docset that the runs summarize has what rouge-1 needs"):
        tacbench.evaluate(tacbench.load_corpus(rows), only_b, metrics="rouge-1")


def test_the_defaults_follow_the_data():
    assert list(tacbench.score("Owls hunt.", documents="Owls hunt.")["metric"]) == ["completeness", "grounding"]
    assert list(tacbench.score("Owls hunt.", "Owls hunt.")["metric"]) == ["rouge-1", "rouge-2", "rouge-su4"]
    with pytest.raises(tacbench.InputError, match="give references or documents"):
        tacbench.score("Owls hunt.")
    with pytest.raises(tacbench.InputError, match="no references to score against, which rouge-2 needs"):
        tacbench.score("Owls hunt.", documents="Owls hunt.", metrics="rouge-2")


def test_documents_that_no_metric_reads_are_remarked(caplog):
    tacbench.score("a", "a", "rouge-1")
    assert "documents are not read" in caplog.text


@pytest.mark.parametrize(("measure", "first"), [("recall", "long"), ("precision", "short"), ("f1", "middling")])
def test_the_measure_decides_the_ranking(measure, first):
    """Against ten words: 10 hits of 40, 2 of 2, and 8 of 10."""
    texts = {"long": counting(40), "short": counting(2), "middling": f"{counting(8)} x y"}
    runs = [run_of(name, [text]) for name, text in texts.items()]
    results = tacbench.evaluate(corpus_of([counting(10)]), runs, metrics="rouge-1", measure=measure)
    assert results.leaderboard()["run"][0] == first
    assert f"headline:{measure}" in results.signature


def test_the_measure_on_the_command_line(cli):
    rows = json.loads(cli("leaderboard", "-s", "lead", "--measure", "precision", "--format", "json").out)["rows"]
    assert all(row["score"] == row["precision"] != row["recall"] for row in rows)
    assert "use recall, precision, f1" in cli("leaderboard", "--measure", "accuracy", status=2).err


def test_a_metric_has_its_own_options():
    scores = tacbench.score("owls hunting", "owls hunted", metrics="rouge-1,rouge-1,stem=false")
    assert scores.set_index("metric")["recall"].to_dict() == {"rouge-1": 1, "rouge-1,stem=false": 0.5}


def test_unknown_names_are_refused():
    with pytest.raises(tacbench.InputError, match=r"unknown metric 'bleu'; use .*grounding.*file\.py:function"):
        tacbench.score("a", "a", metrics="bleu")
    with pytest.raises(TypeError, match="no keyword stemm"):
        tacbench.score("a", "a", stemm=True)


def test_the_signature_follows_the_scores_and_not_the_release():
    def signature(document="Owls hunt.", **scoring):
        corpus = tacbench.load_corpus([{"topic": "t0", "documents": [document], "references": ["owls"]}])
        return tacbench.evaluate(corpus, run_of("a", ["Owls."]), **scoring).signature

    assert tacbench.__version__ not in signature()
    assert signature() == signature("Frogs sing.") != signature(stem=False)
    assert signature(metrics="grounding") != signature("Frogs sing.", metrics="grounding")


def test_any_metric_is_jackknifed_beside_the_humans():
    def longest(references):
        return max(map(len, references))

    corpus = tacbench.load_corpus([{"topic": "t0", "references": ["a", "bb", "cccccc"]}])
    scores = tacbench.evaluate(corpus, run_of("x", ["a"]), metrics=longest, humans=True).scores
    assert scores.set_index("run")["score"].to_dict() == pytest.approx({"x": 14 / 3, "humans": 14 / 3})


class Slow(Metric):
    """Scores a summary's length, and remembers what it was asked."""

    name = "slow"
    needs = Needs.DOCUMENTS
    is_slow = True

    def __init__(self, signature="v1"):
        self.signature, self.asked = signature, []

    def score(self, batch):
        self.asked += batch.summaries
        findings = [Finding("name", 0, np.int64(1))]
        evidence = {item: [Evidence(0, 1, 0.5, "source", findings, "why")] for item in range(len(batch))}
        return Scores(np.array([[len(text)] for text in batch.summaries]), evidence, {0: "come first"})


def test_the_cache_is_by_text_and_signature():
    def asked(summaries, documents, signature="v1"):
        metric = Slow(signature)
        assert tacbench.score(summaries, None, documents, metric)["score"].tolist() == list(map(len, summaries))
        return metric.asked

    assert asked(["a", "bb", "a"], ["One.", "Two.", "One."]) == ["a", "bb"]
    assert asked(["bb", "ccc", "a"], ["Two.", "Two.", "Other."]) == ["ccc", "a"]
    assert asked(["bb"], ["Two."], "v2") == ["bb"]


def test_evidence_and_remarks_come_back_from_the_cache():
    tacbench.score("ab", documents="One.", metrics=Slow())
    again = Slow()
    explained = tacbench.explain("ab", documents="One.", metrics=again)
    assert not again.asked
    assert explained.to_numpy().tolist() == [[0, "slow", "a", 0.5, "source", ["a"], "why", 0, 1]]
    assert explained.attrs["notes"] == ["1 of 1 summaries come first."]


def test_a_slow_metric_shows_progress_and_keeps_what_it_finished():
    class Failing(Slow):
        def score(self, batch):
            if self.asked:
                raise KeyboardInterrupt
            return super().score(batch)

    corpus = tacbench.load_corpus([{"topic": f"t{n}", "documents": [f"Text {n}."]} for n in range(300)])
    run, shown, first, second = run_of("x", ["a"] * 300), [], Failing(), Slow()
    with pytest.raises(KeyboardInterrupt):
        tacbench.evaluate(corpus, run, metrics=first)
    evaluate(corpus, [run], replace(Scorer.of(second), watch=lambda _: nullcontext(lambda *step: shown.append(step))))
    assert 0 < len(first.asked) == 300 - len(second.asked)
    assert (shown[0], shown[-1]) == ((0, 300), (300, 300))


def test_the_cache_is_safe_under_parallel_writers():
    def write(writer):
        for step in range(20):
            Cache("test").store({f"{writer}.{step}": step, "shared": 0})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    keys = {f"{writer}.{step}": step for writer in range(8) for step in range(20)}
    assert Cache("test").find(keys) == keys


def test_a_damaged_cache_is_named():
    Cache("scores").path.write_text("not a database, though long enough to be taken for one" * 20)
    with pytest.raises(tacbench.InputError, match=r"scores\.sqlite: the cache cannot be used"):
        tacbench.score("a", documents="One.", metrics=Slow())
