from pathlib import Path

import pytest
from support.building import corpus_of, counting, run_of

import tacbench
from tacbench.gate.overlap import lost_phrases
from tacbench.metrics import rouge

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
        ([50] * 46, [47] * 46, ["the overall score"]),
        ([50] * 3, [26] * 3, ["the overall score"]),
        ([50] * 3, [45] * 3, []),
        ([50] * 92, [0] + [50] * 91, ["summary t0 is empty"]),
        ([50] * 92, [10] + [50] * 91, ["summary t0 has changed in length (from 50 words to 10), and looks broken"]),
        ([0] * 9, [0] * 9, []),
    ],
)
def test_the_defaults(old, new, failures):
    found = verdict(old, new).failures
    assert len(found) == len(failures)
    assert all(map(str.startswith, found, failures))


def test_a_collapse_in_one_category_fails_although_the_mean_rises():
    found = verdict([50] * 20, [28] * 3 + [60] * 17, ["rare"] * 3 + ["usual"] * 17).failures
    assert [failure[:18] for failure in found] == ["category rare fell"]


def test_thresholds_come_from_pyproject():
    Path("pyproject.toml").write_text("[tool.tacbench]\nmax-drop = 0.05")
    assert not verdict([50] * 3, [45] * 3)
    for setting, cause in [
        ("max-dorp = 0.1", "no setting max-dorp"),
        ("alpha = 5", "alpha must be a number from 0 to 1"),
        ("max-length-ratio = 0.5", "max-length-ratio must be a number above 1"),
        ("checks.markdown = 'off'", "no setting checks.markdown; it has empty, refusal"),
        ("checks.markup = 'no'", "checks.markup must be one of on, strict"),
        ("checks = 3", "checks must be a table"),
        ("metrics.rouge-2.alpha = 0.1", "no setting metrics.rouge-2.alpha"),
        ("metrics.rouge-2.max-drop = 7", "metrics.rouge-2.max-drop must be a number"),
    ]:
        Path("pyproject.toml").write_text(f"[tool.tacbench]\n{setting}")
        with pytest.raises(tacbench.InputError, match=f"pyproject.toml.*{cause}"):
            verdict([50], [50])


@pytest.mark.parametrize(
    ("corpus", "options", "cause"),
    [
        (corpus_of(["a b", "c d"]), {"stem": False}, "stem was true and is now false"),
        (corpus_of(["a b", "c d"]), {"metrics": "rouge-1"}, "metrics was"),
        (corpus_of(["a b", "c e"]), {}, "references differ for t1"),
        (corpus_of(["a b", "c d"], word_limit=5), {}, "word limit differs"),
        (corpus_of(["a b"]), {}, "no longer has t1"),
    ],
)
def test_a_baseline_made_otherwise_is_refused(corpus, options, cause):
    tacbench.check(corpus_of(["a b", "c d"]), run_of("x", "ac"), "baseline.json", accept=True)
    with pytest.raises(tacbench.InputError, match=cause):
        tacbench.check(corpus, run_of("x", "ace"[: len(corpus)]), "baseline.json", **options)


def test_accepting_replaces_only_a_baseline(demo, demo_runs):
    tacbench.save_run(demo_runs["mead"], "run.jsonl")
    with pytest.raises(tacbench.InputError, match="will not replace it"):
        tacbench.check(demo, demo_runs["lead"], "run.jsonl", accept=True)


def test_lost_phrases_are_the_references_most_shared_first():
    references, bigrams = ["the mills burned", "old mill burned down"], rouge.build("rouge-2").overlap
    assert lost_phrases("An old mill burned down.", "It burned down.", references, bigrams) == [
        "mill burned",
        "old mill",
    ]


def test_a_written_limit_is_kept_under_sampling_and_a_default_one_is_not():
    corpus = corpus_of([counting(40)] * 20)
    tacbench.check(corpus, run_of("old", [f"{counting(10)} cats"] * 20), "b.json", accept=True)
    noisy = run_of("new", [f"{counting(each)} dogs" for each in [4] + [13] * 10 + [10] * 9])
    Path("pyproject.toml").write_text("[tool.tacbench]\nchecks.omission = 'off'")
    assert tacbench.check(corpus, noisy, "b.json")
    (failure,) = tacbench.check(corpus, noisy, "b.json", thresholds={"max-summary-drop": 0.3}).failures
    assert failure.startswith("summary t0 looks broken")


def by_metrics(old, new, *metrics):
    """Each summary is a list of its scores, one for each metric."""
    corpus = corpus_of(["unread"] * len(old))
    runs = [run_of("run", [" ".join(map(str, scores)) + "." for scores in run]) for run in (old, new)]
    tacbench.check(corpus, runs[0], "baseline.json", accept=True, metrics=metrics)
    return tacbench.check(corpus, runs[1], "baseline.json", metrics=metrics)


def first(summary):
    return float(summary[:-1].split()[0])


@tacbench.metric(higher_is_better=False)
def errors(summary):
    return float(summary[:-1].split()[-1])


@pytest.mark.parametrize(
    ("old", "new", "failing"),
    [
        ((50, 0.1), (50, 0.5), ["errors"]),
        ((50, 0.5), (50, 0.1), []),
        ((50, 0.5), (45, 0.1), ["first"]),
        ((50, 0.10), (90, 0.11), ["errors"]),
        ((-200, 0), (-220, 0), ["first"]),
        ((-200, 0), (-180, 0), []),
    ],
)
def test_each_metric_is_tested_in_its_own_direction_and_range(old, new, failing):
    verdict = by_metrics([old] * 12, [new] * 12, first, errors)
    assert [mean.metric for mean in verdict.means if mean.failure] == failing
    assert verdict.passed == (not failing)


def test_a_rare_error_fails_alone_only_if_little_else_changed():
    old = [(1, 0)] * 30
    assert not by_metrics(old, [(1, 1), *old[1:]], errors)
    assert by_metrics(old, [(2, 1)] + [(2, 0)] * 29, errors)
    assert not by_metrics(old, [(2, 1)] * 6 + [(2, 0)] * 24, errors)


@pytest.mark.parametrize("setting", ["errors = false", "errors = 'off'", "errors.tolerance = 0.2"])
def test_a_metric_can_be_tuned_or_turned_off(setting):
    Path("pyproject.toml").write_text(f"[tool.tacbench.metrics]\n{setting}")
    assert by_metrics([(50, 0.10)] * 12, [(50, 0.11)] * 12, first, errors)
    assert not by_metrics([(50, 0.10)] * 12, [(45, 0.11)] * 12, first, errors)


def test_the_chosen_measure_is_the_one_tested():
    corpus = corpus_of([counting(100)] * 8)
    padded = run_of("new", [counting(50) + " x1 x2 x3 x4 x5 x6 x7 x8 x9"] * 8)
    for measure, passes in [("recall", True), ("precision", False)]:
        tacbench.check(corpus, run_of("old", [counting(50)] * 8), "baseline.json", accept=True, measure=measure)
        assert tacbench.check(corpus, padded, "baseline.json", measure=measure).passed == passes


def test_a_baseline_opens_when_a_setting_or_a_metric_is_added():
    verdict([50], [50])
    stored = Path("baseline.json").read_text()
    assert '"stem": true,' in stored
    Path("baseline.json").write_text(stored.replace('"stem": true,', ""))
    metrics = "rouge-1,rouge-2,rouge-su4,rouge-l"
    assert tacbench.check(corpus_of([counting(100)]), run_of("new", [counting(50)]), "baseline.json", metrics=metrics)
