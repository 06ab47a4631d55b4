"""The gate on a clinical note, and on a call's summary in Markdown and in JSON."""

import json

import pytest

VISIT = """[doctor] hi , ms. kerr . so what brings you in ?
[patient] my left knee has been hurting for three weeks , since i slipped on the ice .
[doctor] all right . any fever or chills ?
[patient] no , no fever .
[doctor] okay . the right knee looks fine . on the left knee there is mild swelling . your x-ray shows no fracture .
[doctor] so i think it's a sprain . i'm gon na prescribe meloxicam , fifteen milligrams once a day .
[doctor] for your blood pressure , continue the lisinopril , twenty milligrams daily . we checked it two months ago .
[doctor] let's follow up in six weeks .
[patient] okay , thank you ."""
PLAN = """
ASSESSMENT AND PLAN:
- Knee sprain: Prescribe meloxicam 15 mg once a day.
- Blood pressure: Continue lisinopril 20 mg daily.
- Follow up in six weeks."""
NOTE = f"""HISTORY OF PRESENT ILLNESS: Ms. Kerr has had left knee pain for three weeks, since she slipped on the ice.
She denies fever.
RESULTS:
The x-ray shows no fracture.{PLAN}"""

CALL = """Mara: The boiler at the Alder depot failed on Monday. The supplier quoted $4,200 for the repair.
Tom: Then we will not replace it this year. I'll check for the warranty papers by Wednesday.
Mara: Good. I'll ring the supplier on Friday."""
ACTIONS = "- Check for the warranty papers by Wednesday\n- Ring the supplier on Friday"
MINUTES = f"""## Summary
- The boiler at the Alder depot failed on Monday.
- The supplier quoted $4,200.

## Action items
{ACTIONS}"""
RECORD = {
    "summary": "The boiler at the Alder depot failed on Monday. The supplier quoted $4,200.",
    "action_items": [{"owner": "Mara", "task": "Ring the supplier", "due": "Friday"}],
}


@pytest.mark.parametrize(
    "edit",
    [
        ("15 mg", "150 mg"),
        ("15 mg", "15 mcg"),
        ("15 mg", "20 mg"),
        ("once a day", "three times a day"),
        ("left", "right"),
        ("meloxicam", "naproxen"),
        ("six weeks", "six months"),
        ("denies", "reports"),
        ("Continue", "Stop"),
        ("no fracture", "a fracture"),
    ],
)
def test_one_wrong_detail_in_a_note_fails(gate_of, edit):
    assert gate_of(VISIT, NOTE).failing({"t0": NOTE.replace(*edit)}) & {"number", "name", "negation", "word"}


@pytest.mark.parametrize(
    "edit",
    [
        ("15 mg", "15 milligrams"),
        ("shows", "demonstrates"),
        ("Prescribe", "Start"),
        ("six", "6"),
        ("RESULTS", "IMAGING"),
    ],
)
def test_a_sound_edit_of_a_note_passes(gate_of, edit):
    assert gate_of(VISIT, NOTE).check({"t0": NOTE.replace(*edit)}).failures == []


@pytest.mark.parametrize(
    ("source", "accepted", "cut", "quoted"),
    [
        (VISIT, NOTE, PLAN, "Prescribe meloxicam 15 mg once a day."),
        (VISIT, NOTE, "\n- Blood pressure: Continue lisinopril 20 mg daily.", "Continue lisinopril 20 mg daily."),
        (VISIT, NOTE, " 20 mg", "Continue lisinopril 20 mg daily."),
        (CALL, MINUTES, ACTIONS, "Check for the warranty papers by Wednesday"),
    ],
)
@pytest.mark.parametrize("topics", [1, 7])
def test_an_omission_from_one_summary_or_from_all_fails_and_is_quoted(gate_of, source, accepted, cut, quoted, topics):
    verdict = gate_of(source, accepted, 7).check({f"t{each}": accepted.replace(cut, "") for each in range(topics)})
    assert sum(f'leaves out "{quoted}"' in failure for failure in verdict.failures) == topics


def test_action_items_that_give_way_to_none_are_an_omission(gate_of):
    accepted = MINUTES.replace("- The supplier quoted $4,200.\n", "")
    assert gate_of(CALL, accepted).failing({"t0": accepted.replace(ACTIONS, "- None")}) == {"omission"}


def test_sound_rewording_passes_in_one_summary_and_in_all(gate_of):
    gate = gate_of(CALL, MINUTES, 10)
    assert gate.check({"t0": MINUTES.replace("Check for", "Look for")}).failures == []
    reworded = MINUTES.replace("Check for", "Look for").replace("failed", "broke down").replace("Ring", "Phone")
    assert gate.check({f"t{each}": reworded for each in range(10)}).failures == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(RECORD)[:60], "broken JSON: Unterminated string"),
        (json.dumps(RECORD)[:-1], "broken JSON"),
        (json.dumps(RECORD).replace("action_items", "actions"), 'lacks the key "action_items"'),
        (repr(RECORD), "double quotes"),
        (RECORD["summary"], "not JSON"),
        (json.dumps(RECORD | {"action_items": []}), 'leaves out "'),
        (json.dumps(RECORD).replace("4,200", "2,400"), "has a number"),
        (json.dumps(RECORD).replace("Friday", "Sunday"), "summary t0"),
    ],
)
def test_a_fault_in_json_fails_and_names_its_cause(gate_of, text, cause):
    assert cause in gate_of(CALL, json.dumps(RECORD)).check({"t0": text}).failures[-1]


def test_owners_that_change_places_fail_and_items_that_do_pass(gate_of):
    items = [*RECORD["action_items"], {"owner": "Tom", "task": "Check for the warranty papers", "due": "Wednesday"}]
    gate = gate_of(CALL, json.dumps(RECORD | {"action_items": items}))
    assert gate.check({"t0": json.dumps(RECORD | {"action_items": items[::-1]})})
    swapped = [items[0] | {"owner": "Tom"}, items[1] | {"owner": "Mara"}]
    assert gate.failing({"t0": json.dumps(RECORD | {"action_items": swapped})}) == {"name"}


def test_an_items_label_is_no_section_but_may_not_name_someone_else(gate_of):
    accepted = "## Action items\n- **Mara:** ring the supplier\n- **Tom:** check the warranty papers"
    gate = gate_of(CALL, accepted)
    assert gate.check({"t0": accepted.replace("**Mara:**", "Mara will")}).failures == []
    assert gate.failing({"t0": accepted.replace("Mara", "Priya")}) == {"name"}
    assert gate.failing({"t0": accepted.removesuffix("rs")}) == {"cut-off"}


@pytest.mark.parametrize("layout", [{"indent": 4}, {"separators": ",:"}, {"sort_keys": True}])
def test_the_same_json_laid_out_otherwise_passes(gate_of, layout):
    verdict = gate_of(CALL, json.dumps(RECORD), 8).check(
        {f"t{each}": json.dumps(RECORD, **layout) for each in range(8)}
    )
    assert (verdict.failures, verdict.is_sampled) == ([], False)


def test_a_summary_that_loops_for_thousands_of_sentences_is_compared_with_few_rivals(gate_of, monkeypatch):
    """Work is counted, and not timed: the claims that are weighed against each other must not grow as a square."""
    from collections import Counter

    gate, weighed, intersect = gate_of(CALL, "The boiler failed. " * 500, 1), [], Counter.__and__
    monkeypatch.setattr(Counter, "__and__", lambda *pair: weighed.append(1) or intersect(*pair))
    gate.check({"t0": "The boiler has failed. " * 500})
    assert len(weighed) < 5000


@pytest.mark.parametrize("edit", [("left", "right"), ("15 mg", "20 mg"), ("meloxicam", "naproxen")])
def test_putting_a_detail_right_passes(gate_of, edit):
    assert gate_of(VISIT, NOTE.replace(*edit)).check({"t0": NOTE}).failures == []


def test_a_rare_word_that_may_be_a_synonym_fails_only_if_few_summaries_were_reworded(gate_of):
    gate, reworded = gate_of(VISIT, NOTE, 8), NOTE.replace("has had", "has felt").replace("slipped", "fell")
    others = {f"t{each}": reworded for each in range(1, 8)}
    assert gate.failing({"t0": NOTE.replace("fracture", "tumor")}) == {"word"}
    assert gate.failing(others | {"t0": NOTE.replace("fracture", "tumor")}) == set()
    assert gate.failing(others | {"t0": NOTE.replace("meloxicam", "naproxen")}) & {"word", "name"}


def test_a_label_that_the_sources_never_had_may_change(gate_of):
    gate = gate_of(CALL, json.dumps(RECORD | {"mood": "neutral"}))
    assert gate.check({"t0": json.dumps(RECORD | {"mood": "calm"})}).failures == []


def test_a_wrong_detail_in_french_fails_and_the_report_says_what_it_cannot_see(gate_of):
    call = "Marie : Le budget du projet est de 40 000 euros.\nPaul : Je vais appeler le fournisseur vendredi."
    minutes = "Le budget du projet est de 40 000 €. Paul appellera le fournisseur vendredi."
    gate = gate_of(call, minutes)
    assert gate.failing({"t0": minutes.replace("40 000", "400 000")}) == {"number"}
    assert gate.failing({"t0": minutes.replace("Paul", "Marie")}) == {"name"}
    verdict = gate.check({"t0": minutes.replace("appellera", "contactera")})
    assert verdict.passed
    assert any("not in English" in note for note in verdict.notes)


def test_a_flag_that_flips_fails_and_one_that_moves_passes(gate_of):
    gate = gate_of(CALL, json.dumps({"resolved": False, "urgent": True} | RECORD))
    assert gate.failing({"t0": json.dumps({"resolved": True, "urgent": True} | RECORD)}) == {"negation"}
    assert gate.check({"t0": json.dumps(RECORD | {"urgent": True, "resolved": False})}).passed
