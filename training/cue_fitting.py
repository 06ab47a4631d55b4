"""Fits the logistic model of each kind of cue, from labels of spans, claims or whole summaries.

A label says that no cue of some group is a fault, or that at least one is. The weights make those labels likeliest.
"""

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from tacbench.claims.findings import Kind

PENALTY, SET_PENALTY = 1.0, 3.0


class Group(NamedTuple):
    """Cues that share a label. Sets differ in how strict their labels are, so each `set` gets an offset of its own."""

    cues: list
    is_sound: bool
    weight: float
    set: str


def groups_of(row, claims, weight, set_name):
    """Groups a summary's cues as finely as its labels allow. `claims` pairs each alignment with its cues."""

    def is_marked(span):
        return any(start < span[1] and span[0] < end for start, end in row.spans)

    marked = [is_marked((claim.claim.start, claim.claim.end)) for claim, _ in claims]
    if not row.is_faithful and not any(marked):
        return [Group([cue for _, cues in claims for cue in cues], False, weight, set_name)] if claims else []
    groups = []
    for (claim, cues), is_faulty in zip(claims, marked, strict=True):
        # A negation's cue may stand beside the words that were marked.
        suspects = [cue for cue in cues if is_faulty and (cue.kind is Kind.NEGATION or is_marked(claim.span_of(cue)))]
        groups.append(Group(suspects, False, weight, set_name))
        groups.append(Group([cue for cue in cues if cue not in suspects], True, weight, set_name))
    return [group for group in groups if group.cues]


def fit(groups):
    """Gives the weights by kind and feature."""
    columns, cells, owners = {}, [], []
    for number, group in enumerate(groups):
        for cue in group.cues:
            features = [((str(cue.kind), name), value) for name, value in {"bias": 1, **cue.features}.items()]
            features += [(("set", group.set), 1)] if cue.kind is Kind.SENTENCE else []
            cells += [(len(owners), columns.setdefault(name, len(columns)), value) for name, value in features]
            owners.append(number)
    rows, places, values = np.array(cells, float).T
    table, owners = sparse.csr_array((values, (rows.astype(int), places.astype(int)))), np.array(owners)
    is_sound, weight = np.array([group.is_sound for group in groups]), np.array([group.weight for group in groups])
    penalty = np.array(
        [SET_PENALTY if kind == "set" else 0.01 if name == "bias" else PENALTY for kind, name in columns]
    )

    def loss_and_slope(weights):
        log_odds = table @ weights
        surprise = np.bincount(owners, np.logaddexp(0, log_odds)) + 1e-9  # at a group's being sound
        loss = np.where(is_sound, surprise, -np.log(-np.expm1(-surprise)))
        slope = weight * np.where(is_sound, 1, -1 / np.expm1(surprise.clip(max=50)))
        return weight @ loss + penalty @ weights**2 / 2, table.T @ (
            slope[owners] * special.expit(log_odds)
        ) + penalty * weights

    start = [-4 if name == "bias" else 0 for _, name in columns]
    bounds = [(None if kind == "set" or name == "bias" else 0, None) for kind, name in columns]
    best = optimize.minimize(
        loss_and_slope, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}
    ).x
    weights = {}
    for (kind, name), value in sorted(zip(columns, best, strict=True)):
        if kind != "set":
            weights.setdefault(kind, {})[name] = round(float(value), 2)
    return weights
