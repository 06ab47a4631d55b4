"""What readers do with the page, in headless Chromium and Firefox."""

import csv
import io
import subprocess
import unicodedata

import pytest
from support.browser import DOWN, ENTER, TAB
from support.building import corpus_of, counting, program, run_of
from support.pages import (
    ARABIC,
    ARABIC_TEXT,
    INVENTED,
    LONG_A,
    LONG_B,
    PHONE,
    SOURCE,
    THAI,
    VIEWS,
    WORST_TOPICS,
    at,
    listed,
)
from support.samples import HOSTILE

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key
from tacbench.reports.layouts.scores import per_topic_report
from tacbench.reports.rendering import render


def seen(page):
    """All that a reader sees, and what each list says."""
    return page.evaluate("document.body.innerText"), page.each("select", "e.value")


def ranking(page):
    return page.texts("#ranking tbody .label")


def ranked(results, docset, metric):
    rows = results.leaderboard().query("docset == @docset and metric == @metric and category == 'all'")
    return rows["run"].tolist()


def by_topic(results, metric, docset="A"):
    scores = results.scores.query("metric == @metric and docset == @docset")
    return scores.pivot(index="topic", columns="run", values="score")


def words(text):
    return " ".join(text.split())


def test_back_and_forward_give_the_same_views(visit, tac):
    page = visit(tac)
    views = [seen(page)]
    for step in [
        lambda: page.click("#ranking a", "mead"),
        lambda: page.click("#views a", "Summaries"),
        lambda: page.click("#last-topic"),
        lambda: page.choose(against="lexrank"),
    ]:
        step()
        views.append(seen(page))
    best = by_topic(tac, "rouge-2")["mead"].idxmax()
    shown = [words(text) for text in page.texts("#summaries .text")]
    assert shown == [words(tac.whole_runs[run].summaries[Key(best)]) for run in ("mead", "lexrank")]
    for view in views[-2::-1]:
        page.travel(-1)
        assert seen(page) == view
    for view in views[1:]:
        page.travel(1)
        assert seen(page) == view


def test_the_address_holds_the_view(visit, tac):
    page = visit(tac)
    page.choose(docset="B", metric="rouge-1")
    page.click("#views a", "Topics")
    page.choose(run="lexrank")
    page.click("#topic-list thead a", "words")
    page.click("#topic-list tbody a", listed(page)[3])
    view, address = seen(page), page.address
    assert view[1][:3] == ["B", "rouge-1", "lexrank"]
    assert "topic 4 of 10" in view[0]
    page.reload()
    assert seen(page) == view
    assert seen(visit(tac, address.partition("#")[2])) == view


def test_an_address_that_names_nothing_here_says_so_and_gives_the_opening_view(visit, tac):
    page = visit(tac)
    opening = page.texts(".view")
    assert page.texts("#notices p") == []
    page = visit(tac, "view=x&docset=Z&metric=__proto__&run=%&page=-1&ranking-by=constructor.up")
    assert page.texts(".view") == opening
    assert page.texts("#notices q") == ["Z", "__proto__", "%"]


def test_the_switches_choose_every_table(visit, tac):
    page = visit(tac)
    for docset, metric in [("A", "rouge-2"), ("B", "rouge-1"), ("B", "rouge-su4")]:
        page.choose(docset=docset, metric=metric)
        assert ranking(page) == ranked(tac, docset, metric)
        assert [
            f"Docset {docset}" in each and metric.upper() in each
            for each in page.texts(":not(#faults) > .panel caption")
        ] == [True] * 3
        assert len(page.texts(".whisker")) == len(ranking(page))


def test_sorting_keeps_the_unranked_apart(visit, tac):
    page = visit(tac, "docset=B")
    page.click("#ranking thead a", "run")
    assert ranking(page) == ["lead", "lexrank", "mead", "humans", "oracle"]
    page.press(ENTER)
    page.reload()
    assert ranking(page) == ["mead", "lexrank", "lead", "oracle", "humans"]
    page.click("#ranking thead a", "ROUGE-1")
    assert ranking(page)[:3] == ranked(tac, "B", "rouge-1")[:3]


def test_finding_where_any_run_lost_most_to_any_other(visit, tac):
    page, scores = visit(tac, at("run")), by_topic(tac, "rouge-2")
    page.choose(run="mead", against="lexrank")
    rows = page.rows("#run-metrics")
    compared = tac.compare("lexrank").query("run == 'mead' and docset == 'A' and category == 'all'")
    assert [row[3:7] for row in rows] == [
        [f"{100 * each.difference:+.2f}", str(each.wins), str(each.ties), str(each.losses)]
        for each in compared.itertuples()
    ]
    page.click("#run-metrics tbody tr:nth-child(2) td:nth-child(7) a")
    worst = (scores["mead"] - scores["lexrank"]).idxmin()
    assert listed(page)[0] == worst
    page.click("#topic-list tbody a")
    left, right = page.each("#summaries article", "e.getBoundingClientRect()")
    assert page.texts("#summaries h3") == ["mead", "lexrank"]
    assert left["top"] == right["top"]
    assert left["right"] < right["left"]
    page.choose(run="lexrank")
    assert page.texts("#summaries h3") == ["lexrank", "lead"]
    assert page.texts("h2 bdi")[0] == worst


def test_every_topic_and_category_is_there(visit, own):
    page = visit(own, "metric=rouge-1")
    assert page.texts("#categories tbody .label") == ["all", *(f"kind {number:02}" for number in range(40))]
    page.click("#ranking a", LONG_A)
    page.click("#views a", "Topics")
    assert listed(page)[:2] == WORST_TOPICS
    page.click("#topic-list tbody a")
    assert page.texts("#summaries .text")[0] == counting(1)


def test_a_weak_category_leads_to_its_topics(visit, own):
    page = visit(own, "metric=rouge-1")
    column = page.texts("#categories thead bdi").index(LONG_A) + 1
    page.click(f"#categories tbody:last-child tr:nth-child(6) > :nth-child({column}) a")
    assert sorted(listed(page)) == [f"t{number:03}" for number in range(5, 600, 40)]
    assert listed(page)[0] == "t005"
    page.click("#find")
    page.press("t04")
    assert listed(page) == ["t045"]
    page.travel(-1)
    assert page.texts("h2")[0] == "Ranking"


def test_each_topics_figure_is_the_exports(visit, own):
    exported = csv.DictReader(io.StringIO(render(per_topic_report(own), "csv")))
    expected = {(row["metric"], row["topic"]): float(row["score"]) for row in exported if row["run"] == THAI}
    page = visit(own, at("topics", run=THAI))
    for metric in ("rouge-1", "rouge-su4"):
        page.choose(metric=metric)
        rows = page.rows("#topic-list")
        while page.texts("#next-page[href]"):
            page.each("#next-page", "e.click()")
            rows += page.rows("#topic-list")
        shown = {(metric, row[0].split()[0]): row[1] for row in rows}
        assert shown == {key: f"{100 * score:.2f}" for key, score in expected.items() if key[0] == metric}


def test_another_topic_opens_with_the_chosen_runs_on_top(visit, tac):
    page = visit(tac, at("topics", run="mead", against="lexrank"), height=500)
    page.click("#topic-list tbody a")
    for leave in [
        lambda: page.each("#next-topic", "e.click()"),
        lambda: page.click("#topic-scores a", "lead"),
        lambda: (page.click("#views a", "Topics"), page.click("#topic-list tbody tr:last-child a")),
    ]:
        page.evaluate("scrollTo(0, 10000)")
        leave()
        assert page.texts("#summaries h3")[0] == "mead"
        assert [0 < top < 400 for top in page.each("#summaries h3", "e.getBoundingClientRect().top")] == [True, True]


def test_arabic_that_opens_with_a_latin_word_reads_from_the_right(visit, own):
    page = visit(own, at("summaries", topic="arabic"))
    assert page.texts(".text, h2 .title") == [ARABIC_TEXT] * 4
    assert page.each(".text, h2 .title", "getComputedStyle(e).direction") == ["rtl"] * 4


@pytest.mark.parametrize("width", [360, 1280])
def test_long_names_are_whole_and_the_page_never_scrolls_sideways(visit, own, width):
    page = visit(own, at("ranking", run=LONG_A, against=LONG_B), width=width)
    for view in VIEWS:
        page.click(f"[data-view={view}]")
        assert [label[-1] for label in page.each("#pair select", "e.selectedOptions[0].text")] in ([], ["1", "2"])
        assert {LONG_A, LONG_B} <= set(page.texts("main bdi"))
        assert not any(page.each("main bdi", "e.clientWidth && e.scrollWidth > e.clientWidth + 1"))
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_names_stay_in_view_as_a_wide_table_scrolls(visit, own):
    page = visit(own, **PHONE)
    assert min(page.each(".scroll", "(e.scrollLeft = 10000, e.scrollLeft)")) > 50
    for box in page.each(".label bdi, caption span", "e.getBoundingClientRect()"):
        assert 0 <= box["left"] < box["right"] <= PHONE["width"]
    assert all(box["right"] < 200 for box in page.each(".label", "e.getBoundingClientRect()"))


@pytest.mark.parametrize("width", [360, 1280])
def test_headings_stay_in_view_as_a_long_table_scrolls(visit, own, width):
    page = visit(own, width=width, height=700)
    page.each("#categories tbody:last-child tr:last-child", "e.scrollIntoView({block: 'end'})")
    assert all(0 <= top < 700 for top in page.each("#categories thead th", "e.getBoundingClientRect().top"))


@pytest.mark.parametrize(
    ("fragment", "baseline", "line"),
    [
        ("docset=B", None, "No ROUGE-2 score for first-only: no summary was given for these topics."),
        ("docset=B", "first-only", "So no run is tested against it here."),
        (at("run", docset="B", run="first-only"), None, "No ROUGE-1 score for first-only: no summary"),
        (at("topics", docset="B", against="first-only"), None, "No ROUGE-2 score for first-only: no summary"),
        (at("summaries", docset="B", run="first-only"), None, "This run has no summary of this topic."),
        (at("summaries", run="humans"), None, "The humans' summaries are the references"),
        (at("summaries", topic="gone"), None, "Docset A has no topic gone."),
        (at("topics", find="no such title"), None, "No topic passes these filters."),
    ],
)
def test_what_is_missing_has_a_line_that_says_why(visit, tac, fragment, baseline, line):
    assert line in " ".join(visit(tac, fragment, baseline=baseline).texts(".gap"))


def test_a_metric_says_which_topics_it_cannot_cover(visit):
    documents = (plain_document("d", SOURCE),)
    entries = [Entry(Key("t0"), (SOURCE,), category="x"), Entry(Key("t1"), read_documents=lambda: documents)]
    corpus = Corpus("mixed", {entry.key: entry for entry in entries})
    results = tacbench.evaluate(corpus, run_of("mine", [SOURCE] * 2), metrics="rouge-2,grounding")
    page = visit(results, at("summaries", topic="t1"))
    assert page.texts(".gap") == ["No ROUGE-2 score for mine: it needs references, and there are none for this topic."]
    page.choose(metric="grounding")
    assert page.texts(".gap") == []
    page.click("#next-topic")
    assert page.texts(".gap") == ["No grounding score for mine: it needs documents, and there are none for this topic."]
    page = visit(tacbench.evaluate(corpus, run_of("mine", [SOURCE] * 2)), at("run"))
    assert page.texts("#run-categories tbody .label") == ["x"]


def test_a_rating_that_is_partial_and_lower_is_better(visit, own):
    page = visit(own, "metric=errors")
    assert ranking(page)[:3] == [LONG_B, "only rated", ARABIC]
    assert "Lower is better. It covers 80 of the 601 topics." in page.texts(".meaning")[0]
    assert page.each("#categories tbody:first-of-type td[class]", "e.className") == ["heat5", "heat3", "heat1"]
    assert f"No errors score for {LONG_A}, {THAI}: none was given for these topics." in page.texts(".gap")
    page.click("#ranking a", "only rated")
    assert "No ROUGE-1 score for only rated: only ratings were given, and no summaries." in page.texts(".gap")
    page.choose(against=ARABIC)
    assert page.rows("#run-metrics")[-1][3:7] == ["-1.00", "80", "0", "0"]
    page.click("#views a", "Topics")
    assert page.rows("#topic-list")[0][1:4] == ["4.00", "5.00", "-1.00"]
    assert len(page.texts("#topic-list .gain")) == 50


def test_marks_are_the_chosen_metrics_own(visit):
    corpus = corpus_of(["The old mills burned down. 工厂烧毁了"], word_limit=9)
    run = run_of("mine", ["An  old mill fell down.\n工厂倒了 burned down"])
    page = visit(tacbench.evaluate(corpus, run), at("summaries"))
    assert page.texts("#summaries mark") == ["old mill", "down.\n工厂"]
    assert page.texts("#references mark") == ["old mills", "down. 工厂"]
    assert " ".join(page.texts("#summaries .beyond")) == "burned down"
    page.choose(metric="rouge-1")
    assert page.texts("#summaries mark") == ["old", "mill", "down", "工厂", "了"]
    page.choose(metric="rouge-su4")
    assert page.texts("mark") == []
    assert "ROUGE-SU4 has no evidence to mark here." in page.texts("#marks-legend li")


def test_unsupported_words_and_faults_stand_beside_their_source(visit, unreferenced):
    page = visit(unreferenced, at("summaries", run="inventive", against="chatty"))
    first = "#summaries article:first-child"
    assert page.texts(f"{first} .text") == [INVENTED]
    assert page.texts(f"{first} .unsupported") == ["900"]
    assert page.texts(f"{first} .flag blockquote p") == [SOURCE]
    assert "--sources" in page.texts("#no-sources")[0]
    assert "talk" in page.texts("#summaries article:last-child .badge")
    page.choose(metric="verdict")
    assert page.texts("mark") == ["900"]
    assert page.texts(f"{first} .reason") == [f"4.00 It omits the <b>rebuilding</b>, in {len(INVENTED)} letters."]
    assert page.texts(f"{first} .flag blockquote p") == [SOURCE]


def test_the_ranking_has_usage(visit, unreferenced):
    page = visit(unreferenced)
    row = next(row for row in page.rows("#ranking") if row[1] == "inventive")
    assert row[-4:] == ["1200", "340", "1.50", "0.0125"]


def test_a_page_that_sought_no_faults_does_not_say_that_there_are_none(visit, unreferenced):
    page = visit(unreferenced, faults=False)
    for view in VIEWS:
        page.click(f"[data-view={view}]")
        assert "faults" not in seen(page)[0].lower()


def test_by_keyboard_alone(visit, tac):
    page = visit(tac)
    page.press(TAB * 2)
    assert page.each(":focus", "[e.textContent, e.getBoundingClientRect().top > 0]") == [["Skip to the topics", True]]
    page.press(ENTER)
    for _ in range(12):
        page.press(TAB)
        if page.texts("#topic-list tbody a:focus"):
            break
    page.press(ENTER)
    assert len(page.texts("#summaries .text")) == 2


@pytest.mark.parametrize("view", ["ranking", "topics"])
def test_the_focus_is_never_under_a_sticky_header(visit, own, view):
    page = visit(own, at(view), height=500)
    is_uncovered = """[...e.getClientRects()].some((box) =>
        e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))"""
    links = page.each("main tbody a[href]", "1")
    for place in range(len(links) - 1, 0, -7):
        page.evaluate(
            f"[...document.querySelectorAll('main tbody a[href]')].filter((e) => e.checkVisibility())[{place}].focus()"
        )
        assert page.each(":focus", is_uncovered) == [True]


def test_hostile_text_stays_text(visit, hostile):
    page = visit(hostile)
    assert sorted(ranking(page)) == sorted(HOSTILE)
    for view in VIEWS[1:]:
        page.click(f"[data-view={view}]")
        for name in HOSTILE:
            page.choose(run=name)
            assert name in page.texts("h2 bdi, h3 bdi")
            assert view != "summaries" or page.texts("#summaries .text")[0].endswith(name)
            assert page.evaluate("document.images.length") == 0


def test_without_javascript_every_table_shows(tab, page_file, tac):
    path = page_file(tac).with_name("unscripted.html")
    path.write_text(page_file(tac).read_text("utf-8").replace("script-src 'unsafe-inline'", ""), "utf-8")
    tab.open(path.as_uri())
    assert len(tab.texts(":not(#faults) > .panel table")) == 2 * 3 * 3
    assert "lead on ROUGE-2 in docset A" in tab.texts(".answer")[0]
    assert "ranked by ROUGE-2" in tab.texts("caption")[0]
    assert tab.texts("select, a[href]") == []


def test_without_text_the_scores_remain(visit, tac):
    page = visit(tac, at("summaries"), text=False)
    assert len(page.rows("#topic-scores")) == len(tac.run_names)
    assert page.texts("article") == []
    assert "made without texts" in page.texts(".gap")[0]


def test_a_papers_layout(visit, tac):
    page = visit(tac, layout="hits", focus=["mead"])
    assert ranking(page) == ["best peer", "median peer", "mean peer", "mead"]
    assert page.texts("#ranking tbody .label a") == ["mead"]


def test_the_theme_is_in_the_address(visit, tac):
    page, brightness = visit(tac), "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/))"
    page.choose(theme="dark")
    page.reload()
    assert page.evaluate(brightness) < 50
    page.choose(theme="light")
    assert page.evaluate(brightness) > 200


def test_the_baseline_is_tested_on_either_side_and_is_the_usual_rival(visit, tac):
    page = visit(tac, at("run", run="mead"))
    marks = page.texts("#run-metrics .mark")
    page.choose(run="lead", against="mead")
    assert set(marks) == {"▲"}
    assert page.texts("#run-metrics .mark") == ["▼"] * len(marks)
    assert "not tested" not in page.texts("#run-view")[0]
    page = visit(tac, baseline="first-only")
    page.click("#ranking a", "lexrank")
    assert page.texts("h2")[0] == "lexrank against first-only"


def test_stepping_through_the_runs_keeps_the_rival(visit, tac):
    page = visit(tac, at("run", run="lead", against="mead"))
    page.each("#run", "e.focus()")
    page.press(DOWN)
    assert page.texts("h2")[0] == "mead against lead"
    page.press(DOWN)
    assert page.texts("h2")[0] == "lexrank against mead"


def test_long_names_that_differ_in_the_middle_are_told_apart(visit):
    names = [
        f"organisation/large-language-model-{size}-instruct-at-temperature-{heat}-with-the-usual-prompt"
        for size in ("7b", "70b")
        for heat in "01"
    ]
    page = visit(tacbench.evaluate(corpus_of(["a"]), [run_of(name, ["a"]) for name in names]), at("run"), **PHONE)
    labels = set()
    for name in names:
        page.choose(run=name)
        labels.update(page.each("#run", "e.selectedOptions[0].text"))
    assert len(labels) == len(names)
    assert max(map(len, labels)) < 40


def test_a_runs_weakest_category_is_marked_and_its_topics_are_counted(visit):
    corpus = corpus_of([counting(10)] * 10, ["week 10"] * 8 + ["week 2", "week 1"])
    lengths = [5] * 8 + [2, 9]
    ratings = [Rating(Key("t0"), "only rated", "fluency", 3)]
    results = tacbench.evaluate(corpus, run_of("mine", map(counting, lengths)), metrics="rouge-1", ratings=ratings)
    page = visit(results, at("run", run="mine", against=""))
    assert page.rows("#run-categories") == [
        ["week 1", "1", "90.00", ""],
        ["week 2", "1", "weakest 20.00", ""],
        ["week 10", "8", "50.00", ""],
    ]
    page.click("#run-categories thead a", "ROUGE-1")
    assert page.texts("#run-categories tbody .label") == ["week 1", "week 10", "week 2"]
    page.choose(run="only rated")
    assert ["week 10", "1", "", "3.00"] in page.rows("#run-categories")


def test_a_repeat_is_marked_only_as_often_as_it_counts(visit):
    references = ("Red fox ran, and one red fox hid from an owl.", "Brown owl hid.")
    corpus = Corpus("fox", {Key("t0"): Entry(Key("t0"), references)})
    run = run_of("mine", ["Red fox, a red fox, the red fox, and a brown owl"])
    page = visit(tacbench.evaluate(corpus, run, metrics="rouge-2"), at("summaries"))
    assert page.texts("#summaries mark") == ["Red fox", "red fox", "brown owl"]
    page = visit(tacbench.evaluate(corpus, run, metrics="rouge-2", combine="best"), at("summaries"))
    assert page.texts("mark") == ["brown owl", "Brown owl"]


def test_back_returns_to_the_row_and_its_focus(visit, own):
    page = visit(own, at("topics"), height=500)
    topic = listed(page)[30]
    page.each("#topic-list tbody tr:nth-child(31) a", "e.scrollIntoView({block: 'center'})")
    top = page.each("#topic-list tbody tr:nth-child(31) a", "e.getBoundingClientRect().top")
    page.click("#topic-list tbody a", topic)
    page.travel(-1)
    assert page.texts(":focus > bdi:first-child") == [topic]
    assert page.each(":focus", "e.getBoundingClientRect().top") == pytest.approx(top, abs=1)


def test_sorting_on_a_phone_keeps_the_column_in_view(visit, own):
    page = visit(own, at("topics"), **PHONE)
    page.each(".scroll", "e.scrollLeft = 10000")
    scrolled = page.each(".scroll", "e.scrollLeft")
    page.click("#topic-list thead th:last-child a")
    assert page.each(".scroll", "e.scrollLeft") == scrolled != [0]
    assert page.texts("[aria-sort=ascending] :focus") != []


def test_another_metric_brings_its_own_order(visit, tac):
    page = visit(tac, "docset=B")
    page.click("#ranking thead a", "run")
    page.choose(metric="rouge-1")
    assert ranking(page) == ranked(tac, "B", "rouge-1")


def test_a_phone_shows_the_ranking_metric_and_no_part_of_a_figure(visit, tac):
    page = visit(tac, "metric=rouge-su4", **PHONE)
    legible = """{
        const range = new Range();
        range.selectNodeContents(e);
        const { left, right } = range.getBoundingClientRect();
        const from = e.parentElement.querySelector(".label").getBoundingClientRect().right;
        const to = e.closest(".scroll").getBoundingClientRect().right;
        const isSeen = right > from && left < to && getComputedStyle(e).color !== "rgba(0, 0, 0, 0)";
        return isSeen && (left >= from && right <= to ? "whole" : "cut");
    }"""
    assert page.texts("#ranking thead bdi")[2] == "ROUGE-SU4"
    assert set(page.each("#ranking tbody td:nth-child(3)", legible)) == {"whole"}
    for offset in range(0, 400, 70):
        page.each(".scroll", f"e.scrollLeft = {offset}")
        page.settle()
        assert "cut" not in page.each("tbody .label ~ td[data-value]", legible)


def test_a_portrait_page_prints_every_column(visit, tmp_path):
    categories = [f"Department{letter}" for letter in "ABCDEFG"]
    corpus = corpus_of([counting(97)] * 14, categories * 2)
    runs = [run_of(name, [counting(size + n * n % 31) for n in range(14)]) for name, size in [(LONG_A, 20), ("b", 50)]]
    metrics = [*(f"rouge-{n}" for n in "12345l"), "rouge-su4", "rouge-s4", "rouge-s9", "rouge-su9"]
    page = visit(tacbench.evaluate(corpus, runs, metrics=metrics))
    shown = page.texts("thead bdi, td[data-value]")
    page.print_portrait(tmp_path / "page.pdf")
    printed = subprocess.run([program("pdftotext"), "-raw", tmp_path / "page.pdf", "-"], capture_output=True, text=True)
    assert {*categories, "ROUGE-SU9", "words"} <= set(shown)
    letters = "".join(unicodedata.normalize("NFKC", printed.stdout).split())
    assert [text for text in shown if "".join(text.split()).rstrip("▲▼") not in letters] == []
