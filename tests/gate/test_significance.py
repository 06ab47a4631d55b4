import numpy as np
import pytest

from tacbench.gate import significance


def outcomes(*losses, **options):
    return significance.run_tests([significance.Test(range(len(each)), np.array(each), **options) for each in losses])


def test_p_is_the_share_of_sign_patterns_with_as_large_a_sum():
    # Of the 8 sums of ±3 ±2 ±1, those of 6 and 4 reach 4.
    assert outcomes([3.0, 2.0, -1.0, 0.0])[0] == (2 / 8, 2 / 8)


def test_tests_that_agree_cost_no_more_than_one():
    assert [each.joint_p for each in outcomes([1.0] * 6, [2.0] * 6, [0.0] * 6)] == [1 / 64, 1 / 64, 1]


def test_tests_of_different_summaries_share_alpha():
    first, _ = outcomes([1.0] * 5 + [0.0] * 5, [0.0] * 5 + [1.0] * 5)
    assert first == pytest.approx((1 / 32, 1 - (31 / 32) ** 2))


def test_a_tolerated_loss_is_no_finding():
    assert outcomes([1.0] * 8, tolerated=8)[0] == (1 / 256, 1)


def test_noise_alone_fails_as_often_as_alpha_says():
    draw = np.random.default_rng(0)
    failed = [min(each.joint_p for each in outcomes(*draw.normal(size=(5, 10)))) <= 0.1 for _ in range(600)]
    assert 0.06 < np.mean(failed) < 0.14
