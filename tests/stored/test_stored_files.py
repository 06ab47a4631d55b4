"""Files as releases 0.1.0 (`v1`) and 0.2.0 (`v2`) wrote them, with what those made of them. Never rewrite them."""

import json
from pathlib import Path

import pytest

import tacbench

V1, V2 = Path(__file__).with_name("v1"), Path(__file__).with_name("v2")


def test_a_run_opens_whole_and_scores_as_it_did(demo):
    header, *lines = map(json.loads, (V1 / "run.jsonl").read_text("utf-8").splitlines())
    run = tacbench.load_run(V1 / "run.jsonl")
    assert run.name == header["name"]
    assert run.summaries == {(line["topic"], line["docset"]): line["summary"] for line in lines}
    overall = tacbench.evaluate(demo, run).leaderboard().query("category == 'all' and docset == 'A'")
    assert list(overall["score"]) == pytest.approx([0.480654, 0.172907, 0.191721], abs=1e-6)


def test_a_later_run_opens_whole():
    header, *lines = map(json.loads, (V2 / "run.jsonl").read_text("utf-8").splitlines())
    run = tacbench.load_run(V2 / "run.jsonl")
    assert (run.name, run.system, run.versions) == (header["name"], header["system"], header["versions"])
    assert run.summaries == {(line["topic"], line["docset"]): line["summary"] for line in lines}


@pytest.mark.parametrize("release", [V1, V2])
def test_a_baseline_passes_its_own_run_and_fails_a_worse_one(cli, release):
    baseline = release / "baseline.json"
    cli("check", "demo", "--run", release / "run.jsonl", "--baseline", baseline)
    cli("check", "demo", "-s", "cmd:echo Nothing happened.", "--baseline", baseline, status=1)


@pytest.mark.parametrize(
    ("accepted", "edited", "status"),
    [
        ("sank 14", "sank 14", 0),
        ("sank 14", "sank fourteen", 0),
        ("sank 14", "sank 41", 1),
        ("$4,200.\\n", "$2,400.\\n", 1),
    ],
)
def test_a_baseline_with_no_references_tells_a_wrong_edit_from_a_sound_one(cli, here, accepted, edited, status):
    rows = [line.rpartition('"summary"') for line in (V2 / "calls.jsonl").read_text("utf-8").splitlines(keepends=True)]
    assert any(accepted in summary for _, _, summary in rows)
    (here / "calls.jsonl").write_text(
        "".join(start + key + text.replace(accepted, edited) for start, key, text in rows)
    )
    cli("check", "calls.jsonl", "--baseline", V2 / "baseline-no-references.json", status=status)


def summary_by(system, release=V1):
    corpus = tacbench.load_corpus(V1 / "corpus.jsonl")
    return tacbench.run(f"{system},model={release / system}.npz", corpus).summaries["quarry", "A"]


def test_an_hmm_model_summarizes_as_it_did():
    assert summary_by("hmm") == tacbench.load_run(V1 / "hmm-run.jsonl").summaries["quarry", "A"]


@pytest.mark.parametrize("release", [V1, V2])
def test_a_coverage_model_summarizes(release):
    summary = summary_by("coverage", release)
    assert "landslide" in summary
    assert 20 <= len(summary.split()) <= 40


@pytest.mark.parametrize(("system", "release"), [("hmm", V1), ("coverage", V1), ("coverage", V2)])
def test_a_model_still_knows_the_topics_that_it_learned_from(demo, system, release):
    with pytest.raises((tacbench.InputError, tacbench.SystemFailedError), match="learned from the references"):
        tacbench.run(f"{system},model={release / system}.npz", demo)
