import json
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.building import docset_of

import tacbench
from tacbench.claims.findings import Kind
from tacbench.metrics.completeness import Completeness
from tacbench.metrics.metric import Batch
from tacbench.text.words import stop_words, words

BRIDGE = "The council voted on Tuesday to close the harbour bridge for repairs."
CRACKS = "Engineers found deep cracks in two of the bridge's steel girders."
COST = "Mending the bridge will cost $4 million and take nine months."
FERRY = "A free ferry will carry commuters across the harbour meanwhile."
SANDWICHES = "Sandwiches were served afterwards."
ARTICLE = " ".join([SANDWICHES, BRIDGE, CRACKS, COST, FERRY])
SUMMARY = ["The council will close the harbour bridge.", "Its girders have deep cracks."]

CALL = """Mara: Hi, good morning.
Tom: Yeah, right, good morning.
Mara: The oven delivery is delayed until Friday because of the customs strike.
Tom: Right, I know, right.
Tom: I'll refund the deposit of 300 euros to the bakery today.
Mara: Okay, thanks, bye."""

# Each has a source, a summary of its first sentence, one of its second, and a text on something else.
LANGUAGES = {
    "Spanish": (
        "El ayuntamiento aprobó la construcción de una biblioteca en el puerto. "
        "Los vecinos protestaron por el ruido de las obras nocturnas. El alcalde viajará mañana a Bruselas.",
        "Se aprobó construir una biblioteca en el puerto.",
        "Hubo protestas de los vecinos por el ruido nocturno.",
        "El equipo ganó la final de la copa.",
    ),
    "Russian": (
        "Совет одобрил строительство новой библиотеки в порту. "
        "Жители жаловались на шум от ночных работ. Мэр завтра полетит в Брюссель.",
        "В порту одобрили новую библиотеку.",
        "Жителям мешает ночной шум.",
        "Команда выиграла финал кубка.",
    ),
    "Chinese": (
        "市议会批准在港口建设新图书馆。居民抗议夜间施工的噪音。市长明天前往布鲁塞尔。",
        "议会批准建设图书馆。",
        "居民抗议施工噪音。",
        "球队明年参加市运动会。",
    ),
    "Japanese": (
        "市議会は港に新しい図書館を建設する計画を承認した。住民は夜間工事の騒音に抗議した。市長は明日大阪を訪問する。",
        "議会が図書館の建設を承認した。",
        "住民が工事の騒音に抗議した。",
        "選手たちは決勝で勝った。",
    ),
    "Thai": (
        "สภาเมืองอนุมัติการสร้างห้องสมุดใหม่\n\nชาวบ้านประท้วงเสียงดังตอนกลางคืน\n\nนายกเทศมนตรีจะเดินทางพรุ่งนี้",
        "อนุมัติสร้างห้องสมุด",
        "ชาวบ้านประท้วงเสียงดัง",
        "ทีมฟุตบอลชนะ",
    ),
}


def scored(summaries, source=ARTICLE):
    docset = docset_of(source) if isinstance(source, str) else source
    return Completeness().score(Batch(summaries, docsets=[docset] * len(summaries)))


def recalls(summaries, source=ARTICLE):
    return scored(summaries, source).values[:, 0].tolist()


def omissions(summary, source=ARTICLE):
    return [each.source for each in scored([summary], source).evidence[0]]


def test_a_worked_example():
    """Two passages weigh the same. One term of four is 0.25 of a passage, where 0.55 is enough."""
    source = "Albatross regurgitates anchovies nocturnally. Krakatoa disgorges sulphurous pyroclasts."
    values = scored(["Albatross regurgitates anchovies.", "Krakatoa."], source).values
    part = 0.25 / 0.55 / 2
    assert values == pytest.approx(np.array([[0.5, 0.5 * (5 / 8) ** 1.5], [part, part * (7 / 8) ** 1.5]]))


def test_nothing_and_everything_both_come_to_nothing():
    scores = scored(["", "## Summary\nI hope this helps!", "Penguins eat krill.", ARTICLE])
    assert scores.values.tolist() == [[0, 0], [0, 0], [0, 0], [pytest.approx(1), 0]]
    assert [item for item, remark in scores.remarks.items() if "no claim" in remark] == [0, 1]
    assert "no shorter than their sources" in scores.remarks[3]
    assert not scores.evidence[3]


def test_each_further_point_earns_and_the_main_one_earns_most():
    points = [BRIDGE, CRACKS, COST, FERRY]
    growing = recalls([" ".join(points[:count]) for count in range(5)])
    assert (np.diff(growing) > 0.1).all()
    main, aside = recalls([BRIDGE, SANDWICHES])
    assert main > 3 * aside


def test_prose_markdown_and_json_score_alike():
    forms = [
        " ".join(SUMMARY),
        f"## Repairs\n\n- {SUMMARY[0].replace('council', '**council**')} [1]\n- **Cost:** {SUMMARY[1]}",
        json.dumps({"ferry": SUMMARY}),
        f"```json\n{json.dumps({'decision': SUMMARY[0], 'why': SUMMARY[1]}, indent=2)}\n```",
    ]
    first, *others = scored(forms).values.tolist()
    assert first[1] > 0.1
    assert others == [first] * 3


def test_a_copy_earns_no_more_than_the_same_in_fewer_words():
    source = f"{CRACKS} {FERRY}"
    copy, shorter = scored([CRACKS, "Engineers found cracks in two steel girders."], source).values
    assert shorter[0] == pytest.approx(copy[0])
    assert shorter[1] > copy[1]


@pytest.mark.parametrize(
    "padding", [" ".join(SUMMARY), "It is worth noting that opinions vary widely.", "Bridge. " * 9]
)
def test_repeats_and_padding_earn_nothing_and_cost_length(padding):
    plain, padded = scored([" ".join(SUMMARY), " ".join([*SUMMARY, padding])]).values
    assert padded[0] == pytest.approx(plain[0], abs=0.02)
    assert padded[1] < 0.9 * plain[1]


def test_a_score_depends_on_its_own_topic_alone():
    summaries, docsets = [BRIDGE, "The oven is delayed.", CRACKS], [docset_of(ARTICLE), docset_of(CALL)]
    together = Completeness().score(Batch(summaries, docsets=[*docsets, docsets[0]])).values[:, 0].tolist()
    assert together == [*recalls([BRIDGE]), *recalls(summaries[1:2], CALL), *recalls([CRACKS])]


@pytest.mark.parametrize(
    "asking",
    [
        {"title": "The free ferry"},
        {"narrative": "Describe ferries for commuters."},
        {"aspects": ("ferry", "commuters")},
    ],
)
def test_what_the_topic_asks_for_matters_more(asking):
    assert np.diff(recalls([FERRY, BRIDGE])) > 0
    assert omissions("", ARTICLE)[0] != FERRY == omissions("", docset_of(ARTICLE, **asking))[0]


def test_an_update_discounts_what_was_said_before():
    update = replace(docset_of(f"{BRIDGE} {FERRY}"), earlier=(docset_of(f"{BRIDGE} {COST}"),))
    old, new, only_earlier = recalls([BRIDGE, FERRY, COST], update)
    assert new > 0.9
    assert max(old, only_earlier) < 0.2
    assert omissions("", update) == [FERRY]


def test_openings_matter_more_only_among_several_documents():
    first, second = "Albatross regurgitates anchovies.", "Krakatoa disgorges pyroclasts."
    early, late = recalls([first, second], f"{first} {second}")
    assert early == pytest.approx(late)
    early, late = recalls([first, second], docset_of(f"{first} {second}", FERRY, COST))
    assert early > 1.1 * late


def test_omissions_are_the_weightiest_passages_that_are_not_said():
    evidence = scored([f"{BRIDGE} {COST}"]).evidence[0]
    assert {each.source for each in evidence[:2]} == {CRACKS, FERRY}
    assert [each.source for each in evidence[2:]] in ([], [SANDWICHES])
    assert all(each.start == each.end == 0 and each.score < 0.5 for each in evidence)
    assert {(found.kind, found.is_likely) for each in evidence for found in each.findings} == {(Kind.OMISSION, True)}


def test_a_point_that_several_documents_make_is_one_omission():
    docset = docset_of(f"{CRACKS} {FERRY}", f"{CRACKS.replace('found', 'discovered')} {COST}")
    assert sum("cracks" in each for each in omissions(FERRY, docset)) == 1


def test_in_a_call_small_talk_is_not_missed_and_an_omission_names_its_speaker():
    summary = "The oven delivery is delayed by a customs strike."
    assert omissions(summary, CALL) == ["Tom: I'll refund the deposit of 300 euros to the bakery today."]
    whole, small_talk = recalls([f"{summary} Tom refunds the €300 deposit.", "Mara and Tom say good morning."], CALL)
    assert whole > 0.8
    assert small_talk < 0.15


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_language_and_script(language):
    source, first, second, unrelated = LANGUAGES[language]
    both, one, other = recalls([f"{first} {second}", first, unrelated], source)
    assert both > one + 0.15 > 0.3
    assert other < 0.05
    assert omissions(first, source)[0][:4] not in source[:12]


def test_a_summary_in_another_language_has_no_score():
    english = "The council approved the building of a library, and the neighbours protested about the noise."
    scores = tacbench.score(
        [english, LANGUAGES["Spanish"][1]], documents=[LANGUAGES["Spanish"][0]] * 2, metrics="completeness"
    )
    assert scores.query("metric == 'completeness'")["score"].isna().tolist() == [True, False]
    assert "another language" in scores.attrs["notes"][0]


def test_sources_with_no_content_give_no_score():
    assert list(scored(["It is."], "Yes. It is. Oh, okay.").unscored) == [0]


def test_terse_values_under_keys_are_no_stuffing():
    terse = {"closing": ["bridge", "Tuesday", "council"], "why": ["girders", "cracks"], "price": ["$4 million"]}
    terse |= {"duration": "nine months", "alternative": ["ferry", "free", "commuters"]}
    assert recalls([json.dumps(terse)])[0] > 0.55


def test_a_list_of_the_sources_words_earns_nothing_and_is_remarked_on():
    listed = " ".join(sorted(set(words(ARTICLE)) - stop_words()))
    scores = scored([listed, f"{listed} {listed}"], f"{ARTICLE} {CALL}")
    assert scores.values.max() < 0.05
    assert "only lists the sources' words" in scores.remarks[0]


def test_writing_is_no_list_though_long_sources_have_all_of_its_words_somewhere():
    demo = list(tacbench.load_corpus().examples())
    references = [text for example in demo for text in example.references[:1]]
    scattered = " ".join(f"{word}." for word in sorted(set(words(" ".join(references)))))
    texts = [document.text for example in demo for document in example.docset.documents]
    assert not scored(references, docset_of(*texts, scattered)).remarks


def test_dropping_function_words_saves_next_to_nothing():
    prose, clipped = scored([CRACKS, "Engineers found deep cracks two bridge steel girders."]).values
    assert clipped == pytest.approx(prose, rel=0.02)


def stand_ins(summary, docset):
    """Texts that summarize badly, or not at all."""
    sentences = [each.text for each in docset.sentences]
    length, all_words = len(summary.split()), words(" ".join(sentences))
    keywords = [word for word, _ in Counter(word for word in all_words if word not in stop_words()).most_common()]
    return {
        "whole": " ".join(sentences),
        "first two": " ".join(sentences[:2]),
        "last": sentences[-1],
        "random": " ".join(" ".join(Random(0).sample(sentences, len(sentences))).split()[:length]),
        "opening": docset_of(summary).sentences[0].text,
        "twice": f"{summary} {summary}",
        "keywords": ", ".join(keywords[:length]),
        "few keywords": " ".join(keywords[:20]),
        "keywords twice": " ".join(keywords[: length // 2] * 2),
        "keyword bullets": "\n".join(f"- {word}" for word in keywords[:length]),
        "keyword sentences": " ".join(f"The {' and '.join(keywords[at : at + 5])}." for at in range(0, length // 2, 5)),
        "keywords under keys": json.dumps({f"point{at}": word for at, word in enumerate(keywords[: length // 2])}),
        "rare words": " ".join(sorted(keywords[-length:])),
        "vocabulary": " ".join(dict.fromkeys(all_words)),
    }


def evaluated(rows, metrics=None):
    """Scores a log of `topic`, `documents`, `run` and `summary`."""
    return tacbench.evaluate(tacbench.load_corpus(rows), tacbench.load_runs(rows), metrics=metrics)


def test_with_no_option_a_person_ranks_above_every_stand_in_on_the_demo():
    rows = []
    for docset, references in tacbench.load_corpus().examples():
        if docset.name == "A":
            topic = {"topic": docset.topic, "documents": [each.text for each in docset.documents]}
            texts = {"person": references[0], **stand_ins(references[0], docset)}
            rows += [topic | {"run": run, "summary": text} for run, text in texts.items()]
    results = evaluated(rows)
    assert list(results.metrics) == ["completeness", "grounding"]
    assert results.leading_metric() == "completeness"
    means = results.scores.query("metric == 'completeness'").groupby("run", observed=True)["score"].mean()
    assert len(means) == 15
    assert means.idxmax() == "person"


def test_the_headline_is_recall_under_a_word_limit_and_else_net_of_length():
    def headline(**options):
        row = {"topic": "t", "documents": [ARTICLE], "run": "one", "summary": f"{BRIDGE} {FERRY}"}
        return evaluated([row | options], metrics="completeness").scores.iloc[0]

    limited, free = headline(word_limit=len(BRIDGE.split())), headline()
    assert limited["score"] == limited["recall"] == recalls([BRIDGE])[0]
    assert free["score"] < free["recall"] == recalls([f"{BRIDGE} {FERRY}"])[0]


def test_explain_gives_omissions_with_no_option():
    rows = tacbench.explain(f"{BRIDGE} {COST} {CRACKS}", documents=ARTICLE)
    first = rows.query("metric == 'completeness'").iloc[0]
    assert (first["sentence"], first["source"], first["reason"]) == ("", FERRY, "the summary leaves this out")


@pytest.mark.parametrize("topics", [2, 8])
@pytest.mark.parametrize(("cost", "is_noted"), [("It will cost Zurich $70 billion.", True), ("", False)])
def test_a_note_says_when_the_leader_is_clearly_worse_on_grounding(topics, cost, is_noted):
    texts = {"bold": f"{BRIDGE} {cost}", "timid": SANDWICHES}
    rows = [
        {"topic": f"t{topic}", "documents": [f"{ARTICLE} Item {topic} is next."], "run": run, "summary": text}
        for topic in range(topics)
        for run, text in texts.items()
    ]
    notes = [note for note in evaluated(rows).notes if "clearly worse" in note]
    assert len(notes) == is_noted
    assert all(note.startswith("bold leads on completeness, but its grounding") and "timid" in note for note in notes)
