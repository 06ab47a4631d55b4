"""What the command shows."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from support.building import write_jsonl
from support.harbour import HARBOURS, article, summary

import tacbench
from tacbench.model import Key
from tacbench.reports.layouts.gate import gate_report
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
    for evidence in ["1 of 20 summaries changed", "summary ferry-A", "Ilka Dorran", "&lt;b&gt;Error", '"Lake Orsava"']:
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
