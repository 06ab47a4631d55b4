import pickle
from dataclasses import replace

import pytest
from support.building import docset_of

import tacbench
from tacbench.model import Example
from tacbench.runner.system import BUILT_IN, resolve
from tacbench.summarizer import Material

STORY = "The old mill burned down on Monday. Police said that nobody was hurt in the fire."
DEGENERATE = {
    "one document": [STORY],
    "one sentence": ["The old mill burned down."],
    "one word": ["Fire"],
    "only stop words": ["It was of the. And so to be."],
    "no words": ["?! ..."],
    "ten copies": [STORY] * 10,
    "another script": ["Мельница сгорела. Никто не пострадал.", "東京は晴れ。"],
    "an empty document": ["", STORY],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BUILT_IN)
def test_degenerate_docsets_get_a_summary(name, demo):
    examples = list(demo.examples(["ferry"])) if name == "hmm" else []
    for what, texts in DEGENERATE.items():
        first = docset_of(*texts, title="Mill fire")
        for docset in (first, replace(first, name="B", earlier=(first,))):
            own = [Example(docset, ("The mill burned.",))] if name == "oracle" else []
            summary = resolve(name).build(Material(lambda: [first], examples + own))(docset, 100)  # noqa: B023
            assert summary, what
            assert len(set(summary)) == len(summary), what


@pytest.mark.parametrize("name", BUILT_IN)
def test_summarizers_survive_the_trip_to_a_worker(name, demo):
    examples = list(demo.examples(["ferry"])) if name in {"hmm", "oracle"} else []
    summarizer, docset = resolve(name).build(Material(demo.docsets, examples)), next(demo.docsets(["ferry"]))
    assert pickle.loads(pickle.dumps(summarizer))(docset, 60) == summarizer(docset, 60)


@pytest.mark.parametrize("name", ["lead", "mead", "lexrank", "hmm", "graph", "graph-title", "coverage"])
def test_no_regression_on_the_demo(assert_no_regression, demo, name):
    """After a change that is meant, accept it with: pytest --tacbench-accept"""
    assert_no_regression(demo, name, f"tests/systems/accepted/{name}.json")


@pytest.mark.parametrize(
    ("system", "docset", "rouge_2", "rouge_su4"),
    [
        ("hmm", "A", 5.00, 8.44),
        ("graph", "A", 9.3, 13.0),
        ("graph", "B", 7.9, 11.8),
        ("lexrank", "A", 8.91 - 0.3, 12.32 - 0.3),
        ("coverage", "A", 9.57, 13.01),
        ("coverage", "B", 8.02, 12.01),
    ],
)
def test_reaches_published_figures(data, tac2010, system, docset, rouge_2, rouge_su4):
    train = [tacbench.load_corpus(data / "tac2009")] if system == "hmm" else []
    figures = recall(tac2010, tacbench.run(system, tac2010, train=train))
    assert figures[docset, "rouge-2"] >= rouge_2
    assert figures[docset, "rouge-su4"] >= rouge_su4


def test_lead_is_nists(tac2010):
    figures = recall(tac2010, tacbench.run("lead", tac2010))
    assert (figures["A", "rouge-2"], figures["A", "rouge-su4"]) == pytest.approx((5.38, 8.55), abs=0.15)


def recall(corpus, run):
    return 100 * tacbench.evaluate(corpus, run).scores.groupby(["docset", "metric"])["recall"].mean()
