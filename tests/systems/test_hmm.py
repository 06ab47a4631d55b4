from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import tacbench
from tacbench.model import Corpus
from tacbench.runner.system import train_and_save
from tacbench.systems.hmm import ContentModel, Parameters
from tacbench.systems.hmm.bigrams import Bigrams, LanguageModels, vocabulary_of
from tacbench.systems.hmm.clustering import initial_labels
from tacbench.systems.hmm.placeholders import masked_words
from tacbench.systems.hmm.sentence_order import states_by_place
from tacbench.systems.hmm.transitions import log_transitions
from tacbench.systems.hmm.viterbi import viterbi


def path_score(path, emissions, transitions):
    return sum(transitions[step] for step in pairwise([-1, *path, -1])) + emissions[range(len(path)), path].sum()


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_agrees_with_brute_force(seed):
    draw = np.random.default_rng(seed)
    lengths = draw.integers(1, 6, 4)
    emissions, transitions = draw.normal(size=(lengths.sum(), 3)), draw.normal(size=(4, 4))
    labels, scores = viterbi(emissions, lengths, transitions)
    cuts = lengths.cumsum()[:-1]
    for document, found, score in zip(np.split(emissions, cuts), np.split(labels, cuts), scores, strict=True):
        paths = {path: path_score(path, document, transitions) for path in product(range(3), repeat=len(document))}
        assert tuple(found) == max(paths, key=paths.get)
        assert score == pytest.approx(max(paths.values()))


def test_states_by_place_agree_with_brute_force():
    transitions, paths = np.random.default_rng(0).normal(size=(4, 4)), list(product(range(3), repeat=4))
    weights = [np.exp(path_score(path, np.zeros((4, 3)), transitions)) for path in paths]
    assert states_by_place(transitions, 4) == pytest.approx(np.average(np.eye(3)[paths], axis=0, weights=weights))


@pytest.mark.parametrize(("equation", "expected"), [(2, 2 / 2), (3, 2 / 4), (4, 3 / 5)])
def test_transition_equations(equation, expected):
    """In 0101 and 0010, the step 01 occurs 3 times, in 2 documents. State 0 has 5 steps; 4, counted by document."""
    labels = np.array([0, 1, 0, 1, 0, 0, 1, 0])
    assert np.exp(log_transitions(labels, np.array([4, 4]), 2, equation, 1e-12))[0, 1] == pytest.approx(expected)


def test_emissions_follow_equation_1_and_etcetera_its_complement():
    sentences = [["a", "b"], ["a", "a"], ["b"]]
    vocabulary, delta = vocabulary_of(sentences), 0.5
    models = LanguageModels.estimate(Bigrams.of(sentences, vocabulary), np.array([0, 0, 1]), 2, delta)
    seen = [
        [*pairwise(["<s>", "a", "b", "<s>"]), *pairwise(["<s>", "a", "a", "<s>"])],
        [*pairwise(["<s>", "b", "<s>"])],
    ]

    def p(state, first, second):
        return (seen[state].count((first, second)) + delta) / (sum(w == first for w, _ in seen[state]) + delta * 4)

    def left(first, second):
        return 1 - max(p(state, first, second) for state in (0, 1))

    steps, read = list(pairwise(["<s>", "b", "a", "<unknown>", "<s>"])), Bigrams.of([["b", "a", "z"]], vocabulary)
    assert np.exp(models.log_probabilities(read)[0]) == pytest.approx(
        [np.prod([p(s, *step) for step in steps]) for s in (0, 1)]
    )
    etcetera = np.prod([left(w, v) / sum(left(w, other) for other in vocabulary) for w, v in steps])
    assert np.exp(models.etcetera_log_probabilities(read)) == pytest.approx([etcetera])


def test_masking():
    masked = "the quake hit <name> on <date> and killed <number> people"
    assert masked_words("The quake hit San Orvale on March 1999 and killed 1,200 people.") == masked.split()


@pytest.mark.parametrize("seed", range(5))
def test_initial_clusters_are_balanced(seed):
    counts = csr_array(np.random.default_rng(seed).poisson(0.1, (300, 60)).astype(float))
    sizes = np.bincount(initial_labels(counts, 7, 1))
    assert len(sizes) == 7
    assert sizes.max() <= 2 * sizes.min()


@pytest.mark.parametrize("start", ["clusters", "positions"])
def test_learns_to_score_and_order(start):
    def story(n):
        return [
            f"A quake struck town {n}.",
            f"It measured {n} on the scale.",
            f"Some {n} were hurt.",
            f"Aid came in {n} trucks.",
        ]

    model = ContentModel.train(
        [story(n) for n in range(10)], Parameters(states=5, delta1=0.01, delta2=0.01, start=start)
    )
    shuffled = [story(77)[index] for index in (2, 0, 3, 1)]
    assert model.order(shuffled) == [1, 3, 0, 2]
    assert model.score(story(77)) > model.score(shuffled)


@pytest.mark.parametrize("system", ["hmm", "coverage"])
def test_a_saved_model_is_the_trained_one(here, demo, system):
    train, test = (Corpus(topic, {e.key: e for e in demo.topics[topic]}) for topic in ("ferry", "landslide"))
    train_and_save(system, [train], Path("model.npz"))
    saved = f"{system},model=model.npz"
    assert tacbench.run(saved, test).summaries == tacbench.run(system, test, train=train).summaries
    with pytest.raises(tacbench.InputError, match="learned from the references of ferry-A"):
        tacbench.run(saved, train)
    Path("model.npz").write_bytes(Path("model.npz").read_bytes()[:500])
    with pytest.raises(tacbench.InputError, match=r"model.npz: .*damaged"):
        tacbench.run(saved, test)
