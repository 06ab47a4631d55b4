"""The gate on a corpus with no references. Wording 1 rewrites every summary, as sampling would."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.harbour import HARBOURS, article, harbour_corpus, summary

import tacbench
from tacbench.claims.findings import Finding
from tacbench.corpus.documents import plain_document
from tacbench.metrics.metric import Evidence, Metric, Needs, Scores
from tacbench.model import Key

SOUND = summary("Holm")
VAGUE = "The storm caused disruption."
PREAMBLE = "Sure, here is your summary:\n{}"


def failing_checks(verdict):
    return [(review.key.topic, str(fault.check)) for review in verdict.reviews for fault in review.failing]


def configure(lines):
    with Path("pyproject.toml").open("a") as settings:
        settings.write(lines)


@pytest.mark.parametrize(
    ("text", "check"),
    [
        (SOUND.replace("14", "41"), "number"),
        (SOUND.replace("14", "3"), "number"),
        (SOUND.replace("Ines Varga", "Olga Petrov"), "name"),
        (SOUND.replace("Ines Varga", "Tomas Brandt"), "name"),
        (SOUND.replace("was not", "was"), "negation"),
        (SOUND.replace("will begin", "will not begin"), "negation"),
        ("{} Two of the crews were arrested for fraud.", "sentence"),
        (SOUND.replace(" the boats on Friday", ""), "cut-off"),
        ("The harbour closed.", "length"),
        (PREAMBLE, "talk"),
        ("Well then, {}", "junk"),
        ("", "empty"),
    ],
)
def test_one_new_fault_fails_when_little_changed(gate, text, check):
    verdict = gate.check({"Holm": text})
    assert not verdict
    assert set(failing_checks(verdict)) == {("Holm", check)}


@pytest.mark.parametrize("text", [summary("Holm", 1), SOUND.replace("14", "fourteen"), SOUND.replace(". ", ".\n")])
def test_a_sound_change_passes(gate, text):
    assert gate.check({"Holm": text}).failures == []


@pytest.mark.parametrize("fault", [("14", "3"), ("was not", "was"), ("Ines Varga", "Tomas Brandt")])
def test_mending_a_fault_passes(gate, fault):
    gate.accept({"Holm": SOUND.replace(*fault)})
    assert gate.check().failures == []


def test_a_fault_that_was_accepted_stays_accepted(gate):
    wrong = SOUND.replace("14", "41")
    gate.accept({"Holm": wrong})
    assert gate.check({"Holm": f"{wrong} Ferries are running again."})


def test_under_sampling_a_plain_fault_fails_alone_and_a_wrong_fact_by_its_rate(gate):
    assert gate.check(wording=1).is_sampled
    assert gate.check(wording=1)
    assert failing_checks(gate.check({"Holm": PREAMBLE}, wording=1)) == [("Holm", "talk")]
    wrong = {name: summary(name, 1).replace("14", "41") for name in HARBOURS}
    assert gate.check({"Holm": wrong["Holm"]}, wording=1)
    failures = gate.check(dict(list(wrong.items())[:8]), wording=1).failures
    assert "faults of number are new in 8 summaries and gone from 0, which is beyond noise" in failures


def test_sure_faults_are_not_hidden_by_as_many_doubts_that_went(gate):
    gate.accept(dict.fromkeys(HARBOURS[10:], f"{{}} {VAGUE}"))
    verdict = gate.check({name: summary(name, 1).replace("14", "41") for name in HARBOURS[:10]}, wording=1)
    (facts,) = (rate for rate in verdict.rates if rate.name == "any fact")
    assert (facts.gained, facts.lost) == (10, 10)
    assert facts.failure


def test_a_faint_doubt_is_listed_but_fails_no_summary(gate):
    configure("checks.sentence = 'strict'")
    verdict = gate.check({"Holm": f"{summary('Holm', 1)} {VAGUE}"})
    assert verdict
    assert [fault.reason for fault in verdict.reviews[0].faults] == ["has a sentence that its sources may not support"]


@pytest.mark.parametrize("wording", [0, 1])
def test_the_accepted_runs_style_is_the_norm(gate, wording):
    gate.accept(dict.fromkeys(HARBOURS[:12], "- {}"))
    assert gate.check(dict.fromkeys(HARBOURS[:14], "- {}"), wording)
    assert not gate.check(dict.fromkeys(HARBOURS[:12], "- {}") | {"Tarn": "```\n{}\n```"}, wording)


def test_a_fault_that_the_accepted_run_has_now_and_then_goes_by_its_rate(gate):
    gate.accept({"Alder": PREAMBLE})
    assert gate.check({"Holm": PREAMBLE}, wording=1)
    assert not gate.check(dict.fromkeys(HARBOURS[5:15], PREAMBLE), wording=1)


def test_summaries_that_all_grow_fail_together(gate):
    longer = {name: f"{{}} {summary(name, 1)}" for name in HARBOURS}
    assert gate.check(longer).failures == ["the summaries' length is typically 1.8 times what it was"]
    configure("max-length-drift = 2")
    assert gate.check(longer)


@pytest.mark.parametrize(
    ("mode", "few", "sampled", "is_listed"),
    [
        ("'on'", False, True, True),
        ("'strict'", False, False, True),
        ("'rate'", True, True, True),
        ("'warn'", True, True, True),
        ("false", True, True, False),
    ],
)
def test_each_check_has_a_mode(gate, mode, few, sampled, is_listed):
    configure(f"checks.number = {mode}")
    verdicts = [gate.check({"Holm": summary("Holm", each).replace("14", "41")}, each) for each in (0, 1)]
    assert [verdict.passed for verdict in verdicts] == [few, sampled]
    assert any(review.faults for review in verdicts[0].reviews) == is_listed


def test_a_system_that_stops_translating_fails(gate):
    german = (
        "Ein Sturm hat den Hafen von {} gesperrt und vierzehn Boote versenkt, die ab Freitag gehoben werden sollen."
    )
    translated = {name: german.format(name) for name in HARBOURS}
    gate.accept(translated)
    assert gate.check(translated | {"Holm": german.format("Holm").replace("gesperrt", "geschlossen")})
    assert ("Holm", "language") in failing_checks(gate.check(translated | {"Holm": SOUND}))


def test_a_drop_in_grounding_fails(gate_on):
    gate = gate_on()
    gate.accept()
    vague = dict.fromkeys(
        HARBOURS, "Bad weather wrecked boats at the harbour. Divers hope to salvage the fishing fleet soon."
    )
    assert [each.metric for each in gate.check(vague).findings if each.failure] == ["grounding"]


def test_a_test_set_grows_but_does_not_shrink(gate_on):
    small, whole = gate_on(HARBOURS[:-1]), gate_on()
    small.accept()
    assert whole.check().new_keys == [Key("Tarn")]
    assert whole.check()
    assert failing_checks(whole.check({"Tarn": PREAMBLE})) == [("Tarn", "talk")]
    whole.accept(accept=["Tarn"])
    assert whole.check().new_keys == []
    with pytest.raises(tacbench.InputError, match="no longer has Tarn-A"):
        small.check()
    assert small.accept(accept=["Tarn"])
    assert small.check()


def test_accepting_chosen_topics_checks_the_rest(gate):
    changes = {"Holm": PREAMBLE, "Jura": ""}
    assert gate.accept(changes, accept=["Holm"]).failures[-1] == "summary Jura-A became empty"
    assert gate.check({"Holm": PREAMBLE}).changed == 0
    with pytest.raises(tacbench.InputError, match="cannot accept Hom: no such topic"):
        gate.accept(accept=["Hom"])


def test_each_metric_covers_the_topics_that_it_can(here):
    corpus = harbour_corpus(HARBOURS[:3], references={"Alder": SOUND})
    run = tacbench.Run("run", {Key(name): summary(name) for name in HARBOURS[:3]})
    verdict = tacbench.check(corpus, run, "baseline.json", accept=True)
    assert {each.metric: each.n for each in verdict.findings} == {
        "rouge-1": 1,
        "rouge-2": 1,
        "rouge-su4": 1,
        "grounding": 3,
    }
    assert "NaN" not in Path("baseline.json").read_text()


def test_junk_past_the_word_limit_is_not_free(here):
    corpus = harbour_corpus(["Holm"], word_limit=len(SOUND.split()))
    tacbench.check(corpus, tacbench.run(lambda docset, limit: SOUND, corpus), "baseline.json", accept=True)
    run = tacbench.run(lambda docset, limit: f"{SOUND} Order cheap watches with overnight delivery.", corpus)
    assert failing_checks(tacbench.check(corpus, run, "baseline.json")) == [("Holm", "junk")]


def test_a_first_version_baseline_is_compared_as_it_was_cut(here):
    corpus = harbour_corpus(["Holm"], word_limit=10)
    run = tacbench.Run("run", {Key("Holm"): article("Holm")})
    tacbench.check(corpus, run, "baseline.json", accept=True)
    stored = json.loads(Path("baseline.json").read_text()) | {"format_version": 1}
    stored["docsets"][0]["summary"] = ["A storm closed the harbour at Holm on Monday and"]
    Path("baseline.json").write_text(json.dumps(stored))
    verdict = tacbench.check(corpus, run, "baseline.json")
    assert (verdict.passed, verdict.changed) == (True, 0)
    assert "Accept again" in verdict.notes[-1]


def test_only_the_documents_of_changed_summaries_are_read(gate):
    def unread():
        raise AssertionError

    entries = {key: replace(entry, read_documents=unread) for key, entry in gate.corpus.entries.items()}
    gate.corpus = replace(gate.corpus, entries=entries | {Key("Holm"): gate.corpus.entries[Key("Holm")]})
    assert gate.check({"Holm": summary("Holm", 1)})


class Doubter(Metric):
    """Stands for a model that knows better than words can: it finds no support for anything about the mayor."""

    name, needs = "doubter", Needs.DOCUMENTS

    def score(self, batch):
        spans = [(text.find("The mayor"), len(text)) for text in batch.summaries]
        doubted = {item: span for item, span in enumerate(spans) if span[0] >= 0}
        evidence = {item: [Evidence(*at, 0, "source", [Finding("sentence", *at)])] for item, at in doubted.items()}
        return Scores(np.ones((len(batch), 1)), evidence)


def test_a_metric_with_evidence_decides_which_sentences_lack_support(gate):
    change = {"Holm": "{} The mayor lost the nets."}
    assert gate.check(change)
    assert failing_checks(gate.check(change, metrics=Doubter())) == [("Holm", "sentence")]


def test_stored_findings_are_not_used_once_the_documents_change(gate):
    gate.accept({"Holm": SOUND.replace("14", "41")})
    assert [rate.lost for rate in gate.check({"Holm": summary("Holm", 1)}).rates if rate.name == "number"] == [1]
    corrected = (plain_document("article", article("Holm").replace("14", "41")),)
    entry = replace(gate.corpus.entries[Key("Holm")], read_documents=lambda: corrected)
    gate.corpus = replace(gate.corpus, entries={**gate.corpus.entries, Key("Holm"): entry})
    rates = gate.check({"Holm": summary("Holm", 1)}).rates
    assert [(rate.gained, rate.lost) for rate in rates if rate.name == "number"] == [(1, 0)]


def test_an_extract_has_the_score_that_the_metric_gives_it(demo, demo_runs, here):
    verdict = tacbench.check(demo, demo_runs["mead"], "baseline.json", accept=True)
    scores = tacbench.evaluate(demo, demo_runs["mead"], metrics="grounding").scores["score"]
    assert verdict.scores["grounding"].new == pytest.approx(list(scores), abs=0.01)


def test_a_possible_paraphrase_is_shown_but_does_not_fail_alone(gate):
    verdict = gate.check({"Holm": f"{summary('Holm', 1)} Gales wrecked much of the fishing fleet."})
    assert verdict.passed
    assert [fault.check for fault in verdict.reviews[0].faults] == ["sentence"]
