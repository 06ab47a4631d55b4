import csv
import io
import json
from pathlib import Path

import lxml.html
import pytest
from markdown_it import MarkdownIt
from support.building import corpus_of, run_of
from support.samples import HOSTILE

import tacbench
from tacbench.judgements.rating import Rating
from tacbench.model import Key
from tacbench.reports.layouts.differences import comparison_report
from tacbench.reports.layouts.leaderboard import leaderboard_report
from tacbench.reports.rendering import render

BASELINE = HOSTILE[0]


def test_the_console_shows_names_as_typed(hostile):
    printed = render(leaderboard_report(hostile, BASELINE), "table", width=200)
    assert all(f"  {name}  " in printed for name in HOSTILE)
    assert "R&D_5%" in printed


def test_control_characters_cannot_drive_the_terminal():
    assert "\x1b" not in tacbench.evaluate(corpus_of(["a"]), run_of("\x1b[2J", ["a"])).render()


@pytest.mark.parametrize("width", [50, 80, 120])
def test_the_console_fits_and_cuts_no_figure(demo, demo_runs, width):
    runs = [*demo_runs.values(), tacbench.Run("a_very_long_name_" * 4, demo_runs["lead"].summaries)]
    results = tacbench.evaluate(demo, runs)
    for report in (leaderboard_report(results, "lead"), comparison_report(results, "lead")):
        *lines, signature = render(report, "table", width).splitlines()
        figures = [cell.text for table in report.tables for row in table.rows for cell in row if cell.value is not None]
        assert max(map(len, lines)) <= width
        assert all(figure in "\n".join(lines) for figure in figures)
        assert signature == results.signature


def test_markdown_names_stay_text(hostile):
    page = lxml.html.fromstring(MarkdownIt().enable("table").render(hostile.render("markdown", baseline=BASELINE)))
    cells = {cell.text_content().replace("\N{WORD JOINER}", "") for cell in page.iter("td", "th")}
    assert {*HOSTILE, "R&D_5% (n=6)"} <= cells
    assert not page.xpath("//a | //b | //img | //script")


@pytest.mark.parametrize("name", ["a`<img src=x>`b", "``<img src=x>```", "a\n\n<img src=x>"])
def test_a_ratings_name_stays_text_in_markdowns_signature(name):
    results = tacbench.evaluate(corpus_of(["a"]), run_of("x", ["a"]), ratings=[Rating(Key("t0"), "x", name, 1)])
    page = lxml.html.fromstring(MarkdownIt().enable("table").render(results.render("markdown")))
    assert page.xpath("//code/text()") == [" ".join(results.signature.split())]
    assert not page.xpath("//img")


@pytest.mark.parametrize("format", ["table", "markdown", "latex"])
def test_a_lone_docset_is_not_named(hostile, format):
    for report in (leaderboard_report(hostile, BASELINE), comparison_report(hostile, BASELINE)):
        assert "Docset" not in render(report, format)


def test_categories_are_in_natural_order():
    corpus = corpus_of(["a"] * 3, ["week 10", "Week 2", "week 1"])
    categories = tacbench.evaluate(corpus, run_of("x", ["a"] * 3)).leaderboard()["category"].unique()
    assert list(categories) == ["all", "week 1", "Week 2", "week 10"]


def test_csv_cells_cannot_be_formulas(hostile):
    rows = list(csv.DictReader(io.StringIO(hostile.render("csv", baseline=HOSTILE[-1]))))
    assert {row["run"] for row in rows} == {f"'{name}" if name[0] in "=@" else name for name in HOSTILE}
    assert {row["category"] for row in rows} == {"all", "R&D_5%", "'=1+1"}
    assert min(float(row["difference"]) for row in rows if row["difference"]) < 0
    assert rows[0]["signature"] == hostile.signature


def test_json_is_strict(hostile):
    rows = json.loads(hostile.render("json", baseline=BASELINE), parse_constant=pytest.fail)["rows"]
    assert {row["run"] for row in rows} == set(HOSTILE)
    assert {row["ci_low"] for row in rows if row["n"] == 1} == {None}


def test_notebook_names_stay_text(hostile):
    page = lxml.html.fromstring(hostile._repr_html_())
    assert set(HOSTILE) <= {cell.text_content() for cell in page.iter("th")}


def test_per_topic_export(cli):
    cli("leaderboard", "-s", "lead", "--per-topic", "topics.csv")
    rows = list(csv.DictReader(io.StringIO(Path("topics.csv").read_text())))
    assert len({(row["topic"], row["docset"], row["metric"]) for row in rows}) == len(rows) == 10 * 2 * 3
    assert "fictional" in rows[0]["note"]
