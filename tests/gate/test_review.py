"""What the command shows."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from support.building import corpus_of, counting, run_of, write_jsonl
from support.harbour import HARBOURS, article, summary

import tacbench
from tacbench.model import Key
from tacbench.reports.layouts.gate import gate_report
from tacbench.reports.renderers.junit import render_junit
from tacbench.reports.rendering import render


def test_the_command(cli, demo_runs):
    check = ["check", "demo", "--baseline", "baseline.json"]
    assert "no such baseline" in cli(*check, "-s", "lead", status=2).err
    cli(*check, "-s", "lead", "--accept")
    accepted = Path("baseline.json").read_bytes()
    assert "PASSED" in cli(*check, "-s", "lead").out

    run = demo_runs["lead"]
    tacbench.save_run(replace(run, summaries={**run.summaries, Key("ferry"): "<b>Error\x07 50371</b>"}), "run.jsonl")
    printed = cli(*check, "--run", "run.jsonl", "--junit", "junit.xml", "--format", "markdown", status=1).out
    for evidence in ["1 of 20 summaries changed", "summary ferry-A", "Ilka Dorran", "&lt;b&gt;Error"]:
        assert evidence in printed
    junit = etree.parse("junit.xml")
    assert "summary ferry-A" in junit.xpath("//testcase[failure]/@name")
    assert not junit.xpath("(//testsuite | //testcase)[not(@time)]")
    assert json.loads(cli(*check, "--run", "run.jsonl", "--format", "json", status=1).out)["passed"] is False
    assert Path("baseline.json").read_bytes() == accepted

    assert "give --accept too" in cli(*check, "--run", "run.jsonl", "--only", "ferry", status=2).err
    cli(*check, "--run", "run.jsonl", "--accept", "--only", "ferry")
    cli(*check, "--run", "run.jsonl")


def test_one_table_with_no_references_is_enough(cli):
    write_jsonl("corpus.jsonl", [{"topic": name, "document": article(name)} for name in HARBOURS])
    check = ["check", "corpus.jsonl", "--run", "run.jsonl", "--baseline", "baseline.json"]
    rows = [{"topic": name, "summary": summary(name)} for name in HARBOURS]
    write_jsonl("run.jsonl", rows)
    cli(*check, "--accept")
    write_jsonl("run.jsonl", [rows[0] | {"summary": summary("Alder").replace("14", "41")}, *rows[1:]])
    printed = cli(*check, status=1).out
    assert "sank [-14-] {+»41«+} fishing" in printed
    assert "on Monday and sank 14 fishing boats." in printed
    assert "<del>14</del> <ins><b>»41«</b></ins>" in cli(*check, "--format", "markdown", status=1).out
    (fault,) = json.loads(cli(*check, "--format", "json", status=1).out)["summaries"][0]["faults"]
    assert (fault["check"], fault["fails"]) == ("number", True)


def test_markdown_fits_a_comment_whatever_the_summaries_hold(gate_on):
    gate = gate_on(HARBOURS[:6])
    wreck = " ".join(f"<{'&' * 90}{number}> Crews" for number in range(60))
    gate.accept(dict.fromkeys(HARBOURS, " ".join(f"{'&' * 90}{number} Crews" for number in range(60))))
    verdict = gate.check(dict.fromkeys(HARBOURS, f"{wreck} @team"))
    assert not verdict
    assert len(render(gate_report(verdict), "markdown")) < 65_536


@pytest.mark.parametrize("run", [[], ["--run", "table.jsonl"]])
def test_a_tables_only_summaries_are_the_run_and_not_its_references(cli, run):
    check = ["check", "table.jsonl", *run, "--baseline", "baseline.json"]
    rows = [{"document": article(name), "summary": summary(name)} for name in HARBOURS]
    write_jsonl("table.jsonl", rows)
    assert "ROUGE" not in cli(*check, "--accept").out
    write_jsonl("table.jsonl", [rows[0] | {"summary": summary("Alder").replace("14", "41")}, *rows[1:]])
    assert "»41«" in cli(*check, status=1).out


def test_a_diff_keeps_its_lines_and_quotes_what_was_lost(gate_of):
    lines = [
        "## Summary",
        "- A storm closed the harbour.",
        "- It sank 14 fishing boats.",
        "- Ferries are running again.",
    ]
    verdict = gate_of(article("Holm"), "\n".join(lines)).check({"t0": "\n".join(lines[:3]).replace("14", "41")})
    printed = [" ".join(line.split()) for line in render(gate_report(verdict), "table").splitlines()]
    assert "- It sank [-14-] {+»41«+} fishing boats." in printed
    assert 'lost "Ferries are running again."' in printed


def test_a_metric_that_fails_comes_before_any_summary(here):
    corpus = corpus_of([counting(100)] * 8)
    tacbench.check(corpus, run_of("old", [counting(50)] * 8), "baseline.json", accept=True)
    verdict = tacbench.check(corpus, run_of("new", [counting(48)] * 8), "baseline.json")
    titles = [table.title for table in gate_report(verdict).tables]
    assert titles[:3] == ["FAILED: 1 failure", "Scores against the accepted run", "t0 scores 4% worse"]


def test_the_report_of_an_accept_shows_what_it_took_and_the_trend(gate):
    gate.accept({"Alder": "{} Ferries are running again."})
    printed = render(gate_report(gate.accept({"Holm": ""})), "table")
    assert printed.startswith("ACCEPTED, with 2 regressions")
    assert "summary Holm is empty" in printed
    assert "Since the first accept" in printed


def test_each_junit_failure_has_its_own_text(gate):
    verdict = gate.check({town: summary(town).replace("14", "41") for town in ("Holm", "Jura")})
    texts = etree.fromstring(render_junit(verdict, 0).encode()).xpath("//failure/text()")
    assert [("Holm" in text, "Jura" in text, "»41«" in text) for text in sorted(texts)] == [(1, 0, 1), (0, 1, 1)]


def test_a_system_that_raises_is_a_junit_error(cli):
    Path("mine.py").write_text("def broken(docset, word_limit):\n    raise KeyError('gone')")
    Path("pyproject.toml").write_text("[tool.tacbench.require]\nmax-words = 80")
    cli("check", "demo", "-s", "mine.py:broken", "--junit", "junit.xml", status=3)
    (text,) = etree.parse("junit.xml").xpath("//testsuite[@errors=1]/testcase/error/text()")
    assert "gone" in text


def test_a_table_with_no_ids_that_gains_a_first_row_is_refused(here):
    def check(towns, **options):
        write_jsonl("table.jsonl", [{"document": article(town), "summary": summary(town)} for town in towns])
        return tacbench.check(
            tacbench.load_corpus("table.jsonl"), tacbench.load_run("table.jsonl"), "b.json", **options
        )

    check(HARBOURS[1:4], accept=True)
    with pytest.raises(tacbench.InputError, match="the documents differ for 1, 2, 3"):
        check(HARBOURS[:4])


def test_a_tables_own_phrases_are_checked_with_no_baseline(cli):
    rows = [{"topic": town, "document": article(town), "summary": summary(town)} for town in HARBOURS[:2]]
    write_jsonl("table.jsonl", [rows[0] | {"must_say": ["fourteen fishing boats"]}, rows[1] | {"must_say": "mayor"}])
    printed = cli("check", "table.jsonl", status=1).out
    assert 'summary Birch does not say "mayor" (must-say)' in printed
    assert "1 of 2 summaries meet the requirements" in printed
