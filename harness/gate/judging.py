"""From what changed to a verdict: the rules for faults and for scores, with all their tests under one alpha."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tacbench.gate.changes import Change, Habits
from tacbench.gate.fault_rules import FACTS, FaultRules, Rate
from tacbench.gate.score_rules import Paired, ScoreRules
from tacbench.gate.significance import Outcome, run_tests
from tacbench.gate.thresholds import Thresholds
from tacbench.gate.verdict import Review, Verdict
from tacbench.metrics.grounding.metric import SupportMetric
from tacbench.model import Corpus
from tacbench.results.groups import groups_of
from tacbench.statistics import FEWEST_TOPICS, TIE

_FEW = 0.2  # of the summaries


def judge(
    corpus: Corpus,
    compared: int,
    changes: Sequence[Change],
    habits: Habits,
    scores: Mapping[str, Paired],
    limits: Thresholds,
) -> Verdict:
    """The verdict on a run of which `compared` summaries have an accepted one."""
    places = {key: place for place, key in enumerate(corpus.entries)}
    changed = [places[change.key] for change in changes if change.old is not None]
    reworded = sum(change.old is not None and change.old.split() != change.new.split() for change in changes)
    is_sampled = reworded >= FEWEST_TOPICS and reworded > _FEW * compared

    by_faults = FaultRules(changes, habits, is_sampled, limits)
    # One summary's support is for the checks of fact to judge, which can say what is wrong.
    lenient = [name for name, paired in scores.items() if isinstance(paired.metric, SupportMetric)]
    by_scores = ScoreRules(scores, list(groups_of(corpus)), changed, is_sampled, limits, lenient)
    means, rates = list(by_scores.means()), list(by_faults.rates(places))
    outcomes = run_tests([test for _, test in (*means, *rates)])

    broken = by_scores.broken()
    reviews = [
        Review(
            change.key,
            change.old,
            change.new,
            faults=by_faults.new_faults.get(change.key, []),
            failing=by_faults.failing(change),
            fall=float(by_scores.falls[places[change.key]]) if scores else 0.0,
            broken=broken.get(places[change.key], ""),
        )
        for change in changes
    ]
    verdict = Verdict(
        corpus=corpus,
        compared=compared,
        changed=len(changed),
        is_sampled=is_sampled,
        new_keys=[change.key for change in changes if change.old is None],
        scores=scores,
        findings=by_scores.judged([finding for finding, _ in means], outcomes[: len(means)]),
        rates=[_judged(rate, each, limits) for (rate, _), each in zip(rates, outcomes[len(means) :], strict=True)],
        drift=by_faults.drift(),
    )
    return replace(verdict, reviews=_worst_first(reviews, verdict))


def _judged(rate: Rate, outcome: Outcome, limits: Thresholds) -> Rate:
    failure = f"are new in {rate.gained:,} summaries and gone from {rate.lost:,}, which is beyond noise"
    return rate._replace(p_value=outcome.p_value, failure=failure if outcome.joint_p <= limits.alpha else "")


def _worst_first(reviews: Sequence[Review], verdict: Verdict) -> list[Review]:
    """Those with anything to show. What failed the run comes first, be it a summary, a rate or a score."""
    risen = {rate.name for rate in verdict.rates if rate.failure}

    def badness(review: Review) -> tuple[bool, bool, float, float]:
        in_rate = (each for each in review.faults if each.check in risen or (each.check.is_fact and FACTS in risen))
        odds = sum(each.odds for each in in_rate)
        return bool(review.failure), any(each.is_plain for each in review.failing), odds, review.fall

    shown = [review for review in reviews if review.faults or review.broken or review.fall > TIE]
    return sorted(shown, key=badness, reverse=True)
