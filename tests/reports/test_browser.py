"""The page in headless Chromium. Every test also fails on a console error, a dialog or a request."""

from contextlib import ExitStack

import pytest
from support.building import corpus_of, module, program, run_of
from support.samples import HOSTILE

import tacbench


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def results(demo, demo_runs):
    return tacbench.evaluate(demo, demo_runs.values(), humans=True)


@pytest.fixture
def visit(browser, tmp_path):
    path, faults = tmp_path / "page.html", []

    def open_page(results, text=True, **options):
        results.to_html(path, text=text)
        page = stack.enter_context(browser.new_context(**options)).new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


def shown_runs(page):
    return page.locator("#ranking tbody th.label:visible").all_inner_texts()


def ranked(results, docset, metric):
    rows = results.leaderboard().query("docset == @docset and metric == @metric and category == 'all'")
    return rows["run"].tolist()


def test_switches(visit, results):
    page = visit(results)
    for docset, metric in [("A", "rouge-2"), ("B", "rouge-1"), ("B", "rouge-su4")]:
        page.select_option("#docset", docset)
        page.select_option("#metric", metric)
        assert shown_runs(page) == ranked(results, docset, metric)
        for caption in page.locator("caption:visible").all_inner_texts():
            assert f"Docset {docset}" in caption
            assert metric.upper() in caption
        assert page.locator("svg:visible circle").count() == 4


def test_sorting_by_keyboard_keeps_the_humans_apart(visit, results):
    page = visit(results)
    page.locator("#ranking button:visible", has_text="run").press("Enter")
    assert shown_runs(page) == ["lead", "lexrank", "mead", "humans"]
    page.keyboard.press("Enter")
    assert shown_runs(page) == ["mead", "lexrank", "lead", "humans"]
    page.locator("#ranking button:visible", has_text="ROUGE-1").click()
    assert shown_runs(page) == ranked(results, "A", "rouge-1")


def test_drilling_down_marks_what_the_scorer_matched(visit):
    corpus = corpus_of(["Nothing here.", "The old mills burned down."])
    page = visit(
        tacbench.evaluate(
            corpus,
            [run_of("lead", ["x", "x"]), run_of("other", ["x", "x"]), run_of("mine", ["x", "An old mill fell down."])],
        )
    )
    page.select_option("#rival", label="mine")
    assert page.locator("#duel tbody tr").first.inner_text().split() == ["t1", "25.00", "0.00", "+25.00"]
    page.locator("#duel .link").first.click()
    assert page.locator("#summaries mark").all_inner_texts() == ["old mill"]
    assert page.locator("#references mark").all_inner_texts() == ["old mills"]
    page.select_option("#metric", "rouge-1")
    assert page.locator("#summaries mark").all_inner_texts() == ["old", "mill", "down."]


def test_hostile_text_stays_text(visit, hostile):
    page = visit(hostile)
    assert sorted(shown_runs(page)) == sorted(HOSTILE)
    summaries = page.locator("#summaries p").all_inner_texts()
    assert all(any(summary.endswith(name) for summary in summaries) for name in HOSTILE)
    assert page.locator("img").count() == 0


def test_without_javascript_every_table_shows(visit, results):
    assert visit(results, java_script_enabled=False).locator("table:visible").count() == 2 * 3 * 3


def test_without_text_the_scores_remain(visit, results):
    page = visit(results, text=False)
    assert page.locator("#summaries article").count() == 4
    assert page.locator("#summaries p:visible, #references article").count() == 0


def test_a_dark_phone(visit, results):
    page = visit(results, viewport={"width": 360, "height": 700}, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(background) != "rgb(255, 255, 255)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
