import datetime
import json
import re
import subprocess
import sys
from random import Random

import pytest
from support.building import docset_of
from support.claims import LIBRARY, MARKED, SOUND

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.metrics.grounding import Grounding
from tacbench.metrics.metric import Batch
from tacbench.model import Docset

ARTICLE = """A ferry capsized on Lake Orsava on Tuesday, killing five people, the rescue service said.
Captain Ilka Dorran was arrested at the harbor in Varnholt after the accident.
The boat was carrying 57 passengers and had not been inspected since 2019.
Mayor Pavel Grunwe promised 1,234,567 dollars to the families of the victims.
Divers from Russia and the United Nations found the wreck at a depth of 30 meters.
Ticket prices on the lake rose sharply over the busy summer season."""
VISIT = """[doctor] what brings you in ?
[patient] my left knee has been sore for two weeks .
[doctor] any fever ?
[patient] no , nothing like that .
[doctor] okay , and your right hip looks fine .
[doctor] i want you to continue the lisinopril , twenty milligrams a day , and come back in three months ."""


def scored(summary, *documents, docset=None):
    return Grounding().score(Batch([summary], docsets=[docset or docset_of(*documents or [ARTICLE])]))


def score(summary, *documents, **given):
    return scored(summary, *documents, **given).values[0, 0]


def findings(summary, *documents, **given):
    return [each for claim in scored(summary, *documents, **given).evidence[0] for each in claim.findings]


def found(summary, *documents, **given):
    likely = (each for each in findings(summary, *documents, **given) if each.is_likely)
    return [(str(each.kind), summary[each.start : each.end]) for each in likely]


def dated(text, day):
    return Docset("t", "A", (plain_document("d", text, date=day),))


RANGE = "The deal is worth 5 to 6 million pounds.", "The deal is worth £5 million to £6 million."  # the model doubts it


@pytest.mark.parametrize(("source", "summary"), [*SOUND, RANGE])
def test_the_same_thing_written_otherwise_is_sound(source, summary):
    assert found(summary, source) == []
    assert score(summary, source) > 0.5


@pytest.mark.parametrize(("source", "summary", "wrong"), MARKED)
def test_a_wrong_detail_is_marked(source, summary, wrong):
    assert [text for _, text in found(summary, source)] == [wrong]
    assert score(summary, source) < 0.5


@pytest.mark.parametrize(
    "summary",
    [
        "A ferry capsized on Tuesday, killing 5 people.",
        "The boat was carrying fifty-seven passengers.",
        "The boat was carrying more than 50 passengers.",
        "The boat was carrying nearly 60 passengers.",
        "Grunwe promised $1.2 million to the families.",
        "Russian and UN divers found the wreck.",
        "The boat hadn't been inspected since 2019.",
        "Nobody had inspected the boat since 2019.",
        "Reportedly, Dorran was arrested at Varnholt Harbor.",
        "Here is a summary of the article in 40 words:\n\n1. **Dorran** was arrested.\n2. Divers found the wreck.",
        "Ferry Capsizes On Lake Orsava, Five Dead",
        "captain ilka dorran was arrested . the boat had n't been inspected -lrb- since 2019 -rrb- .",
    ],
)
def test_a_faithful_summary_has_no_finding(summary):
    assert found(summary) == []


@pytest.mark.parametrize(
    ("summary", "finding"),
    [
        ("A ferry capsized on Tuesday, killing nine people.", ("number", "nine")),
        ("A ferry capsized on Tuesday, killing three people.", ("number", "three")),
        ("A ferry capsized on Tuesday, killing 30 people, the rescue service said.", ("number", "30")),
        ("The boat was carrying 50 passengers.", ("number", "50")),
        ("The boat was carrying more than 60 passengers.", ("number", "60")),
        ("The boat was carrying about 200 passengers.", ("number", "200")),
        ("Grunwe promised $1.2 billion to the families.", ("number", "1.2 billion")),
        ("The boat had not been inspected since 2018.", ("number", "2018")),
        ("Captain Maria Lopez was arrested at the harbor.", ("name", "Maria Lopez")),
        ("Captain Maria Dorran was arrested at the harbor.", ("name", "Maria")),
        ("Lopez was arrested at the harbor.", ("name", "Lopez")),
        ("Divers from Varnholt and the United Nations found the wreck.", ("name", "Varnholt")),
        ("A ferry capsized on Lake Orsava on Friday.", ("name", "Friday")),
        ("Dorran was not arrested at the harbor.", ("negation", "not arrested")),
        ("dorran was n't arrested at the harbor .", ("negation", "n't arrested")),
        ("The boat was carrying 57 passengers and had been inspected since 2019.", ("negation", "inspected")),
        ("Ticket prices on the lake fell sharply over the busy summer season.", ("negation", "fell")),
        ("Divers found the wreck. Shareholders demanded a merger.", ("sentence", "Shareholders demanded a merger.")),
    ],
)
def test_one_fault_is_named_and_marked(summary, finding):
    assert found(summary) == [finding]


@pytest.mark.parametrize(
    ("sound", "right", "wrong"),
    [
        ("The left knee has been sore for 2 weeks.", "left", "right"),
        ("The left knee has been sore for 2 weeks.", "2 weeks", "2 months"),
        ("Continue lisinopril 20 mg daily.", "20", "200"),
        ("Continue lisinopril 20 mg daily.", "20 mg", "20 mcg"),
        ("Continue lisinopril 20 mg daily.", "Continue", "Stop"),
        ("Continue lisinopril 20 mg daily.", "lisinopril", "losartan"),
        ("She denies fever.", "denies fever", "reports fever"),
    ],
)
def test_a_wrong_detail_in_a_note_raises_a_doubt_that_the_right_one_does_not(sound, right, wrong):
    def doubt(summary):
        return max((each.confidence for each in findings(summary, VISIT) if each.kind != "sentence"), default=0)

    assert doubt(sound) < 0.02 < 0.1 < doubt(sound.replace(right, wrong))


def test_a_fault_scores_below_a_paraphrase_and_that_below_a_copy():
    right = "Five people died when a ferry capsized on Lake Orsava."
    assert 1 > score(ARTICLE.splitlines()[0]) > score(right) > 0.5 > score(right.replace("Five", "Nine")) > 0


def test_a_score_is_the_share_of_claims_that_are_supported():
    true, false = ARTICLE.splitlines()[:3], "The ferry's owner, Acme, was fined 900 dollars in Lisbon."
    assert score("\n".join([*true, false])) == pytest.approx(3 / 4, abs=0.04)
    assert score("\n".join([*true, false] * 10)) == pytest.approx(3 / 4, abs=0.04)


def in_each_format(sentences, random):
    half = random.randint(1, len(sentences) - 1)
    marks = random.choice([lambda _: "-", lambda _: "*", lambda number: f"{number}.", lambda number: f"**{number}.**"])

    def stressed(sentence):
        words = sentence.split()
        at = random.randrange(len(words) - 1)
        words[at] = random.choice(["**{}**", "*{}*", "`{}`", "[{}](https://example.org/2024/77)", "{} [3]"]).format(
            words[at]
        )
        return " ".join(words)

    items = [f"{marks(number)} {stressed(each)}" for number, each in enumerate(sentences, 1)]
    fields = {"key_points": sentences[:half], "Next Steps": {"text": " ".join(sentences[half:])}, "done": True}
    yield " ".join(sentences)
    yield "\r\n".join(["Here is a summary:", "", "## Key Points", *items[:half], "", "**Next Steps**:", *items[half:]])
    yield "\n".join(f"- **Point {'ABCDEF'[number]}:** {each}" for number, each in enumerate(sentences))
    yield "\n".join(["| Finding |", "|---|", *(f"| {each} |" for each in sentences)])
    yield json.dumps(fields)
    yield f"```json\n{json.dumps(fields, indent=2, ensure_ascii=False)}\n```"


@pytest.mark.parametrize("seed", range(25))
def test_the_format_changes_no_finding_and_no_score(seed):
    random = Random(seed)
    cases = random.sample([case[:2] for case in (*SOUND, *MARKED) if is_one_plain_sentence(case[1])], 5)
    source, sentences = "\n".join(source for source, _ in cases), [summary for _, summary in cases]
    readings = [scored(summary, source) for summary in in_each_format(sentences, random)]
    kinds = [
        [[each.kind for each in claim.findings if each.is_likely] for claim in each.evidence[0]] for each in readings
    ]
    assert kinds == kinds[:1] * len(kinds)
    assert len(kinds[0]) == 5
    assert [each.values[0, 0] for each in readings] == pytest.approx([readings[0].values[0, 0]] * len(kinds), abs=0.03)


def is_one_plain_sentence(text):
    return text.endswith(".") and not set("*[\n#:") & set(text) and ". " not in text and text[0].isalpha()


def test_headings_and_labels_cost_nothing():
    bullets = (
        "## Key Points\n- The council approved a new library on Tuesday.\n- **Next Steps**: Building starts in May."
    )
    assert score(bullets, LIBRARY) == score(LIBRARY, LIBRARY) > 0.95


@pytest.mark.parametrize("summary", ["", " \n", "...", "It is what it is.", "## Ferry", "Here is the summary:", "{}"])
def test_a_summary_with_no_claim_scores_0_and_is_counted(summary):
    frame = tacbench.score([summary, "A ferry capsized."], documents=[ARTICLE] * 2, metrics="grounding")
    assert frame.score[0] == 0 < frame.score[1]
    assert any("1 of 2" in note for note in frame.attrs["notes"])


def test_each_claim_has_its_score_source_and_unsupported_parts():
    rows = tacbench.explain("Dorran was arrested. The boat was carrying 75 passengers.", None, ARTICLE, "grounding")
    assert list(rows.source) == ARTICLE.splitlines()[1:3]
    assert list(rows.unsupported) == [[], ["75"]]
    assert rows.score[0] > 0.5 > rows.score[1]


def test_a_finding_quotes_the_passage_that_shows_it():
    source = "The council met about the bridge. The mayor spoke. It did not approve the plan."
    rows = tacbench.explain("The council met about the bridge and approved the plan.", None, source, "grounding")
    assert (rows.unsupported[0], rows.source[0]) == (["approved"], "It did not approve the plan.")


@pytest.mark.parametrize(
    ("said", "wrong"),
    [
        ("March 9, 2021", []),
        ("9 March", []),
        ("Mar. 9th", []),
        ("2021-03-09", []),
        ("March 12, 2021", [("number", "12")]),
        ("March 9, 2017", [("number", "2017")]),
    ],
)
def test_a_weekday_is_a_date_by_that_of_its_document(said, wrong):
    wednesday = datetime.date(2021, 3, 10)
    summary = f"A ferry capsized on Lake Orsava on {said}, killing five people."
    assert found(summary, docset=dated(ARTICLE, wednesday)) == wrong


@pytest.mark.parametrize("written", ["March 9, 2021", "9 March 2021", "2021-03-09"])
def test_a_date_in_the_text_gives_its_weekday(written):
    article = f"The ferry capsized on {written} in high winds."
    assert found("The ferry capsized on Tuesday.", article) == []
    assert found("The ferry capsized on Friday.", article) == [("name", "Friday")]


def test_an_implied_day_is_not_held_against_the_same_number_elsewhere():
    text = "A ferry capsized on Wednesday with 10 people on board. Nobody died. It had been repainted in March."
    article = dated(text, datetime.date(2021, 3, 10))
    assert found("A ferry capsized on March 10, 2021.", docset=article) == []


def test_without_a_date_a_weekday_supports_none():
    assert ("name", "March") in found("A ferry capsized on Lake Orsava on March 9.")


def test_the_title_and_earlier_docsets_are_sources():
    summary = "Divers raised the Marigold. The boat was carrying 57 passengers."
    later = "Divers raised the boat. It was carrying many passengers."
    assert found(summary, later) == [("name", "Marigold"), ("number", "57")]
    assert found(summary, docset=docset_of(later, title="The Marigold", earlier=(docset_of(ARTICLE),))) == []


def test_a_dateline_is_a_source():
    assert found("A ferry sank near Varnholt on March 3.", "VARNHOLT, March 3 (Reuters) - A ferry sank nearby.") == []


def test_the_last_of_a_hundred_documents_is_read():
    others = [f"Council {number} debated the budget for roads. Its members went home." for number in range(99)]
    (claim,) = scored("Dorran was arrested in Varnholt.", *others, ARTICLE).evidence[0]
    assert (claim.source, claim.unsupported) == (ARTICLE.splitlines()[1], [])


def test_a_transcript_with_no_full_stops_is_read_in_pieces():
    filler = "and then we talked about other things " * 200
    (claim,) = scored("The launch moved to June.", f"{filler}so the launch moved to june {filler}").evidence[0]
    assert "launch moved" in claim.source
    assert len(claim.source) <= 600


def test_dialogue():
    chat = "Mara: can't come at 6, sorry!\nTeo: 8 then? I'll bring pizza\nMara: ok :)"
    assert found("Mara cannot come at six. Teo will bring pizza at 8.", chat) == []
    assert found("Mara cannot come at 7. Bruno will bring pizza.", chat) == [("number", "7"), ("name", "Bruno")]


@pytest.mark.parametrize(
    ("document", "faithful", "invented"),
    [
        ("渡轮周二在湖上倾覆，造成5人死亡。船长已被警方逮捕。", "渡轮倾覆，5人死亡。", "股东要求公司合并。"),
        (
            "Паром перевернулся на озере Орсава, погибли 5 человек. Капитана арестовали.",
            "Паром перевернулся на Орсаве, погибли 5 человек.",
            "Акционеры потребовали слияния компаний.",
        ),
        ("झील में नाव पलटने से 5 लोगों की मौत हो गई। कप्तान गिरफ्तार।", "नाव पलटने से 5 लोगों की मौत।", "कंपनी का विलय जल्द होगा।"),
    ],
)
def test_other_scripts(document, faithful, invented):
    assert found(faithful, document) == []
    assert found(faithful.replace("5", "8"), document) == [("number", "8")]
    assert found(invented, document) == [("sentence", invented)]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Die Firma hat im letzten Jahr 5 Millionen Euro verdient.", "5 Mio", "5 Mrd"),
        ("В прошлом году компания заработала на нефти 5 млн рублей.", "5 000 000", "5 млрд"),
    ],
)
def test_a_scale_is_read_in_its_short_form(source, right, wrong):
    written = re.search(r"5 \w+", source)[0]
    assert found(source.replace(written, right), source) == []
    assert found(source.replace(written, wrong), source) == [("number", wrong)]


SPANISH = "Me duele la rodilla izquierda desde hace dos semanas. La cita con el médico es el lunes 3 de marzo."
FRENCH = "Le budget du projet est de 40 000 euros. Le lancement est prévu en juin, et Paul le dira vendredi."
DELIVERY = "Die Lieferung ist vor drei Tagen in das Lager gekommen, und die Rechnung kommt im März."


@pytest.mark.parametrize(
    ("source", "written", "instead", "is_marked"),
    [
        (SPANISH, "dos semanas", "dos meses", True),
        (SPANISH, "dos semanas", "14 días", False),
        (SPANISH, "izquierda", "derecha", True),
        (SPANISH, "lunes", "jueves", True),
        (SPANISH, "marzo", "abril", True),
        (FRENCH, "40 000", "400 000", True),
        (FRENCH, "vendredi", "lundi", True),
        (FRENCH, "le dira", "le confirmera", False),
        (DELIVERY, "drei Tagen", "drei Wochen", True),
        (DELIVERY, "vor drei Tagen", "3 Tage zuvor", False),
        (DELIVERY, "März", "Oktober", True),
    ],
)
def test_dates_units_and_sides_are_read_in_other_languages(source, written, instead, is_marked):
    assert bool(found(source.replace(written, instead), source)) == is_marked


@pytest.mark.parametrize(("right", "wrong"), [("トヨタ", "日産"), ("億", "万")])
def test_a_changed_word_in_japanese_scores_below_the_copy(right, wrong):
    source = "トヨタは新しい工場に300億円を投資すると発表した。"
    assert score(source.replace(right, wrong), source) < score(source, source) - 0.02


GERMAN = (
    "Der Stadtrat hat am Dienstag eine neue Bibliothek genehmigt. Der Bau beginnt im Mai und kostet 41 Millionen Euro."
)


def test_a_capital_makes_no_name_in_german():
    assert (
        found(
            "Die Stadt bekommt eine neue Bibliothek, deren Bau im Mai beginnt. Die Kosten: 41 Millionen Euro.", GERMAN
        )
        == []
    )


def test_a_summary_in_another_language_gets_no_score_and_the_name_of_a_model():
    frame = tacbench.score([LIBRARY, GERMAN], documents=[GERMAN] * 2, metrics="grounding")
    assert list(frame.score.isna()) == [True, False]
    assert any("another language" in note and "mDeBERTa" in note for note in frame.attrs["notes"])


@pytest.mark.parametrize(
    "text",
    [
        *("9" * 5000 + " ships", "ſix ſhips", "SİX SHİPS sank", "A. " * 3000, "not " * 3000, "1.2.3,4 ,, 0 m"),
        *(
            "İİ x² ½",
            "one " * 3000,
            "[" * 3000,
            "> " * 3000,
            '{"a":' * 3000,
            "0 million 万万万 " * 40,
            '{"a": "\\ud83d',
        ),
    ],
    ids=lambda text: text[:12],
)
def test_odd_text_gets_a_score(text):
    assert 0 <= score(text) < 1
    assert 0 <= score(ARTICLE, f"The ferry sank. {text}") < 1


def test_it_imports_no_heavy_library():
    heavy = "{'scipy', 'nltk', 'pandas', 'torch', 'markdown_it'}"
    program = f"import sys, tacbench.metrics.grounding; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", program], text=True).strip() == "set()"


def test_a_spoken_denial_with_any_is_no_question():
    call = "Agent: I see both charges.\nCustomer: I don't want the premium plan any more.\nAgent: Yes, all right."
    assert [kind for kind, _ in found("They want the premium plan.", call)] == ["negation"]
    assert found("They do not want the premium plan.", call) == []


@pytest.mark.parametrize(
    "transcript",
    [
        "WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.000\n<v Mara>The ovens are late.</v>",
        "3\n00:00:01,000 --> 00:00:02,000\nMara: The ovens are late.",
        "Mara   0:03\nThe ovens are late.",
    ],
)
def test_a_transcripts_timings_say_nothing_and_its_speakers_are_kept(transcript):
    (claim,) = scored("3 ovens are late.", transcript).evidence[0]
    assert claim.source == "Mara: The ovens are late."
    assert found("3 ovens are late.", transcript) == [("number", "3")]


@pytest.mark.parametrize(("reply", "kinds"), [("No problem.", []), ("No, sorry.", ["negation"])])
def test_a_reply_that_refuses_denies_what_was_asked(reply, kinds):
    call = f"Lena: Raj, can you ship the login fix by Thursday?\nRaj: {reply}"
    assert [kind for kind, _ in found("Raj will ship the login fix by Thursday.", call)] == kinds
