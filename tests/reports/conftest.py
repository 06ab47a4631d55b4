import pytest
from support.building import corpus_of, counting, run_of
from support.samples import HOSTILE

import tacbench


@pytest.fixture(scope="session")
def hostile():
    """Results in which every run's name, and a category and a summary, try to be more than text."""
    corpus = corpus_of([f"{counting(20)} {HOSTILE[0]}"] * 7, ["R&D_5%"] * 6 + [HOSTILE[1]])
    runs = [run_of(name, [f"{counting(index)} {name}"] * 7) for index, name in enumerate(HOSTILE)]
    return tacbench.evaluate(corpus, runs)
