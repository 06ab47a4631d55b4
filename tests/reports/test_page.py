"""What the page's file holds."""

import lxml.html
from support.building import corpus_of, run_of

import tacbench


def test_a_page_without_text_holds_none_of_the_corpus(tac):
    with_text, without = tac.to_html(), tac.to_html(text=False).lower()
    for word in ("Marigold", "Orsava", "Merriweld"):
        assert word in with_text
        assert word.lower() not in without


def test_a_page_without_text_holds_no_evidence_reason_or_fault(unreferenced):
    with_text, without = unreferenced.to_html(), unreferenced.to_html(text=False)
    title, narrative, source, summary, reason, fault = "Blaze", "casualties", "240 people", "arson", "omits", "Sure!"
    for words in (title, narrative, source, summary, reason, fault):
        assert words in with_text
        assert words not in without


def test_a_large_page_holds_every_summary():
    summaries = [f"summary-{number}." for number in range(1200)]
    page = tacbench.evaluate(corpus_of(["a b"] * 1200), run_of("x", summaries)).to_html()
    assert all(f'"text":"{summary}"' in page for summary in summaries)


def test_the_page_explains_its_terms(tac):
    guide = lxml.html.fromstring(tac.to_html()).get_element_by_id("guide")
    lines = {term.text_content(): term.getnext().text_content() for term in guide.iter("dt")}
    assert tac.metrics["rouge-su4"].description in lines["ROUGE-SU4"]
    assert "update" in lines["docset"]
    assert "sees the references" in lines["oracle"]
    assert "against the others" in lines["humans"]
