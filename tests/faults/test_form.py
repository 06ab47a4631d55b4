import json

import pytest
from support.harbour import HARBOURS, article, harbour_corpus, summary

from tacbench.faults.draft import Original
from tacbench.faults.kinds import describe
from tacbench.faults.style import learn_style
from tacbench.faults.survey import distinct, form_faults, survey
from tacbench.model import Key, Run

SOUND = summary("Holm")
OFFER = "If it would be useful, I can also turn all of this into a timeline of the week of the storm."
NOTES = "## Summary\n- A storm sank 14 boats\n\n## Action items\n- **Divers** will raise the boats"
RECORD = {"summary": SOUND, "action_items": [{"task": "Raise the boats", "due": None}], "boats": 14}


def find(text, source=None, like=SOUND):
    """Finds the faults of a summary in a run whose summaries are `like` this."""
    return distinct(form_faults(text, Original(source or article("Holm")), learn_style([like])))


def faults(text, source=None, like=SOUND):
    text = text.replace("{}", SOUND)
    return [(str(fault.kind), text[fault.start : fault.end]) for fault in find(text, source, like)]


@pytest.mark.parametrize(
    ("text", "check", "marked"),
    [
        (" ... ", "empty", " ... "),
        ("I'm afraid I can't do that for Holm.", "refusal", "I'm afraid I can't do that for Holm."),
        ("Quota exhausted, retry tomorrow.", "refusal", "Quota exhausted, retry tomorrow."),
        ("With pleasure! Your recap:\n{}", "talk", "With pleasure! Your recap:"),
        ("Here you are: {}", "talk", "Here you are:"),
        ("{} Shall I translate it too?", "talk", "Shall I translate it too?"),
        (f"{{}} {OFFER}", "talk", OFFER),
        ("<think>Keep it short.</think>{}", "reasoning", "<think>Keep it short.</think>"),
        ("Keep it short.</think>{}", "reasoning", "Keep it short.</think>"),
        ("I should stick to the facts. {}", "reasoning", "I should stick to the facts."),
        ("```\n{}\n```", "markup", "```"),
        ('{"text": "{}"}', "markup", '{"text":'),
        ("# Holm\n{}", "markup", "# "),
        ("- {}", "markup", "- "),
        (SOUND.replace("Holm", "**Holm**"), "markup", "**Holm**"),
        ("{}<|eot_id|>", "markup", "<|eot_id|>"),
        ("{} 🌊", "markup", "🌊"),
        (SOUND.replace("Holm", "{town}"), "slot", "{town}"),
        (SOUND.replace("Holm", "[TOWN]"), "slot", "[TOWN]"),
        ("{} The mayor promised lo", "cut-off", "lo"),
        ("{} The mayor promised loans to the.", "cut-off", "the."),
        ("{} Ferries are running again. Ferries are running again.", "repetition", "Ferries are running again."),
        (
            "{} Ferries are running again. Also, ferries are running again.",
            "repetition",
            "Also, ferries are running again.",
        ),
        ("{} Crews lost nets and nets and nets and nets.", "repetition", "Crews lost nets and nets and nets and nets."),
        ("{} Les plongeurs vont renflouer les bateaux.", "language", "Les plongeurs vont renflouer les bateaux."),
        (SOUND.replace("storm", "шторм"), "language", "шторм"),
        (
            "{} Whisk the eggs with sugar, fold in the flour and bake.",
            "junk",
            "Whisk the eggs with sugar, fold in the flour and bake.",
        ),
    ],
)
def test_a_fault_is_named_and_marked(text, check, marked):
    assert (check, marked) in faults(text)


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        summary("Holm", 1),
        '{} "I hope you never do," a skipper said.',
        "{} I have never seen such waves, and I hope you never do.",
        "The article reports that a storm sank 14 boats at Holm. The article does not give the cost.",
        "Storm at Holm: 14 fishing boats sank in the harbour.",
        '{} A skipper had "never seen such [high] waves."',
        "{} The loans are what the crews had asked for.",
        "{} It was the worst storm since World War I.",
        "{} The mayor dropped the fees that shop owners had objected to.",
        "{} Emergency responders continued operations overnight.",
        "Gales have wrecked a fleet in a coastal town.",
    ],
)
def test_sound_prose_has_no_fault(text):
    assert faults(text) == []


def test_what_the_sources_have_is_no_fault():
    source = "Der Sturm versenkte vierzehn Boote im Hafen. Die Taucher heben sie am Freitag, meldet #hafenfunk."
    assert faults("Der Sturm versenkte im Hafen vierzehn Boote, meldet #hafenfunk.", source) == []
    assert faults("暴风雨使十四艘渔船沉没。", "周一，暴风雨使港口的十四艘渔船沉没。潜水员周五开始打捞。") == []


def test_a_short_summary_after_two_preambles_is_no_refusal():
    text = "Sure! Here is a summary: The mill burned, and 12 were hurt."
    assert faults(text, "The mill burned. Nobody was hurt.") == [("talk", "Sure! Here is a summary:")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(RECORD)[:40], "broken JSON: Unterminated string"),
        (json.dumps(RECORD)[:-1], "broken JSON: Expecting ','"),
        (json.dumps(RECORD)[:-1] + ",}", "broken JSON"),
        (json.dumps(RECORD | {"boats": float("nan")}), "NaN is no JSON value"),
        (repr(RECORD), "broken JSON: Expecting property name enclosed in double quotes"),
        (SOUND, "it is text, and not JSON"),
        (json.dumps([SOUND]), "it has no JSON object"),
        (json.dumps(RECORD).replace("action_items", "actions"), 'it lacks the key "action_items"'),
        (json.dumps(RECORD).replace("task", "what"), 'it lacks the key "action_items.task"'),
        (json.dumps(RECORD | {"action_items": "none"}), '"action_items" is text, and not a list'),
        (f"```json\n{json.dumps(RECORD)}\n```", "a code fence"),
    ],
)
def test_leaving_a_runs_json_is_a_fault_that_names_its_cause(text, cause):
    assert cause in describe(find(text, like=json.dumps(RECORD))[0])


@pytest.mark.parametrize(
    ("text", "like"),
    [
        (json.dumps(RECORD, indent=2), json.dumps(RECORD)),
        (json.dumps(RECORD | {"action_items": [], "town": "Holm"}, separators=",:"), json.dumps(RECORD)),
        (f"```json\n{json.dumps(RECORD, indent=2)}\n```", f"```json\n{json.dumps(RECORD)}\n```"),
        (NOTES, NOTES.replace("*", "")),
        (NOTES.replace("Action items", "Next steps"), NOTES),
        (NOTES.replace("## Action items", "**Action Items:**"), NOTES),
    ],
)
def test_keeping_to_a_runs_format_is_no_fault(text, like):
    assert find(text, like=like) == []


def test_losing_a_section_or_the_lists_is_a_fault():
    (fault,) = find(NOTES.replace("## Action items", ""), like=NOTES)
    assert describe(fault) == 'breaks the format (it lacks the section "Action items")'
    (fault,) = find(SOUND, like="- A storm sank 14 boats")
    assert describe(fault) == "breaks the format (it has no headings, lists or tables)"


def test_each_run_is_held_to_its_own_format():
    notes = {Key(town): NOTES for town in HARBOURS}
    prose = {Key(town): summary(town) for town in HARBOURS}
    runs = {"notes": Run("notes", notes | {Key("Jura"): SOUND}), "prose": Run("prose", prose | {Key("Holm"): NOTES})}
    found = survey(harbour_corpus(HARBOURS), runs)
    assert {(run, key.topic): faults[0].kind for (run, key), faults in found.items()} == {
        ("notes", "Jura"): "structure",
        ("prose", "Holm"): "markup",
    }


def test_a_run_that_translates_has_no_fault_of_language_or_junk():
    german = "Ein Sturm hat den Hafen gesperrt und vierzehn Boote versenkt, die ab Freitag gehoben werden sollen."
    assert find(german, like=german) == []
    assert [describe(fault) for fault in find(german)] == ["has text in another language (German)"]
