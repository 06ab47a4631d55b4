from itertools import count

import pytest
from support import browser as browsers
from support import pages
from support.building import corpus_of, counting, module, program, run_of
from support.samples import HOSTILE

import tacbench
from tacbench.model import Run

_VISITS = count()


@pytest.fixture(scope="session")
def hostile():
    """Results in which every run's name, and a category and a summary, try to be more than text."""
    corpus = corpus_of([f"{counting(20)} {HOSTILE[0]}"] * 7, ["R&D_5%"] * 6 + [HOSTILE[1]])
    runs = [run_of(name, [f"{counting(index)} {name}"] * 7) for index, name in enumerate(HOSTILE)]
    return tacbench.evaluate(corpus, runs)


@pytest.fixture(scope="session")
def tac(demo, demo_runs):
    """As on TAC: two docsets, the humans, an oracle, and a run that has only the first docset."""
    first = {key: text for key, text in demo_runs["mead"].summaries.items() if key.docset == "A"}
    copies = {key: entry.references[0] for key, entry in demo.entries.items()}
    runs = [*demo_runs.values(), Run("first-only", first), Run("oracle", copies, saw_references=True)]
    return tacbench.evaluate(demo, runs, humans=True)


@pytest.fixture(scope="session")
def own():
    return pages.own_results()


@pytest.fixture(scope="session")
def unreferenced():
    return pages.unreferenced_results()


@pytest.fixture(scope="session")
def calls():
    return pages.call_results()


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    module("websockets")
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "chromium":
        launched = browsers.chromium(program("chromium"), program("chromedriver"), folder)
    else:
        launched = browsers.firefox(program("firefox-esr"), folder)
    with launched as running:
        yield running


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    """Writes each page once."""
    written = {}

    def write(results, **options):
        if (key := (results, repr(options))) not in written:
            written[key] = tmp_path_factory.mktemp("page") / "page.html"
            results.to_html(written[key], **options)
        return written[key]

    return write


@pytest.fixture(scope="session")
def tab(browser):
    """One tab serves every test, since opening one costs more than most tests do."""
    with browser.tab() as opened:
        yield opened


@pytest.fixture
def visit(tab, page_file):
    """Opens a page afresh. A test also fails on a console message, a dialog or a request."""

    def open_page(results, fragment="", width=1280, height=800, **options):
        tab.resize(width, height)
        # With a query of its own, an address loads the file again, and is no move within the last page.
        tab.open(f"{page_file(results, **options).as_uri()}?{next(_VISITS)}#{fragment}".rstrip("#"))
        return tab

    tab.browser.events.clear()
    yield open_page
    assert not tab.troubles()
