"""Ordering sentences by a content model.

Sentences of one state tie, so the single likeliest order is partly arbitrary, and a long text has too many
orders to search. Each sentence goes instead to its expected place.
"""

import numpy as np

from tacbench.numeric import Floats

_BALANCING_ROUNDS = 30


def expected_places(log_emissions: Floats, log_transitions: Floats) -> Floats:
    """Finds each sentence's expected place, from fits scaled until sentences and places pair off (Sinkhorn)."""
    emissions = np.exp(log_emissions - log_emissions.max(axis=1, keepdims=True))
    fit = emissions @ states_by_place(log_transitions, len(emissions)).T + 1e-100
    for _ in range(_BALANCING_ROUNDS):
        fit /= fit.sum(axis=0)
        fit /= fit.sum(axis=1, keepdims=True)
    return np.asarray(fit @ np.arange(len(fit)))


def states_by_place(log_transitions: Floats, length: int) -> Floats:
    """Computes the chance of each state at each place of a text, as (places, states), by forward-backward."""
    transitions = np.exp(log_transitions)
    steps, forward, backward = transitions[:-1, :-1], [transitions[-1, :-1]], [transitions[:-1, -1]]
    for _ in range(length - 1):
        forward.append(_as_shares(forward[-1] @ steps))
        backward.append(_as_shares(steps @ backward[-1]))
    return _as_shares(np.array(forward) * np.array(backward[::-1]))


def _as_shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
