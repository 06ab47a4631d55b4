"""Files as release 0.1.0 wrote them from the demo, with what it made of them. They must never be rewritten."""

import json
from pathlib import Path

import pytest

import tacbench

V1 = Path(__file__).with_name("v1")


def test_a_run_opens_whole_and_scores_as_it_did(demo):
    header, *lines = map(json.loads, (V1 / "run.jsonl").read_text("utf-8").splitlines())
    run = tacbench.load_run(V1 / "run.jsonl")
    assert run.name == header["name"]
    assert run.summaries == {(line["topic"], line["docset"]): line["summary"] for line in lines}
    overall = tacbench.evaluate(demo, run).leaderboard().query("category == 'all' and docset == 'A'")
    assert list(overall["score"]) == pytest.approx([0.480654, 0.172907, 0.191721], abs=1e-6)


def test_a_baseline_passes_its_own_run_and_fails_a_worse_one(cli):
    cli("check", "demo", "--run", V1 / "run.jsonl", "--baseline", V1 / "baseline.json")
    cli("check", "demo", "-s", "cmd:echo Nothing happened.", "--baseline", V1 / "baseline.json", status=1)


def summary_by(system):
    corpus = tacbench.load_corpus(V1 / "corpus.jsonl")
    return tacbench.run(f"{system},model={V1 / system}.npz", corpus).summaries["quarry", "A"]


def test_an_hmm_model_summarizes_as_it_did():
    assert summary_by("hmm") == tacbench.load_run(V1 / "hmm-run.jsonl").summaries["quarry", "A"]


def test_a_coverage_model_summarizes():
    summary = summary_by("coverage")
    assert "landslide" in summary
    assert 20 <= len(summary.split()) <= 40


@pytest.mark.parametrize("system", ["hmm", "coverage"])
def test_a_model_still_knows_the_topics_that_it_learned_from(demo, system):
    with pytest.raises((tacbench.InputError, tacbench.SystemFailedError), match="learned from the references"):
        tacbench.run(f"{system},model={V1 / system}.npz", demo)
