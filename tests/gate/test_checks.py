import pytest
from support.building import docset_of
from support.harbour import article, summary

from tacbench.gate.checks.background import Background
from tacbench.gate.checks.finding import faults_of
from tacbench.gate.checks.reading import Reading

SOUND = summary("Holm")
OFFER = "If it would be useful, I can also turn all of this into a timeline of the week of the storm."


def find_faults(summary, docset):
    return faults_of(Reading.of(summary, Background(docset)))


def faults(text, source=None):
    text = text.replace("{}", SOUND)
    found = find_faults(text, docset_of(source or article("Holm")))
    return [(str(fault.check), text[fault.start : fault.end]) for fault in found if fault.is_plain]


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
        ("assistantfinalThe storm sank 14 boats.", "markup", "assistantfinalThe"),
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
            "{} Whisk the eggs with sugar and fold in the flour.",
            "junk",
            "Whisk the eggs with sugar and fold in the flour.",
        ),
    ],
)
def test_a_plain_fault_is_named_and_marked(text, check, marked):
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
        "The storm at Holm has had these effects on the town:\n- 14 boats sank\n- the harbour closed",
    ],
)
def test_sound_prose_has_no_plain_fault(text):
    assert faults(text) == []


def test_what_the_sources_have_is_no_fault():
    source = "Der Sturm versenkte vierzehn Boote im Hafen. Die Taucher heben sie am Freitag, meldet #hafenfunk."
    assert faults("Der Sturm versenkte im Hafen vierzehn Boote, meldet #hafenfunk.", source) == []
    assert faults("暴风雨使十四艘渔船沉没。", "周一，暴风雨使港口的十四艘渔船沉没。潜水员周五开始打捞。") == []


def test_a_fault_of_fact_comes_with_its_source():
    text = SOUND.replace("14", "40")
    (fault,) = find_faults(text, docset_of(article("Holm")))
    assert (fault.check, text[fault.start : fault.end]) == ("number", "40")
    assert fault.source.endswith("sank 14 fishing boats.")


def test_a_sentence_that_two_articles_share_is_no_plain_repetition():
    shared = "Divers will begin to raise the boats on Friday."
    twice = f"{shared}\nA storm closed the harbour.\n{shared}"
    (fault,) = find_faults(twice, docset_of(f"A storm closed the harbour. {shared}", shared))
    assert (fault.check, fault.is_plain) == ("repetition", False)
    assert faults(twice, f"A storm closed the harbour. {shared}") == [("repetition", shared)]


def test_a_short_summary_after_two_preambles_is_no_refusal():
    text = "Sure! Here is a summary: The mill burned, and 12 were hurt."
    found = find_faults(text, docset_of("The mill burned. Nobody was hurt."))
    marked = [(fault.check, text[fault.start : fault.end]) for fault in found]
    assert marked[:2] == [("talk", "Sure! Here is a summary:"), ("number", "12")]
