"""Accepting, what a baseline is tied to, and the requirements that no baseline excuses."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from support.building import corpus_of, counting, run_of
from support.harbour import HARBOURS, article, harbour_corpus, summary

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.metrics.scorer import Scorer
from tacbench.model import Key

pytestmark = pytest.mark.usefixtures("here")

WRONG = summary("Holm").replace("14", "41")


def test_accepting_shows_what_it_accepts(gate):
    verdict = gate.accept({"Holm": WRONG, "Jura": ""})
    assert verdict.passed
    assert sorted(verdict.accepted.failures) == [
        "summary Holm has a number that its sources do not support",
        "summary Jura is empty",
    ]
    assert gate.check({"Holm": WRONG, "Jura": ""}).changed == 0


def test_accepting_chosen_topics_checks_the_rest(gate):
    verdict = gate.accept({"Holm": WRONG, "Jura": ""}, accept=["Holm"])
    assert verdict.failures == ["summary Jura is empty"]
    assert verdict.accepted.failures == ["summary Holm has a number that its sources do not support"]
    assert gate.check({"Holm": WRONG}).changed == 0
    with pytest.raises(tacbench.InputError, match="cannot accept Hom: no such topic"):
        gate.accept(accept=["Hom"])


def test_slow_decay_shows_as_the_change_since_the_first_accept():
    for words in range(100, 89, -1):
        # The last step adds a topic that scores 0, and that must not count as decay.
        texts = [counting(words)] * 2 + ["none"] * (words == 90)
        verdict = tacbench.check(corpus_of([counting(100)] * len(texts)), run_of("run", texts), "b.json", accept=True)
    trend = verdict.since_first["A", "rouge-1"]
    assert trend.now - trend.first == pytest.approx(-0.1, abs=0.001)
    history = json.loads(Path("b.json").read_text())["history"]
    assert [step["means"]["A"]["rouge-1"] for step in history[:3]] == [1, 0.99, 0.98]


def test_accepting_the_same_run_again_leaves_the_file_as_it_was(gate):
    before = Path("baseline.json").read_bytes()
    gate.accept()
    assert Path("baseline.json").read_bytes() == before


def test_accepting_a_topic_keeps_its_docsets_that_the_run_lacks(demo, demo_runs):
    run = demo_runs["lead"]
    tacbench.check(demo, run, "baseline.json", accept=True)
    only_a = replace(run, summaries={key: text for key, text in run.summaries.items() if key.docset == "A"})
    verdict = tacbench.check(demo, only_a, "baseline.json", accept=["ferry"])
    assert verdict.failures == ["docset B is in the baseline, and missing from the run"]
    assert tacbench.check(demo, run, "baseline.json").compared == len(run.summaries)


def test_a_test_set_grows_but_does_not_shrink(gate_on):
    small, whole = gate_on(HARBOURS[:3]), gate_on(HARBOURS[:4])
    small.accept()
    whole.accept(accept=["Dunmore"])
    assert whole.check().new_keys == []
    with pytest.raises(tacbench.InputError, match="no longer has Dunmore"):
        small.check()
    assert small.accept(accept=["Dunmore"])
    assert small.check()


def test_a_baseline_is_tied_to_its_documents_but_not_to_their_spacing(gate):
    def documents(text):
        return lambda: (plain_document("other", text),)

    gate.change_entry("Holm", read_documents=documents(article("Holm").replace(". ", ".\n\n")))
    assert gate.check()
    gate.change_entry("Holm", read_documents=documents(article("Holm").replace("14", "41")))
    gate.change_entry("Jura", read_documents=None)
    with pytest.raises(tacbench.InputError, match="documents differ for Holm; the documents are gone for Jura"):
        gate.check()
    assert gate.accept(accept=["Holm", "Jura"])


def test_an_older_baseline_is_refused_for_rows_that_moved(demo, demo_runs):
    keys = list(demo.entries)
    moved = dict(zip(keys, [*keys[2:], *keys[:2]], strict=True))
    entries = {key: replace(demo.entries[key], read_documents=demo.entries[moved[key]].read_documents) for key in keys}
    run = tacbench.Run("run", {key: demo_runs["lead"].summaries[moved[key]] for key in keys})
    with pytest.raises(tacbench.InputError, match="accepted summaries are not of these documents"):
        tacbench.check(replace(demo, entries=entries), run, Path(__file__).parents[1] / "stored/v2/baseline.json")


def test_a_first_version_baseline_is_compared_as_it_was_cut():
    corpus = harbour_corpus(["Holm"], word_limit=10)
    run = tacbench.Run("run", {Key("Holm"): article("Holm")})
    tacbench.check(corpus, run, "baseline.json", accept=True)
    stored = json.loads(Path("baseline.json").read_text()) | {"format_version": 1}
    stored["docsets"][0]["summary"] = ["A storm closed the harbour at Holm on Monday and"]
    Path("baseline.json").write_text(json.dumps(stored))
    verdict = tacbench.check(corpus, run, "baseline.json")
    assert (verdict.passed, verdict.changed) == (True, 0)
    assert "Accept again" in verdict.notes[-1]


def test_only_changed_summaries_are_scored(gate, monkeypatch):
    scored, score = [], Scorer.score
    monkeypatch.setattr(Scorer, "score", lambda self, items: scored.extend(items.keys) or score(self, items))
    assert gate.check({"Holm": summary("Holm", 1)})
    assert set(scored) == {Key("Holm")}


def test_each_metric_covers_the_topics_that_it_can():
    corpus = harbour_corpus(HARBOURS[:3], references={"Alder": WRONG})
    run = tacbench.Run("run", {Key(name): summary(name) for name in HARBOURS[:3]})
    covered = {mean.metric: mean.n for mean in tacbench.check(corpus, run, "baseline.json", accept=True).means}
    assert (covered["rouge-2"], covered["grounding"]) == (1, 3)
    assert "NaN" not in Path("baseline.json").read_text()


def test_requirements_hold_with_no_baseline_and_are_not_excused_by_accepting(gate_on):
    gate = gate_on(HARBOURS[:3])
    with pytest.raises(tacbench.InputError, match="nothing to check"):
        tacbench.check(gate.corpus, gate.run())
    gate.configure("require.must-not-say = ['as an AI']")
    assert tacbench.check(gate.corpus, gate.run())
    changes, failures = (
        {"Birch": "As an AI, I note this. {}"},
        ['summary Birch says "as an AI", which it must not (must-not-say)'],
    )
    assert tacbench.check(gate.corpus, gate.run(changes)).failures == failures
    assert gate.accept(changes).failures == failures
    assert gate.check(changes).failures == failures


def test_a_bound_holds_for_every_summary_that_the_metric_applies_to(gate_on):
    def polite(summary):
        return None if "Alder" in summary else float("damn" not in summary)

    gate = gate_on(HARBOURS[:3])
    run, settings = (
        gate.run(dict.fromkeys(["Alder", "Birch"], "{} It is a damn shame.")),
        {"metrics": {"polite": {"min": 1}}},
    )
    verdict = tacbench.check(gate.corpus, run, thresholds=settings, metrics=polite)
    assert verdict.failures == ["summary Birch scores 0 by polite, and must score at least 1 (polite)"]
    assert any("no score by polite" in note for note in verdict.notes)
    with pytest.raises(tacbench.InputError, match="a bound on polite, which is not scored"):
        tacbench.check(gate.corpus, run, thresholds=settings)
