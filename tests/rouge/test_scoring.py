"""`tacbench.score`: worked examples, and rouge-score as an oracle."""

from random import Random

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer
from support.messy import messy_texts

import tacbench
from tacbench.rouge import Settings, engine, lcs, ngrams, tokenize, weighted_lcs
from tacbench.text.stemming import stem

MEASURES = ["recall", "precision", "f1"]
EVERY_METRIC = ["rouge-1", "rouge-3", "rouge-l", "rouge-lsum", "rouge-w-1.2", "rouge-su4", "rouge-s*"]


def recall(summary, references, metric="rouge-1", **settings):
    return tacbench.score([summary], [references], metrics=metric, **settings)["recall"].item()


@pytest.mark.parametrize(
    ("summary", "references", "metric", "profile", "expected"),
    [
        ("cat dog", "cat cat cat dog", "rouge-1", "default", 0.5),
        ("The Cat sat.", "the cat sat", "rouge-1", "default", 1),
        ("it fell 5 points", "it fell 80 points", "rouge-1", "default", 0.75),
        ("went", "go", "rouge-1", "default", 1),
        ("news", "new", "rouge-1", "default", 1),
        ("went", "go", "rouge-1", "rouge-score", 0),
        ("news", "new", "rouge-1", "rouge-score", 0),
        ("a b c", "a c b", "rouge-su4", "default", 0.6),
        ("x y c", "a b c", "rouge-su4", "default", 0),
        ("dogs ran.\ncats sat.", "cats sat.\ndogs ran.", "rouge-l", "default", 0.5),
        ("dogs ran.\ncats sat.", "cats sat.\ndogs ran.", "rouge-lsum", "default", 1),
        ("Dogs ran. Cats sat.", "Cats sat. Dogs ran.", "rouge-lsum", "default", 1),
        ("Dogs ran. Cats sat.\n", "Cats sat. Dogs ran.\n", "rouge-lsum", "default", 1),
        ("Dogs ran. Cats sat.", "Cats sat. Dogs ran.", "rouge-lsum", "nist", 0.5),
        ("a <unk> b c", "a x b c", "rouge-1", "default", 0.75),
        ("привет мир", "ПРИВЕТ мир", "rouge-2", "default", 1),
        ("привет мир", "привет мир", "rouge-1", "nist", 0),
        ("cat sat", ["cat sat", "dog ran"], "rouge-1", "default", 0.5),
        ("cat sat", ["dog ran", "cat sat"], "rouge-1", "default", 0.5),
        ("cat sat", ["dog ran", "cat sat"], "rouge-1", "rouge-score", 1),
        ("", "cat sat", "rouge-lsum", "default", 0),
        (".", "cat sat", "rouge-w-1.2", "default", 0),
        ("a b c d e f g", "a b c d e f g", "rouge-w-1.2", "nist", 0.67761),
        ("it’s “late”—cafe\u0301", 'it\'s "late" - café', "rouge-2", "default", 1),
        ("東京は", "京都は", "rouge-1", "default", 2 / 3),
    ],
)
def test_worked_examples(summary, references, metric, profile, expected):
    assert recall(summary, references, metric, profile=profile) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("word", "expected"),
    [("was", "was"), ("said", "say"), ("says", "sai"), ("1990s", "1990"), ("better", "well"),
     ("agreement", "agreem"), ("commissioner", "commiss"), ("representation", "repres"), ("comics", "comic_strip")],
)  # fmt: skip
def test_the_perls_stems(word, expected):
    assert stem(word) == expected


def test_tokens_of_other_scripts():
    text = "Straße ﬁne co\u00adop Acme™ हिन्दी 🙂\ufe0f ＡＢ"
    assert tokenize(text, Settings(stem=False)) == ["strasse", "fine", "coop", "acme", "हिन्दी", "ab"]


def test_limits_stop_words_and_best_reference():
    assert recall("flood bridge town", "flood bridge river", word_limit=2) == 1
    assert recall("flood bridge", "flood brigade", byte_limit=9) == 1
    assert recall("flood bridge", "the flood of the bridge", "rouge-2", remove_stop_words=True) == 1
    assert tacbench.score(["a b"], [["a x y z", "a b c"]], metrics="rouge-1")["recall"].item() == 3 / 7


def test_best_reference_is_chosen_by_recall():
    scores = tacbench.score(["a b c d"], [["a b c d e", "a"]], metrics="rouge-1", combine="best")
    assert scores[["recall", "precision"]].to_numpy().tolist() == [[1, 0.25]]


def test_jackknife_is_the_mean_of_leaving_each_out():
    assert recall("a b", ["a", "a b c", "x y"], jackknife=True) == pytest.approx((2 / 5 + 1 / 3 + 3 / 4) / 3)


@pytest.mark.parametrize("stemming", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_rouge_score(seed, stemming):
    random, names = Random(seed), ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum"]
    items = [messy_texts(random, random.randint(2, 4)) for _ in range(40)]
    items = [(summary, [f"{text} end" for text in references]) for summary, *references in items]
    scorer = RougeScorer(names, use_stemmer=stemming)
    expected = [
        [score.recall, score.precision, score.fmeasure]
        for summary, references in items
        for score in scorer.score_multi(references, summary).values()
    ]
    scores = tacbench.score(*zip(*items, strict=True), metrics=names, profile="rouge-score", stem=stemming)
    np.testing.assert_allclose(scores[MEASURES], expected, rtol=0, atol=1e-9)


def test_a_score_does_not_depend_on_its_batch(monkeypatch):
    random = Random(0)
    groups = [[f"{text} end" for text in messy_texts(random, random.randint(1, 3))] for _ in range(6)]
    summaries, references = messy_texts(random, 30, least_lines=0), random.choices(groups, k=30)
    alone = [
        tacbench.score([s], [r], metrics=EVERY_METRIC)[MEASURES] for s, r in zip(summaries, references, strict=True)
    ]
    assert np.array_equal(tacbench.score(summaries, references, metrics=EVERY_METRIC)[MEASURES], np.vstack(alone))
    monkeypatch.setattr(engine, "_BATCH_CHARACTERS", 5_000)
    monkeypatch.setattr(ngrams, "_PAIRS_AT_ONCE", 2_000)
    monkeypatch.setattr(lcs, "_CELLS_AT_ONCE", 500)
    monkeypatch.setattr(lcs, "_LARGEST_MASKS", 100)
    monkeypatch.setattr(engine, "_threads", lambda: 3)
    monkeypatch.setattr(weighted_lcs, "_LANES_AT_ONCE", 20)
    assert np.array_equal(tacbench.score(summaries, references, metrics=EVERY_METRIC)[MEASURES], np.vstack(alone))


def test_five_thousand_words_on_one_line():
    words = [f"w{number}" for number in range(5_000)]
    metrics = ["rouge-l", "rouge-lsum", "rouge-w-1.2"]
    scores = tacbench.score(" ".join(words[::2]), " ".join(words), metrics=metrics, profile="nist")
    assert scores["recall"][:2].tolist() == [0.5, 0.5]
    assert scores["precision"].tolist() == [1, 1, round(2_500 ** (1 / 1.2) / 2_500, 5)]


def test_a_text_too_long_for_a_subsequence_is_named():
    with pytest.raises(tacbench.InputError, match=r"item b: .*a text is over the limit of 25,000 words"):
        tacbench.score({"a": "x", "b": "x"}, {"a": "x", "b": "x " * 25_001}, metrics="rouge-l")


def test_a_bare_string_is_one_text():
    assert tacbench.score("cat sat", "cat ran", metrics="rouge-1")["recall"].tolist() == [0.5]
    with pytest.raises(tacbench.InputError, match="2 summaries, but references for 1"):
        tacbench.score(["a", "b"], "ab")


@pytest.mark.parametrize(
    ("summaries", "references", "options", "cause"),
    [
        (["a", "b"], ["a", " . "], {}, "item 1: .*a reference has no words"),
        ({2: "a", 3: "a"}, {1: "a", 2: "a"}, {}, "no summary for 1; and no reference for 3"),
        ([None], ["a"], {}, "item 0: a summary must be a string"),
        (["a"], [[]], {}, "item 0: no references"),
        (["a"], ["a"], {"metrics": ["bleu"]}, "unknown metric 'bleu'"),
        (["a"], ["a"], {"profile": "perl"}, "unknown profile 'perl'"),
        (["a " * 30_000], ["a"], {"metrics": "rouge-l"}, "over the limit of 25,000"),
    ],
)
def test_bad_input_is_named(summaries, references, options, cause):
    with pytest.raises(tacbench.InputError, match=cause):
        tacbench.score(summaries, references, **options)
