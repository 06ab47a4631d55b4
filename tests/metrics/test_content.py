"""The automatic Pyramid score: what holds for any encoder, and then what the real one must understand."""

import numpy as np
import pytest
from support.building import corpus_of, run_of
from support.models import real_model, tiny_model

import tacbench
from tacbench.errors import InputError
from tacbench.metrics.content.formula import Formula
from tacbench.metrics.content.importance import TRAITS

SANK = "A ferry sank off Sulawesi on Monday, killing 12 people."
RESCUED = "Fishermen rescued the nine members of the crew from the water near Makassar."
RATES = "The central bank raised interest rates again."
REFERENCE = f"{SANK} {RESCUED}"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return f"content,model={tiny_model(tmp_path_factory.mktemp('tiny'), positions=128)}"


@pytest.fixture
def real():
    real_model("sentence-transformers/all-mpnet-base-v2")
    return "content"


def scores(metric, summaries, references=(REFERENCE,)):
    return tacbench.score(summaries, [references] * len(summaries), metrics=metric)["score"].tolist()


def test_a_worked_example_of_the_weights():
    """The first of two words is three times as important. It is matched only alone, and the other only in context."""
    traits = dict.fromkeys(TRAITS, 0) | {"content_word": np.log(3)}
    weights = Formula(traits, {"alone": 0.6, "in_context": 0.4})
    words = np.array([[1, 0, 0, 0, 0], [0, 1, 1, 1, 1]])
    assert weights.score(words, np.array([[1, 0], [0, 0.5]])) == pytest.approx(3 / 4 * 0.6 + 1 / 4 * 0.2)


@pytest.mark.parametrize("text", [REFERENCE, "Sank.", "the the the", "渡轮沉没", "ferry " * 100])
def test_a_text_against_itself_scores_1(tiny, text):
    assert scores(tiny, [text], [text]) == pytest.approx([1], abs=1e-5)


def test_a_summary_with_no_words_scores_0_and_is_counted_once(tiny):
    found = tacbench.score(["", " ... ", "<pad>", SANK], [REFERENCE] * 4, metrics=[tiny, "rouge-1"])
    assert found["score"].tolist()[:6] == [0] * 6
    assert [note[:6] for note in found.attrs["notes"] if "no words" in note] == ["3 of 4"]


def test_an_item_scores_the_same_alone_and_in_any_order(tiny, monkeypatch, tmp_path):
    summaries, references = [SANK, RATES, f"{RATES} {RESCUED}", "Nine."], [REFERENCE, RATES]
    together = scores(tiny, summaries, references)
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / "backwards"))
    assert scores(tiny, summaries[::-1], references[::-1])[::-1] == together
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / "alone"))
    assert [scores(tiny, [summary], references)[0] for summary in summaries] == together


@pytest.mark.parametrize(
    "form",
    [
        f"{RESCUED} {SANK}",
        f"{SANK} {RESCUED} {SANK} {SANK}",
        f"- {SANK}\r\n- {RESCUED}\r\n",
        f"<t> {SANK} </t> <t> {RESCUED} </t>",
        f"{SANK}\n\n" + RESCUED.replace(" Makassar", "\nMakassar").replace(" rescued", "\n  rescued"),
    ],
)
def test_order_repetition_and_layout_change_nothing(tiny, form):
    plain, other = scores(tiny, [REFERENCE, form], ["Twelve drowned when a boat sank. The crew was saved."])
    assert other == pytest.approx(plain, abs=1e-6)


def test_text_past_the_encoders_length_counts(real):
    filler = "and so on " * 200
    with_another, with_it = scores(real, [filler + RATES, filler + SANK], [SANK])
    assert with_it > with_another + 0.5


def test_what_more_references_say_weighs_more(real):
    assert np.diff(scores(real, [RATES, SANK], [SANK, f"{SANK} {RESCUED}", f"{SANK} {RATES}"])) > 0
    assert np.diff(scores(real, [RATES, SANK], [RATES, f"{RATES} {RESCUED}", f"{SANK} {RATES}"])) < 0


def test_it_sees_summaries_cut_to_the_word_limit(tiny):
    corpus = corpus_of([REFERENCE], word_limit=len(SANK.split()))
    found = tacbench.evaluate(corpus, [run_of("long", [REFERENCE])], metrics=tiny).scores
    assert found["score"].tolist() == scores(tiny, [SANK])


@pytest.mark.parametrize(
    ("summary", "reference", "message"),
    [(SANK, "?!", "references have no words"), ("word " * 3000, SANK, "summary is over the limit of 10,000 tokens")],
)
def test_what_cannot_be_scored_is_refused(tiny, summary, reference, message):
    with pytest.raises(InputError, match=f"item 1.*{message}"):
        tacbench.score([SANK, summary], [SANK, reference], metrics=tiny)


def test_it_credits_a_paraphrase_above_the_same_words_about_something_else(real):
    paraphrase = "Twelve died when a passenger boat went down near Sulawesi. Its sailors were saved by fishing boats."
    same_words = "On Monday nine members of the club took 12 people off the team. A crew cut is near the top."
    unrelated, decoy, reworded = scores(real, [RATES, same_words, paraphrase])
    assert unrelated < 0.05
    assert reworded > decoy
    assert np.diff(scores("rouge-1", [same_words, paraphrase])) < 0


def test_evidence_gives_each_sentences_part_and_what_is_lacking(real):
    summary = f"  A ferry sank\non Monday, killing 12 people.\n* {RATES}"
    rows = tacbench.explain([summary], [REFERENCE], metrics=real)
    assert rows["sentence"].tolist() == ["A ferry sank\non Monday, killing 12 people.", RATES]
    assert rows["source"].tolist() == [SANK, ""]
    assert rows["reason"].tolist() == ["the summary lacks Sulawesi", "the references say nothing like it"]
    assert rows["score"].sum() == pytest.approx(scores(real, [summary])[0])
