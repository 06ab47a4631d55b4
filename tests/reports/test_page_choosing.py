"""What someone who is choosing a model does with the page, in headless Chromium and Firefox."""

import pytest
from support.browser import ENTER, eventually
from support.pages import AS_JSON, CALL, MARKDOWN, PARCEL, PHONE, REFUND, VIEWS, Support, at, listed
from support.samples import HOSTILE

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Run


def with_sources(visit, results, size=None, **fields):
    page = visit(results, at("summaries", **fields), sources=True, **size or {})
    eventually(lambda: page.evaluate("document.querySelector('#source-text .text') !== null"))
    return page


def is_in_sight(page, selector):
    """Whether nothing covers the first match, and it is not scrolled away."""
    middle = "((box) => [box.x + box.width / 2, box.y + box.height / 2])(e.getClientRects()[0])"
    return page.each(selector, f"e.contains(document.elementFromPoint(...{middle}))")[0]


def test_the_answer_comes_first_and_follows_the_metric(visit, calls):
    page = visit(calls)
    assert page.texts("main p")[0].startswith(
        "careful leads on completeness, with 0.800. It is clearly ahead of terse."
    )
    page.choose(metric="grounding")
    assert page.texts(".answer strong") == ["careful and terse tie for the lead on grounding, with 1.000."]
    assert "The share of claims that hold." in page.texts(".meaning")[0]
    assert "Holm p: " in page.texts("#baseline .legend")[0]
    for view in VIEWS:
        page.click(f"[data-view={view}]")
        assert "docset" not in (page.evaluate("document.body.innerText") + page.address).lower().replace("docsets:", "")


def test_the_trade_is_drawn_against_support_cost_and_latency(visit, calls):
    page = visit(calls)
    assert page.texts("#trade figcaption") == [
        "completeness against grounding",
        *(f"{y} against {x}" for x in ("cost of the whole run", "seconds for a request") for y in calls.metrics),
    ]
    middle = "((box) => [box.x + box.width / 2, box.y + box.height / 2, box.width])(e.getBoundingClientRect())"
    careful, sloppy, terse = page.each("#trade figure:first-child .dot", middle)
    assert sloppy[0] < careful[0] == pytest.approx(terse[0], abs=1)
    assert careful[1] < sloppy[1] < terse[1]
    assert terse[2] < careful[2]
    assert max(page.each("#trade figure:first-child .range", "e.offsetWidth")) > 50
    assert page.texts("#trade figure:first-child .name") == ["careful", "sloppy", "terse"]
    page.click("#trade .dot", "3")
    assert page.texts("h2")[0] == "terse against careful"


def test_a_column_of_latency_is_drawn_against_and_has_no_winner(visit, calls):
    times = [Rating(key, run, "latency_ms", 100 * len(run)) for run in calls.runs for key in calls.keys]
    runs = [Run(name, run.summaries) for name, run in calls.runs.items()]
    page = visit(tacbench.evaluate(calls.corpus, runs, metrics=[Support()], ratings=times), "metric=latency_ms")
    assert page.texts("#trade figcaption") == [
        "completeness against grounding",
        "completeness against latency_ms",
        "grounding against latency_ms",
    ]
    assert page.texts(".answer")[0].startswith("No run leads on latency_ms")
    assert "is better" not in page.texts(".meaning")[0]


def test_a_kind_of_fault_leads_to_its_summaries_and_the_filter_stays_in_sight(visit, calls):
    page = visit(calls)
    assert page.texts("#faults thead bdi") == ["run", "number", "talk"]
    assert page.rows("#faults")[:2] == [["careful", "0", "0"], ["sloppy", "3 (30%)", "1 (10%)"]]
    page.click("#faults [data-fault=number]")
    assert listed(page) == ["c0", "c1", "c2"]
    page.click("#topic-list tbody a")
    page.click("#next-topic")
    assert page.texts("#listed b") == ["Only topics with the fault number in sloppy"]
    assert page.texts(".stepper span") == ["topic 2 of 3"]


def test_topics_have_both_runs_words_and_faults(visit, calls):
    page = visit(calls, at("topics", run="terse", against="sloppy", fault="talk"))
    assert page.texts("#topic-list thead th")[-4:] == ["faults terse", "faults sloppy", "words terse", "words sloppy"]
    (row,) = page.rows("#topic-list")
    assert (row[0], row[-4:-2]) == ("c3", ["", "talk"])
    assert int(row[-2]) < int(row[-1])
    page.choose(whose="run")
    assert listed(page) == []


def test_markdown_and_json_keep_their_lines(visit, calls):
    page = visit(calls, at("summaries", run="careful", against="terse"))
    assert page.each("#summaries .text", "e.innerText") == [MARKDOWN, AS_JSON]
    assert page.texts(".omission") == [f"Bo: {REFUND}"]


def test_a_note_on_a_very_long_line_stands_by_its_claim_and_is_told_once(visit, calls):
    wrong, rest = "Bo will refund 90 euros.", " ".join(["And so on."] * 40)
    run = Run("long", dict.fromkeys(calls.keys, f"{wrong} {rest}"))
    page = visit(tacbench.evaluate(calls.corpus, run, metrics=[Support()]), at("summaries"))
    assert page.texts("#summaries .text, .flag .badge") == [wrong, "number", rest, "repetition"]


@pytest.mark.parametrize("size", [None, PHONE], ids=["desktop", "phone"])
def test_choosing_a_claim_shows_its_evidence_in_place(visit, calls, size):
    page = with_sources(visit, calls, size, run="sloppy", topic="c0")
    page.click(".claim", "Bo will")
    assert page.texts("#source-text .text") == [CALL]
    assert page.texts("#source-text .evidence") == [REFUND]
    assert is_in_sight(page, "#source-text .evidence")
    assert is_in_sight(page, ".picked")
    assert page.texts("#source-matches") == ["no exact match"]
    page.each("#summaries article:first-child .claim", "e.textContent.startsWith('The') && e.focus()")
    page.press(ENTER)
    assert page.texts("#source-text .evidence") == [PARCEL]
    assert is_in_sight(page, "#source-text .evidence")


def test_the_sources_mark_what_was_left_out_and_can_be_searched(visit, calls):
    page = with_sources(visit, calls, run="terse")
    assert page.texts("#source-text .omitted") == [REFUND]
    page.click("#source-search")
    page.press(f"SCREEN 4{ENTER}")
    assert page.texts("#source-matches") == ["2 of 11 found"]
    assert is_in_sight(page, ".current")
    assert page.texts("[aria-pressed=true]") == []
    page.press(" giraffe, or zebra")
    assert page.texts("#absent-words b") == ["giraffe"]
    assert page.texts(".found") == ["zebra"]


def test_marks_made_by_keyboard_survive_a_reload_and_load_as_ratings(visit):
    topics, names = ["=1+1", 'é, "b"'], ["@one", "two"]
    corpus = Corpus("review", {Key(topic): Entry(Key(topic), ("a b",)) for topic in topics})
    runs = [Run(name, dict.fromkeys(corpus.entries, "a b")) for name in names]
    page = visit(tacbench.evaluate(corpus, runs), at("summaries", run="@one"))
    page.press("s2fj" + "sf2ss")
    page.reload()
    assert page.texts("[aria-pressed=true]") == ["Faulty"]
    page.click("#download")
    saved = page.downloaded("review.csv")
    assert "\n=" not in saved.read_text("utf-8")
    scores = tacbench.evaluate(corpus, runs, ratings=tacbench.load_ratings(saved)).scores.query("metric == 'sound'")
    marks = {(each.topic, each.run): each.score for each in scores.itertuples()}
    assert marks == {(topics[0], "@one"): 1, (topics[0], "two"): 0, (topics[1], "@one"): 0}
    edited = [Run("@one", dict.fromkeys(corpus.entries, "a c")), runs[1]]
    page = visit(tacbench.evaluate(corpus, edited), at("summaries", run="@one", topic=topics[0]))
    assert page.texts("[aria-pressed=true]") == ["Faulty"]


def test_hostile_sources_stay_text(visit):
    text = "\n".join([*HOSTILE, "![pixel](pixel.png) <!--<script>alert(1)</script>"])
    entry = Entry(Key(HOSTILE[0]), read_documents=lambda: (plain_document("d", text, HOSTILE[5]),), title=HOSTILE[5])
    results = tacbench.evaluate(
        Corpus(HOSTILE[0], {entry.key: entry}), Run(HOSTILE[5], {entry.key: f"{text} It cost 77 euros."})
    )
    page = with_sources(visit, results)
    page.click(".claim")
    assert page.texts("#source-text .text") == [text]
    assert page.evaluate("document.querySelectorAll('img, main script, a[href^=http]').length") == 0
