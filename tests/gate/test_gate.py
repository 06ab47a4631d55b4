import datetime
import json
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from support.building import corpus_of, counting, docset_of, run_of

import tacbench
from tacbench.gate.evidence import lost_bigrams, unsupported_numbers
from tacbench.model import Key
from tacbench.rouge import Settings

pytestmark = pytest.mark.usefixtures("here")


def verdict(old, new, categories=None, **options):
    """Each summary is given as the percentage of its reference that it has."""
    corpus = corpus_of([counting(100)] * len(old), categories)
    tacbench.check(corpus, run_of("old", map(counting, old)), "baseline.json", accept=True)
    return tacbench.check(corpus, run_of("new", map(counting, new)), "baseline.json", **options)


@pytest.mark.parametrize(
    ("old", "new", "failures"),
    [
        ([50] * 46, [50] * 46, []),
        ([50] * 46, [60] * 46, []),
        ([50] * 46, [45, 54] * 23, []),
        ([90] * 46, [89] * 46, []),
        ([50] * 46, [47] * 46, ["docset A, overall"]),
        ([50] * 3, [26] * 3, ["docset A, overall"]),
        ([50] * 3, [45] * 3, []),
        ([50] * 92, [0] + [50] * 91, ["summary t0-A became empty"]),
        ([50] * 92, [10] + [50] * 91, ["summary t0-A looks broken"]),
        ([0] * 9, [0] * 9, []),
    ],
)
def test_the_defaults(old, new, failures):
    found = verdict(old, new).failures
    assert len(found) == len(failures)
    assert all(map(str.startswith, found, failures))


def test_a_collapse_in_one_category_fails_although_the_mean_rises():
    found = verdict([50] * 20, [28] * 3 + [60] * 17, ["rare"] * 3 + ["usual"] * 17).failures
    assert [failure[:19] for failure in found] == ["docset A, rare fell"]


def test_thresholds_come_from_pyproject():
    Path("pyproject.toml").write_text("[tool.tacbench]\nmax-drop = 0.05")
    assert not verdict([50] * 3, [45] * 3)
    for setting, cause in [
        ("max-dorp = 0.1", "no setting max-dorp"),
        ("alpha = 5", "alpha must be a number from 0 to 1"),
    ]:
        Path("pyproject.toml").write_text(f"[tool.tacbench]\n{setting}")
        with pytest.raises(tacbench.InputError, match=f"pyproject.toml.*{cause}"):
            verdict([50], [50])


@pytest.mark.parametrize(
    ("corpus", "options", "cause"),
    [
        (corpus_of(["a b", "c d"]), {"stem": False}, "stem was true and is now false"),
        (corpus_of(["a b", "c d"]), {"metrics": "rouge-1"}, "metrics was"),
        (corpus_of(["a b", "c e"]), {}, "references differ for t1-A"),
        (corpus_of(["a b", "c d"], word_limit=5), {}, "word limit differs"),
        (corpus_of(["a b"]), {}, "no longer has t1-A"),
        (corpus_of(["a b", "c d", "e"]), {}, "baseline lacks t2-A"),
    ],
)
def test_a_baseline_made_otherwise_is_refused(corpus, options, cause):
    tacbench.check(corpus_of(["a b", "c d"]), run_of("x", "ac"), "baseline.json", accept=True)
    with pytest.raises(tacbench.InputError, match=cause):
        tacbench.check(corpus, run_of("x", "ace"[: len(corpus)]), "baseline.json", **options)


def test_a_run_that_lacks_a_docset_fails(demo, demo_runs):
    run = demo_runs["lead"]
    tacbench.check(demo, run, "baseline.json", accept=True)
    only_a = replace(run, summaries={key: text for key, text in run.summaries.items() if key.docset == "A"})
    assert tacbench.check(demo, only_a, "baseline.json").failures == [
        "docset B is in the baseline, and missing from the run"
    ]


def test_accepting_replaces_only_a_baseline(demo, demo_runs):
    tacbench.save_run(demo_runs["mead"], "run.jsonl")
    with pytest.raises(tacbench.InputError, match="will not replace it"):
        tacbench.check(demo, demo_runs["lead"], "run.jsonl", accept=True)


def test_lost_bigrams_are_the_references_most_shared_first():
    references = ["the mills burned", "old mill burned down"]
    assert lost_bigrams("An old mill burned down.", "It burned down.", references, Settings()) == [
        "mill burned",
        "old mill",
    ]


def test_unsupported_numbers():
    docset = docset_of("Some 1,200 homes and twenty-three farms lost 4.50 tons on Monday.")
    docset = replace(docset, documents=(replace(docset.documents[0], date=datetime.date(2021, 3, 9)),))
    summary = "On March 8, 2021, 1200 homes, 23 farms and 200 barns lost 4.5 tons, until June 17."
    assert unsupported_numbers(summary, docset) == ["200", "17"]


def test_the_command(cli, demo_runs):
    check = ["check", "demo", "--baseline", "baseline.json"]
    assert "no such baseline" in cli(*check, "-s", "lead", status=2).err
    cli(*check, "-s", "lead", "--accept")
    accepted = Path("baseline.json").read_bytes()
    assert "PASSED" in cli(*check, "-s", "lead").out

    run = demo_runs["lead"]
    tacbench.save_run(replace(run, summaries={**run.summaries, Key("ferry"): "<b>Error\x07 50371</b>"}), "run.jsonl")
    printed = cli(*check, "--run", "run.jsonl", "--junit", "junit.xml", "--format", "markdown", status=1).out
    for evidence in [
        "summary ferry-A looks broken",
        "Ilka Dorran",
        "&lt;b&gt;Error",
        '"Lake Orsava"',
        "ferry-A: 50371",
    ]:
        assert evidence in printed
    assert "summary ferry-A" in etree.parse("junit.xml").xpath("//testcase[failure]/@name")
    assert json.loads(cli(*check, "--run", "run.jsonl", "--format", "json", status=1).out)["passed"] is False
    assert Path("baseline.json").read_bytes() == accepted
