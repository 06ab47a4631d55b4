"""Fits how `faithfulness` mixes its model's opinion of a claim with `grounding`'s. Needs the models extra."""

from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from tacbench.metrics import faithfulness
from tacbench.metrics.support.entailing import entailment_log_odds
from tacbench.metrics.support.weighing import aligned_claims, grounded
from training.grounding_weights import save
from training.support_sets import DOMAIN_OF, sample

SETS = [name for name in DOMAIN_OF if not name.startswith("basse")]
# Language models wrote these, as they do users' summaries. FaithBench has only what detectors disagree on.
FITTED_ON = [name for name in SETS if name.startswith(("ragtruth", "summedits", "storysumm"))]
MOST_OF_A_LABEL = 40
SHARPNESS = 2
"""People disagree on many claims, which flattens a fit. This spreads the scores out again, and leaves 0.5 in place."""


def answered(rows, metric):
    """Pairs each claim of each summary with the model's log odds. These are cached."""
    summaries = [aligned_claims(row.summary, row.docset) for row in rows]
    claims = [claim for each in summaries for claim in each]
    answers = iter(entailment_log_odds(claims, metric.model, metric.context).tolist())
    return [[(claim, next(answers)) for claim in each] for each in summaries]


@cache
def labelled_claims(name):
    """Gives the features and label of each claim whose label is known."""
    rows = sample(name, MOST_OF_A_LABEL, is_set_aside=False)
    return [
        (faithfulness.features_of(claim, grounded(claim), entailment), row.is_faithful)
        for row, claims in zip(rows, answered(rows, faithfulness.build()), strict=True)
        for claim, entailment in claims
        if row.is_faithful
        or len(claims) == 1
        or any(start < claim.claim.end and claim.claim.start < end for start, end in row.spans)
    ]


def fitted(held_out=None):
    """Gives sound and faulty claims the same say in each set, so that 0.5 is the best place to part them."""
    table, labels, says = [], [], []
    for name in FITTED_ON:
        claims = labelled_claims(name) if DOMAIN_OF[name] != held_out else []
        counts = np.bincount([label for _, label in claims], minlength=2)
        for features, label in claims if counts.min() >= 10 else ():
            table.append([*features.values(), *(name == each for each in FITTED_ON)])  # sets differ in strictness
            labels.append(label)
            says.append(MOST_OF_A_LABEL / counts[int(label)])
    model = LogisticRegression().fit(table, labels, says)
    weights = zip(["bias", *features], [*model.intercept_, *model.coef_[0]], strict=False)
    return {name: round(SHARPNESS * float(weight), 2) for name, weight in weights}


if __name__ == "__main__":
    save("faithfulness", {"support": fitted()})
