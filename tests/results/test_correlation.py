import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from support.building import corpus_of, counting, run_of

import tacbench
from tacbench.judgements.rating import Rating
from tacbench.model import Key
from tacbench.reports.layouts.agreement import correlation_report


def correlated(ratings, scores, **options):
    """Correlates tables (topics, runs). Each summary is its own place, where the metrics look their scores up."""
    topics, runs = ratings.shape
    given = [run_of(f"r{run}", [f"{topic} {run}" for topic in range(topics)]) for run in range(runs)]
    rated = [Rating(Key(f"t{t}"), f"r{r}", "errors", value) for (t, r), value in np.ndenumerate(ratings)]
    metrics = [
        tacbench.metric(lambda summary, table=table: table[tuple(map(int, summary.split()))], name=name)
        for name, table in scores.items()
    ]
    results = tacbench.evaluate(corpus_of(["x"] * topics), given, ratings=rated, metrics=metrics, **options)
    return results, results.correlate().set_index(["metric", "level", "coefficient"]).sort_index()


def test_a_rating_can_be_lower_is_better():
    errors = np.array([[0.0, 1, 2], [1, 2, 4]])
    results, rows = correlated(errors, {"m": -errors}, lower_is_better="errors")
    assert rows["correlation"].tolist() == pytest.approx([1] * 6)
    assert results.leaderboard().query("metric == 'errors'")["run"].tolist() == ["r0", "r1", "r2"]
    assert correlated(errors, {"m": -errors})[1]["correlation"].tolist() == pytest.approx([-1] * 6)
    with pytest.raises(tacbench.InputError, match="'erors' cannot be lower-is-better: the ratings are errors"):
        correlated(errors, {"m": errors}, lower_is_better=["erors"])


def test_under_three_runs_all_summaries_are_pooled():
    x, y = np.random.default_rng(0).integers(5, size=(2, 30, 2)).astype(float)
    found = correlated(y, {"m": x})[1].loc["m", "pooled"]["correlation"].to_dict()
    oracles = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
    assert found == pytest.approx({name: oracle(x.ravel(), y.ravel())[0] for name, oracle in oracles.items()})


def test_a_metric_that_agrees_better_is_told_from_its_rival():
    truth, *noise = np.random.default_rng(0).normal(size=(3, 30, 12))
    _, rows = correlated(truth, {"sharp": truth + 0.3 * noise[0], "blunt": truth + 2 * noise[1]})
    sharp, blunt = (rows.loc[name, "summary", "pearson"] for name in ("sharp", "blunt"))
    assert (sharp["rival"], sharp["verdict"], blunt["verdict"]) == ("blunt", "better", "worse")
    assert sharp["difference"] == -blunt["difference"] == pytest.approx(sharp["correlation"] - blunt["correlation"])


def test_a_perfect_metric_wins_among_seven_of_noise():
    truth, *noise = np.random.default_rng(0).normal(size=(8, 12, 12))
    _, rows = correlated(truth, {"perfect": truth} | {f"noise{place}": each for place, each in enumerate(noise)})
    assert set(rows.loc["perfect", "summary"]["verdict"]) == {"better"}
    assert rows.loc["perfect", "system", "pearson"]["verdict"] == "better"


@pytest.mark.parametrize(
    ("topics", "runs", "level", "verdict"),
    [(20, 3, "system", "too few runs"), (3, 1, "pooled", "too few topics"), (3, 8, "summary", "too few topics")],
)
def test_too_few_points_have_no_interval_and_no_test(topics, runs, level, verdict):
    truth, *noise = np.random.default_rng(0).normal(size=(3, topics, runs))
    results, rows = correlated(truth, {"a": truth + 0.1 * noise[0], "b": noise[1]})
    assert rows.loc["a", level][["ci_low", "ci_high", "p_value"]].isna().all(axis=None)
    assert set(rows.loc["a", level]["verdict"]) == {verdict}
    assert any("needs 6 topics" in line for line in correlation_report(results).legend)


@pytest.mark.parametrize("runs", [1, 4])
def test_a_yes_or_no_rating_gets_an_auc(runs):
    draw = np.random.default_rng(0)
    is_wrong = draw.integers(2, size=(40, runs))
    scores = (draw.normal(size=(40, runs)) - 2 * is_wrong).round()
    results, rows = correlated(is_wrong, {"m": scores, "noise": draw.random((40, runs))}, lower_is_better="errors")
    found = rows.loc["m", "pooled", "auc"]
    assert found["correlation"] == pytest.approx(roc_auc_score(1 - is_wrong.ravel(), scores.ravel()))
    assert 0.5 < found["ci_low"] < found["correlation"] < found["ci_high"]
    assert found["verdict"] == "better"
    assert correlation_report(results).tables[-1].columns[-1].title == "AUC"


def test_each_annotators_vote_counts_in_an_auc():
    votes, lengths = [[0, 0], [0, 1], [0, 0], [1, 1], [1, 0], [1, 1]], [1, 2, 3, 4, 5, 6]
    rated = [Rating(Key(f"t{t}"), "r", "sound", vote, annotator=str(a)) for (t, a), vote in np.ndenumerate(votes)]
    run = run_of("r", map(counting, lengths))
    rows = tacbench.evaluate(corpus_of([counting(9)] * 6), run, ratings=rated, metrics="rouge-1").correlate()
    expected = roc_auc_score(np.ravel(votes), np.repeat(lengths, 2))
    assert rows.query("coefficient == 'auc'")["correlation"].item() == pytest.approx(expected)


def test_equally_good_metrics_are_seldom_told_apart():
    verdicts = []
    for seed in range(20):
        truth, *noise = np.random.default_rng(seed).normal(size=(3, 10, 6))
        verdicts += list(correlated(truth, {"a": truth + noise[0], "b": truth + noise[1]})[1].loc["a"]["verdict"])
    assert verdicts.count("not significant") >= 0.95 * len(verdicts)


def test_a_metric_is_no_better_than_its_copy():
    truth, noise = np.random.default_rng(0).normal(size=(2, 10, 6))
    _, rows = correlated(truth, {"a": truth + noise, "twice": 2 * (truth + noise)})
    assert set(rows["p_value"]) == {1}


def test_recall_agrees_with_pyramid_on_realsumm_far_better_than_f1(data):
    table = data / "judged" / "realsumm.jsonl.gz"
    corpus, runs, ratings = tacbench.load_corpus(table), tacbench.load_runs(table), tacbench.load_ratings(table)
    found = {
        measure: tacbench.evaluate(corpus, runs, ratings=ratings, metrics="rouge-2", measure=measure).correlate()[
            "correlation"
        ][0]
        for measure in ("f1", "recall")
    }
    assert found["recall"] == pytest.approx(0.96, abs=0.01)
    assert found["f1"] < 0.7
