import numpy as np
import pytest
from scipy import stats

from tacbench.gate import significance
from tacbench.results.coefficients import correlations
from tacbench.statistics import bootstrap_interval, detectable_effect, holm, permutation_p


@pytest.mark.parametrize("topics", [3, 9, 12, 40])
@pytest.mark.parametrize("drops_only", [False, True])
def test_permutation_p_agrees_with_scipy(topics, drops_only):
    differences = np.random.default_rng(topics).normal(-0.2, 1, topics).round(1)
    alternative = "less" if drops_only else "two-sided"
    expected = stats.permutation_test(
        [differences], np.mean, permutation_type="samples", alternative=alternative, random_state=1
    )
    tolerance = 1e-12 if topics <= 12 else 0.03
    if drops_only:
        found = [
            outcome.p_value for outcome in significance.run_tests([significance.Test(range(topics), -differences)])
        ]
    else:
        found = permutation_p(differences[:, None])
    assert found == pytest.approx([expected.pvalue], abs=tolerance)


def test_holm_worked_example():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("topics", [10, 46])
def test_calibration_under_the_null(topics):
    differences = np.random.default_rng(0).normal(size=(topics, 1500))
    low, high = bootstrap_interval(differences)
    assert np.mean((low <= 0) & (high >= 0)) == pytest.approx(0.95, abs=0.02)
    assert np.mean(permutation_p(differences) <= 0.05) == pytest.approx(0.05, abs=0.02)


@pytest.mark.parametrize(("topics", "family"), [(6, 1), (7, 1), (8, 4), (9, 4), (11, 20), (46, 1), (46, 10)])
def test_the_detectable_effect_is_found_four_times_in_five(topics, family):
    differences = np.random.default_rng(0).normal(detectable_effect(topics, family), size=(topics, 1000))
    assert np.mean(permutation_p(differences) * family < 0.05) == pytest.approx(0.8, abs=0.04)


def test_a_sweep_of_many_topics_passes_in_a_family_larger_than_the_sample_allows():
    assert 2 / 2**40 <= permutation_p(np.ones((40, 1))) < 0.05 / 1000


@pytest.mark.parametrize("seed", range(5))
def test_correlations_of_a_resample_agree_with_scipy(seed):
    draw = np.random.default_rng(seed)
    x, y, counts = draw.random(12).round(1), draw.integers(5, size=12).astype(float), draw.integers(3, size=12)
    expected = [
        test(x.repeat(counts), y.repeat(counts)).statistic
        for test in (stats.pearsonr, stats.spearmanr, stats.kendalltau)
    ]
    assert correlations(x[None], y[None], counts[None, :, None].astype(float)).ravel() == pytest.approx(expected)
