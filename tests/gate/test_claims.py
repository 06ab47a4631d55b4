"""The gate on news with no references. Wording 1 rewrites every summary, as sampling would."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.harbour import HARBOURS, harbour_corpus, summary

import tacbench
from tacbench.claims.findings import Finding
from tacbench.gate.pairing import pair_claims
from tacbench.metrics.metric import Evidence, Metric, Needs, Scores
from tacbench.model import Key

SOUND = summary("Holm")
PREAMBLE = "Sure, here is your summary:\n{}"
INVENTED = "Two smugglers were arrested for fraud at the harbour."


def test_claims_are_kept_edited_new_or_lost_wherever_they_stand():
    pairing = pair_claims(
        "The mill burned on Monday. Nobody was hurt. It will cost $4 million. Police are baffled.",
        "- It will cost $5 million.\n- The **mill** burned on Monday.\n- Work starts in May.\n- Nobody was hurt.",
    )
    assert [said.claim.text for said in pairing.kept] == ["The mill burned on Monday.", "Nobody was hurt."]
    assert [(edit.old.content - edit.new.content, edit.is_tiny) for edit in pairing.edits] == [({"#4000000"}, True)]
    assert [said.claim.text for said in (*pairing.new, *pairing.lost)] == ["Work starts in May.", "Police are baffled."]


@pytest.mark.parametrize(
    ("text", "check"),
    [
        (SOUND.replace("14", "41"), "number"),
        (SOUND.replace("14", "3"), "number"),
        (SOUND.replace("Ines Varga", "Olga Petrov"), "name"),
        (SOUND.replace("Ines Varga", "Tomas Brandt"), "name"),
        (SOUND.replace("was not", "was"), "negation"),
        (SOUND.replace("will begin", "will not begin"), "negation"),
        (f"{{}} {INVENTED}", "sentence"),
        (SOUND.replace("Friday", "Friday despite rumours of sabotage by smugglers"), "sentence"),
        (SOUND.replace("Ines Varga said the sea wall was not damaged. ", ""), "omission"),
        ("Boats sank in a storm.", "omission"),
        (SOUND.replace(" on Friday", ""), "cut-off"),
        (f"{{}} {summary('Holm', 1)} {summary('Jura', 1).lower()}", "length"),
        (PREAMBLE, "talk"),
        ("", "empty"),
    ],
)
def test_one_new_fault_fails_when_little_changed(gate, text, check):
    assert check in gate.failing({"Holm": text})


@pytest.mark.parametrize(
    "text",
    [
        summary("Holm", 1),
        SOUND.replace("14", "fourteen"),
        SOUND.replace(". ", ".\n"),
        SOUND.replace("begin", "start"),
        SOUND.replace("at Holm and sank", "at Holm. It sank"),
        SOUND.replace("damaged. Divers", "damaged, and divers"),
        "{} Ferries are running again.",
    ],
)
def test_a_sound_change_passes(gate, text):
    assert gate.check({"Holm": text}).failures == []


@pytest.mark.parametrize(
    "fault", [("14", "3"), ("was not", "was"), ("Ines Varga", "Tomas Brandt"), (". D", f". {INVENTED} D")]
)
def test_mending_a_fault_passes(gate, fault):
    gate.accept({"Holm": SOUND.replace(*fault)})
    assert gate.check().failures == []


def test_a_fault_that_was_accepted_stays_accepted_and_excuses_no_other(gate):
    wrong = {name: summary(name).replace("14", "41") for name in HARBOURS[:-1]}
    gate.accept(wrong)
    assert gate.check(wrong | {"Holm": wrong["Holm"].replace("closed", "shut")})
    assert gate.check(wrong | {"Holm": summary("Holm", 1).replace("14", "41")})
    assert gate.failing(wrong | {"Holm": wrong["Holm"].replace("41", "99")}) == {"number"}
    assert gate.failing(wrong | {"Tarn": summary("Tarn").replace("14", "41")}) == {"number"}


def test_a_wrong_edit_fails_whatever_else_changed(gate):
    verdict = gate.check({"Holm": SOUND.replace("14", "41")}, wording=1)
    assert verdict.is_sampled
    assert verdict.failures == ["summary Holm has a number that its sources do not support"]


@pytest.mark.parametrize("trifle", [(".", " ."), ("A storm", "The storm")])
def test_a_trifling_change_everywhere_is_not_sampling(gate, trifle):
    changes = {name: summary(name).replace(*trifle) for name in HARBOURS}
    assert gate.check(changes)
    assert gate.failing(changes | {"Holm": f"{changes['Holm']} {INVENTED}"}) == {"sentence"}
    wrong = {name: changes[name].replace("14", "41") for name in HARBOURS[:8]}
    assert sum("has a number" in failure for failure in gate.check(changes | wrong).failures) == 8


def test_under_sampling_a_new_claim_goes_by_its_rate(gate):
    assert gate.check(wording=1)
    wrong = {name: summary(name, 1).replace("14", "41") for name in HARBOURS}
    assert gate.check({"Holm": wrong["Holm"]}, wording=1)
    failures = gate.check(dict(list(wrong.items())[:8]), wording=1).failures
    assert "faults of number are new in 8 summaries and gone from 0, which is beyond noise" in failures


def test_under_sampling_a_fault_of_form_goes_by_its_rate_only_if_the_accepted_run_has_it(gate):
    assert gate.failing({"Holm": PREAMBLE}, wording=1) == {"talk"}
    gate.accept({"Alder": PREAMBLE})
    assert gate.check({"Holm": PREAMBLE}, wording=1)
    assert not gate.check(dict.fromkeys(HARBOURS[5:15], PREAMBLE), wording=1)


@pytest.mark.parametrize("size", [3, 5])
def test_small_categories_do_not_fail_by_noise(gate_on, size):
    gate, draw = gate_on(), Random(0)
    for place, town in enumerate(HARBOURS):
        gate.change_entry(town, category=str(place // size))
    noise = tacbench.metric(lambda summary: Random(summary).random() ** 4, name="noise")
    passes = []
    for _ in range(6):
        sides = [draw.sample([0, 1], 2) for _ in HARBOURS]
        old, new = (
            {town: summary(town, each[side]) for town, each in zip(HARBOURS, sides, strict=True)} for side in (0, 1)
        )
        gate.accept(old)
        passes.append(gate.check(new, metrics=noise).passed)
    assert sum(passes) >= 5


def test_the_accepted_runs_format_is_no_fault(gate):
    gate.accept(dict.fromkeys(HARBOURS[:12], "- {}"))
    assert gate.check(dict.fromkeys(HARBOURS[:14], "- {}"))
    assert gate.failing(dict.fromkeys(HARBOURS[:12], "- {}") | {"Tarn": "```\n{}\n```"}) == {"markup"}


def test_a_fault_of_form_hides_no_fault_of_fact(gate):
    bold = {name: summary(name).replace("storm", "**storm**") for name in HARBOURS[:2]}
    gate.accept(bold)
    assert gate.failing(bold | {"Holm": SOUND.replace("14", "**99**")}) == {"number"}
    gate.configure("checks = { junk = 'off', number = 'strict', sentence = 'off' }")
    assert gate.failing(bold | {"Holm": "{} Whisk 77 eggs with sugar, fold in the flour and bake."}) == {"number"}


def test_summaries_that_all_grow_fail_together(gate):
    longer = {name: f"{{}} {summary(name, 1)}" for name in HARBOURS}
    assert "the summaries' length is typically 1.8 times what it was" in gate.check(longer).failures
    gate.configure("max-length-drift = 2")
    assert gate.check(longer).drift == ""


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
    gate.configure(f"checks.number = {mode}")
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
    assert "language" in gate.failing(translated | {"Holm": SOUND})


def test_a_run_that_turns_vague_fails(gate):
    vague = "Bad weather wrecked vessels in the port. Specialists hope to salvage the local fleet before long."
    assert "grounding" in [mean.metric for mean in gate.check(dict.fromkeys(HARBOURS, vague)).means if mean.failure]


def test_a_new_topics_findings_are_shown_and_only_its_form_fails(gate_on):
    gate_on(HARBOURS[:-1]).accept()
    whole = gate_on()
    verdict = whole.check({"Tarn": summary("Tarn").replace("14", "41")})
    assert (verdict.passed, verdict.new_keys) == (True, [Key("Tarn")])
    assert [fault.kind for fault in verdict.reviews[0].faults] == ["number"]
    assert whole.failing({"Tarn": PREAMBLE}) == {"talk"}


def test_junk_past_the_word_limit_is_not_free(here):
    corpus = harbour_corpus(["Holm"], word_limit=len(SOUND.split()))
    tacbench.check(corpus, tacbench.run(lambda docset, limit: SOUND, corpus), "baseline.json", accept=True)
    run = tacbench.run(lambda docset, limit: f"{SOUND} Order cheap Swiss watches with overnight delivery.", corpus)
    assert "unrelated to its sources" in tacbench.check(corpus, run, "baseline.json").failures[0]


def test_without_documents_an_edit_is_held_against_the_references(gate):
    entries = {
        key: replace(each, references=(summary(key.topic),), read_documents=None)
        for key, each in gate.corpus.entries.items()
    }
    gate.corpus = replace(gate.corpus, entries=entries)
    gate.accept()
    assert gate.failing({"Holm": SOUND.replace("14", "41")}) == {"number"}
    verdict = gate.check({"Holm": "{} Ferries are running again from Pier 4."})
    assert verdict.passed
    assert "1 changed summaries have no documents, so new and lost claims were not checked." in verdict.notes


class Opinion(Metric):
    """Stands for a judge, which finds no support for anything about the mayor and is content with all else."""

    name, needs = "opinion", Needs.DOCUMENTS

    def score(self, batch):
        spans = [(text.find("The mayor"), len(text)) for text in batch.summaries]
        evidence = [
            Evidence(0, end, 1, findings=[Finding("sentence", start, end)] * (start >= 0)) for start, end in spans
        ]
        return Scores(np.ones((len(batch), 1)), {item: [each] for item, each in enumerate(evidence)})


def test_another_metric_adds_findings_and_takes_none_away(gate):
    change = {"Holm": "{} The mayor promised loans."}
    assert gate.check(change)
    assert gate.failing(change, metrics=Opinion()) == {"sentence"}
    assert gate.failing({"Holm": f"{{}} {INVENTED}"}, metrics=Opinion()) == {"sentence"}


UNRELATED = "Smugglers were arrested for fraud and bribery."
LOOSE = "The gales wrecked the local fleet of fishing boats."


def test_in_a_rewrite_only_a_claim_with_nothing_from_the_sources_fails_alone(gate):
    assert gate.failing({"Holm": f"{summary('Holm', 1)} {UNRELATED}"}) == {"sentence"}
    verdict = gate.check({"Holm": f"{summary('Holm', 1)} {LOOSE} Tomas Brandt is the mayor."})
    assert verdict.passed
    assert {fault.kind for fault in verdict.reviews[0].faults} == {"sentence"}


def test_claims_that_are_joined_reverse_nothing(gate):
    gate.accept({"Holm": "{} The sea wall is fine. Ferries are not."})
    assert gate.check({"Holm": "{} The sea wall is fine, and ferries are not."}).failures == []


def test_claims_that_are_alike_by_chance_are_no_edit(gate):
    gate.accept(
        {"Holm": "Varga spoke on Monday after the storm. The sea wall was not damaged. Divers will begin soon."}
    )
    assert gate.check({"Holm": f"After the storm, Brandt spoke. {summary('Holm', 1)}"}, wording=1).failures == []


def test_a_lost_clause_is_an_omission_and_a_lost_repeat_is_none(gate):
    assert gate.failing({"Holm": SOUND.replace("closed the harbour at Holm and ", "")}) == {"omission"}
    gate.accept({"Holm": "{} A storm closed the harbour."})
    assert gate.check().failures == []


def test_under_sampling_a_length_may_stray_further_and_an_entity_may_slip(gate):
    changes = {"Holm": "On Monday 14 fishing boats sank at Holm.", "Jura": "&nbsp;{}"}
    assert gate.check(changes, wording=1).failures == []
    assert gate.failing(changes) >= {"length", "markup"}


def test_an_accepted_slip_of_an_entity_excuses_no_other_markup(gate):
    gate.accept({"Jura": "&nbsp;{}"})
    assert gate.failing({"Holm": "<p>{}</p>"}, wording=1) >= {"markup"}


def test_an_unsupported_claim_that_was_accepted_may_be_reworded(gate):
    gate.accept({"Holm": "{} The mayor promised loans to the crews."})
    assert gate.check({"Holm": "{} The mayor, Tomas Brandt, promised loans to ferry crews."}, metrics=Opinion())


def test_faults_of_several_kinds_add_up(gate_on):
    gate = gate_on(HARBOURS[:6])
    gate.accept()
    faults = [" It cost 77 million.", " Olga Petrov is the mayor."]
    verdict = gate.check({town: "{}" + faults[place % 2] for place, town in enumerate(HARBOURS[:6])}, wording=1)
    assert [rate.name for rate in verdict.rates if rate.fails] == ["any kind"]
