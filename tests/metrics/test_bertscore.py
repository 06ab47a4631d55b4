"""BERTScore against the bert-score package, and where users of that package trip."""

import numpy as np
import pytest
from support.building import corpus_of, module, run_of
from support.models import real_model, tiny_model

import tacbench
from tacbench.errors import InputError

SUMMARIES = [
    "A ferry sank off the coast, and nine of the crew were saved.",
    "Rates rose.",
    "  The mayor resigned on Tuesday\nafter an audit found missing funds. ",
    "Café owners in Zürich paid 3,500 francs [SEP] each.",
    "Storms closed the port. " * 150,
]
REFERENCES = [
    ["Nine sailors were rescued when a ferry went down.", "A ferry sank near the coast."],
    ["The central bank raised interest rates by half a point."],
    ["An audit found that money was missing.", "The mayor quit.", "Funds vanished, and the mayor stepped down."],
    ["Zürich's cafés were fined."],
    ["The port shut because of bad weather."],
]
REAL_MODEL = "distilbert-base-uncased"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def tiny(folder):
    return f"bertscore,model={folder},layer=2"


def figures(metric, summaries=SUMMARIES, references=REFERENCES):
    return tacbench.score(summaries, references, metrics=metric)[["precision", "recall", "f1"]].to_numpy()


def of_package(summaries=SUMMARIES, references=REFERENCES, **options):
    return np.array(module("bert_score").score(summaries, references, lang="en", nthreads=0, **options)).T


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("", {}),
        (",layer=2,idf=true", {"num_layers": 2, "idf": True}),
        (",rescale=true", {"rescale_with_baseline": True}),
    ],
)
def test_a_real_model_scores_as_in_the_package(ours, theirs):
    expected = of_package(model_type=str(real_model(f"distilbert/{REAL_MODEL}").folder), **package_defaults() | theirs)
    assert figures(f"bertscore,model={REAL_MODEL}{ours}") == pytest.approx(expected, abs=0.002)


def test_the_default_model_gives_the_figures_that_the_packages_own_tests_expect():
    """The texts and figures are from bert-score's tests (MIT licence)."""
    assert real_model("FacebookAI/roberta-large").revision.startswith("722cf37b1afa")
    summaries = [
        "28-year-old chef found dead in San Francisco mall",
        "A 28-year-old chef who recently moved to San Francisco was found dead in the staircase of a local shopping "
        "center.",
        "The victim's brother said he cannot imagine anyone who would want to harm him,\"Finally, it went uphill again "
        'at him."',
    ]
    references = [
        "28-Year-Old Chef Found Dead at San Francisco Mall",
        "A 28-year-old chef who had recently moved to San Francisco was found dead in the stairwell of a local mall "
        "this week.",
        "But the victim's brother says he can't think of anyone who would want to hurt him, saying, \"Things were "
        'finally going well for him."',
    ]
    f1 = figures("bertscore,rescale=true", summaries, references)[:, 2]
    assert f1 == pytest.approx([0.9014, 0.8710, 0.5036], abs=1e-4)


def package_defaults():
    """The package knows the model by its short name alone, under which the hub's cache would hold a second copy."""
    package = module("bert_score")
    baselines = f"{package.__path__[0]}/rescale_baseline/en/{REAL_MODEL}.tsv"
    return {"num_layers": package.utils.model2layers[REAL_MODEL], "baseline_path": baselines}


def test_the_published_layers_and_baselines_are_the_packages():
    from tacbench.metrics.bertscore.calibration import _models, find_baseline

    package = module("bert_score")
    for name, published in _models().items():
        short = name if name in package.utils.model2layers else name.partition("/")[2]
        layer = package.utils.model2layers[short]
        assert published["layer"] == layer
        if "baseline" in published:
            file = f"{package.__path__[0]}/rescale_baseline/en/{short}.tsv"
            assert find_baseline(name, layer, None) == find_baseline(name, layer, file)


def test_a_text_against_itself_scores_1(tiny):
    assert figures(tiny, SUMMARIES, SUMMARIES) == pytest.approx(1, abs=1e-6)


def test_an_item_scores_the_same_alone_and_in_any_order(tiny, monkeypatch, tmp_path):
    together = figures(tiny)
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / "backwards"))
    assert np.array_equal(figures(tiny, SUMMARIES[::-1], REFERENCES[::-1])[::-1], together)
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / "alone"))
    for summary, references, expected in zip(SUMMARIES, REFERENCES, together, strict=True):
        assert np.array_equal(figures(tiny, [summary], [references])[0], expected)


def test_an_empty_summary_scores_0_and_is_counted(tiny):
    scores = tacbench.score(["", " \n", "a ferry"], ["a ferry sank"] * 3, metrics=tiny)
    assert scores[["recall", "precision", "f1"]].to_numpy()[:2].tolist() == [[0, 0, 0]] * 2
    assert any("2 of 3" in note for note in scores.attrs["notes"])


def test_text_past_the_limit_is_counted_or_read_in_windows(tiny):
    opening = "0123456789 " * 7
    summaries, references = [opening + "a ferry sank", opening + "rates rose"], ["a ferry sank"] * 2
    cut = tacbench.score(summaries, references, metrics=tiny)
    assert cut["recall"][0] == cut["recall"][1]
    assert any("2 of 2" in note and "64 tokens" in note for note in cut.attrs["notes"])
    whole = tacbench.score(summaries, references, metrics=f"{tiny},windows=true")
    assert whole["recall"][0] != whole["recall"][1]
    assert not whole.attrs["notes"]


def test_rescaling_is_in_the_signature_and_may_go_below_0(tiny, here):
    (here / "floor.tsv").write_text("LAYER,P,R,F\n1,0.1,0.1,0.1\n2,0.99,0.98,0.97\n")
    floor = np.array([0.99, 0.98, 0.97])
    rescaled = figures(f"{tiny},baseline=floor.tsv")
    assert rescaled == pytest.approx((figures(f"{tiny},float32=true") - floor) / (1 - floor))
    assert rescaled.min() < 0
    signature = tacbench.score("a", "b", metrics=f"{tiny},baseline=floor.tsv").attrs["signature"]
    assert all(part in signature for part in ("model:tiny", "@", "layer:2", "idf:no", "rescale:0.98/0.99/0.97"))


def test_idf_is_counted_over_every_reference_and_never_served_from_another_set(tiny):
    """More items than the scorer puts in a batch. The last reference has a letter of the first."""
    references = ["ab c", *(f"c {number}" for number in range(200))]
    summaries = ["a c"] * len(references)
    before = figures(f"{tiny},idf=true", summaries, references)[0]
    after = figures(f"{tiny},idf=true", summaries, [*references[:-1], "a"])[0]
    assert before[1] != after[1]


def test_a_runs_idf_scores_do_not_depend_on_the_other_runs(tiny):
    corpus = corpus_of([texts[0] for texts in REFERENCES[:3]])
    first, second = run_of("first", SUMMARIES[:3]), run_of("second", SUMMARIES[1:4])
    scores = tacbench.evaluate(corpus, [first, second], metrics=f"{tiny},idf=true").scores
    alone = figures(f"{tiny},idf=true", SUMMARIES[:3], [texts[0] for texts in REFERENCES[:3]])
    assert scores.loc[scores["run"] == "first", "f1"].tolist() == alone[:, 2].tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "knows no best layer"),
        (",layer=2,rescale=true", "no baseline to rescale layer 2"),
        (",layer=2,baseline=floor.tsv", "floor.tsv: no baseline for layer 2"),
        (",layer=2,idf=true", "needs several"),
    ],
)
def test_what_cannot_be_computed_is_refused(folder, here, options, message):
    (here / "floor.tsv").write_text("LAYER,P,R,F\n1,0.1,0.1,0.1\n")
    with pytest.raises(InputError, match=message):
        tacbench.score("a ferry", "a boat", metrics=f"bertscore,model={folder}{options}")
