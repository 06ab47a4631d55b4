import datetime
import subprocess
import sys

import pytest
from support.building import docset_of

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.metrics.grounding.alignment import align
from tacbench.metrics.grounding.numbers import read_number
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.support import WEIGHTS, word_support
from tacbench.metrics.grounding.weights import load_weights
from tacbench.model import Docset

ARTICLE = """A ferry capsized on Lake Orsava on Tuesday, killing five people, the rescue service said.
Captain Ilka Dorran was arrested at the harbor in Varnholt after the accident.
The boat was carrying 57 passengers and had not been inspected since 2019.
Mayor Pavel Grunwe promised 1,234,567 dollars to the families of the victims.
Divers from Russia and the United Nations found the wreck at a depth of 30 meters.
Ticket prices on the lake rose sharply over the busy summer season."""


def check(summary, sources):
    return [word_support(sentence).claim(load_weights(WEIGHTS)) for sentence in align(summary, sources)]


def found(summary, *documents, docset=None):
    claims = check(summary, Sources(docset or docset_of(*documents or [ARTICLE])))
    return [(str(each.kind), summary[each.start : each.end]) for claim in claims for each in claim.findings]


def scores(summaries, document=ARTICLE):
    return list(tacbench.score(summaries, documents=[document] * len(summaries), metrics="grounding").score)


def dated(text, day):
    return Docset("t", "A", (plain_document("d", text, date=day),))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("five", 5),
        ("Twenty-three", 23),
        ("twenty - three", 23),
        ("two hundred and six", 206),
        ("three million two hundred thousand", 3_200_000),
        ("two dozen", 24),
        ("1.2 million", 1_200_000),
        ("1,200,000", 1_200_000),
        ("4bn", 4_000_000_000),
        ("21st", 21),
        ("8:00", 8),
        ("twenty-first", 21),
        ("٤٢", 42),
    ],
)
def test_a_number_has_its_value_however_it_is_written(text, value):
    assert read_number(text).value == value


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
        ("The boat took its passengers to 50.", ("number", "50")),
        ("The boat was carrying about 200 passengers.", ("number", "200")),
        ("Grunwe promised $1.2 billion to the families.", ("number", "1.2 billion")),
        ("The boat had not been inspected since 2018.", ("number", "2018")),
        ("Captain Maria Lopez was arrested at the harbor.", ("name", "Maria Lopez")),
        ("Captain Maria Dorran was arrested at the harbor.", ("name", "Maria")),
        ("Lopez was arrested at the harbor.", ("name", "Lopez")),
        ("Captain Grunwe was arrested at the harbor in Varnholt.", ("name", "Captain Grunwe")),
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


def test_a_fault_scores_below_a_paraphrase_and_an_invention_below_both():
    right = "Five people died when a ferry capsized on Lake Orsava."
    copied, paraphrase, wrong = scores([ARTICLE.splitlines()[0], right, right.replace("Five", "Nine")])
    assert 1 > copied > paraphrase > 0.5 > wrong > 0
    assert scores(["Shareholders of Acme demanded a merger in 1987."])[0] < wrong


def test_true_sentences_do_not_hide_a_false_one():
    assert scores([f"{ARTICLE}\nThe ferry's owner, Acme, was fined 900 dollars."])[0] < 0.8 * scores([ARTICLE])[0]


@pytest.mark.parametrize("summary", ["", " \n", "...", "It is what it is.", "Ferry", "Here is the summary:", "<pad>"])
def test_a_summary_with_no_claim_scores_0_and_is_counted(summary):
    frame = tacbench.score([summary, "A ferry capsized."], documents=[ARTICLE] * 2, metrics="grounding")
    assert frame.score[0] == 0 < frame.score[1]
    assert any("1 of 2" in note for note in frame.attrs["notes"])


def test_each_sentence_has_its_score_source_and_unsupported_parts():
    rows = tacbench.explain("Dorran was arrested. The boat was carrying 75 passengers.", documents=ARTICLE)
    assert list(rows.source) == ARTICLE.splitlines()[1:3]
    assert list(rows.unsupported) == [[], ["75"]]
    assert rows.score[0] > 0.5 > rows.score[1]


@pytest.mark.parametrize(
    ("said", "wrong"),
    [
        ("March 9, 2021", []),
        ("9 March", []),
        ("Mar. 9th", []),
        ("March 12, 2021", [("number", "12")]),
        ("March 9, 2017", [("number", "2017")]),
    ],
)
def test_a_weekday_is_a_date_by_that_of_its_document(said, wrong):
    wednesday = datetime.date(2021, 3, 10)
    assert found(f"A ferry capsized on {said}.", docset=dated(ARTICLE, wednesday)) == wrong


def test_a_date_that_is_meant_costs_nothing():
    sources = Sources(dated(ARTICLE, datetime.date(2021, 3, 10)))
    as_written, as_date = (
        check(f"It capsized on {day}, killing five.", sources) for day in ("Tuesday", "March 9, 2021")
    )
    assert as_date[0].score == as_written[0].score


@pytest.mark.parametrize("written", ["March 9, 2021", "9 March 2021", "2021-03-09"])
def test_a_date_in_the_text_gives_its_weekday(written):
    article = f"The ferry capsized on {written} in high winds."
    assert found("The ferry capsized on Tuesday.", article) == []
    assert found("The ferry capsized on Friday.", article) == [("name", "Friday")]


def test_without_a_date_a_weekday_supports_none():
    assert found("A ferry capsized on March 9.") == [("name", "March"), ("number", "9")]


def test_the_title_and_earlier_docsets_are_sources():
    summary = "Divers raised the Marigold, which had 57 passengers."
    later = "Divers raised the boat."
    assert found(summary, later) == [("name", "Marigold"), ("number", "57")]
    assert found(summary, docset=docset_of(later, title="The Marigold", earlier=(docset_of(ARTICLE),))) == []


def test_a_dateline_is_a_source():
    assert found("A ferry sank near Varnholt on March 3.", "VARNHOLT, March 3 (Reuters) - A ferry sank nearby.") == []


def test_the_last_of_a_hundred_documents_is_read():
    others = [f"Council {number} debated the budget for roads. Its members went home." for number in range(99)]
    (claim,) = check("Dorran was arrested in Varnholt.", Sources(docset_of(*others, ARTICLE)))
    assert (claim.source, claim.findings) == (ARTICLE.splitlines()[1], ())


def test_a_transcript_with_no_full_stops_is_read_in_pieces():
    filler = "and then we talked about other things " * 200
    (claim,) = check("The launch moved to June.", Sources(docset_of(f"{filler}so the launch moved to june {filler}")))
    assert "launch moved" in claim.source
    assert len(claim.source) <= 600


def test_dialogue():
    chat = "Mara: can't come at 6, sorry!\nTeo: 8 then? I'll bring pizza\nMara: ok :)"
    assert found("Mara cannot come at six. Teo will bring pizza at 8.", chat) == []
    assert found("Mara cannot come at six. Bruno will bring pizza at 9.", chat) == [("name", "Bruno"), ("number", "9")]


@pytest.mark.parametrize(
    ("document", "faithful", "invented"),
    [
        ("渡轮周二在湖上倾覆，造成5人死亡。船长已被警方逮捕。", "渡轮倾覆，5人死亡。", "股东要求公司合并。"),
        (
            "Паром перевернулся на озере Орсава, погибли 5 человек. Капитана арестовали.",
            "Паром перевернулся на Орсаве, погибли 5 человек.",
            "Акционеры потребовали слияния компаний.",
        ),
        ("झील में नाव पलटने से 5 लोगों की मौत हो गई। कप्तान गिरफ्तार।", "नाव पलटने से 5 लोगों की मौत।", "कंपनी का विलय होगा।"),
    ],
)
def test_other_scripts(document, faithful, invented):
    assert found(faithful, document) == []
    assert found(faithful.replace("5", "8"), document) == [("number", "8")]
    assert found(invented, document) == [("sentence", invented)]


@pytest.mark.parametrize(
    "text",
    ["9" * 5000 + " ships", "ſix ſhips", "SİX SHİPS sank", "A. " * 3000, "not " * 3000, "1.2.3,4 ,, 0 m", "İİ x² ½"],
)
def test_odd_text_gets_a_score(text):
    for claim in [*check(text, Sources(docset_of(ARTICLE))), *check(ARTICLE, Sources(docset_of(text)))]:
        assert 0 < claim.score < 1


def test_it_imports_no_heavy_library():
    program = "import sys, tacbench.metrics.grounding; print({'scipy', 'nltk', 'pandas', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", program], text=True).strip() == "set()"
