"""What the page's file holds."""

import base64
import zlib

import lxml.html
import pytest
from support.building import corpus_of, run_of
from support.pages import REFUND, SECRET

import tacbench
from tacbench.errors import InputError
from tacbench.reports.html.packed_documents import Locator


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


def unpacked(page):
    """All that a page holds, with its compressed parts opened."""
    blocks = lxml.html.fromstring(page).xpath("//script[@type='text/plain']/text()")
    return page + "".join(zlib.decompress(base64.b64decode(block)).decode() for block in blocks)


def test_documents_are_on_a_page_only_when_asked_for_and_then_once(calls):
    usual, asked = unpacked(calls.to_html()), calls.to_html(sources=True)
    assert REFUND in usual
    assert not any(words in usual for words in (SECRET, "Please hold", "Ann:"))
    assert (asked.count(SECRET), unpacked(asked).count(SECRET)) == (0, 1)
    assert not any(words in unpacked(calls.to_html(sources=True, text=False)) for words in (SECRET, REFUND, "parcel"))


def test_sources_need_documents(hostile):
    with pytest.raises(InputError, match="no documents to show"):
        hostile.to_html(sources=True)


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ("It rained all day.", ["It rained all day."]),
        ("Bo: We stayed at home.", ["We stayed at home."]),
        ("Ann: Yes.", ["Ann] Yes"]),
        ("The roof held up well. It rained all day.", ["The **roof** held\nup well", "It rained all day"]),
        ("Nothing like it is there.", []),
    ],
)
def test_a_quotation_is_found_however_a_metric_tidied_it(quotation, found):
    texts = ["Bo: Yes. It rained all day. We stayed at home.", "[Ann] Yes. The **roof** held\nup well."]
    assert [texts[number][start:end] for number, start, end in Locator(texts).places(quotation)] == found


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
