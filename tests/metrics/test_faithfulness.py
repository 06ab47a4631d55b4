import numpy as np
import pytest
from support.building import docset_of
from support.claims import LIBRARY, MARKED, SOUND
from support.models import real_model, tiny_model

import tacbench
from tacbench.claims.sources import MULTILINGUAL_MODEL
from tacbench.errors import InputError
from tacbench.metrics import faithfulness
from tacbench.metrics.metric import Batch
from tacbench.metrics.models import Entailment

LABELS = ["contradiction", "entailment", "neutral"]
SENTENCES = [
    "A ferry capsized on Lake Orsava on Tuesday, killing five people.",
    "The police arrested its captain, Ilka Dorran, at the harbor.",
    "She denied that the boat was overloaded.",
    "The mayor promised to pay for the funerals.",
    "It had 40 passengers and 17 crew.",
]
ARTICLE = " ".join(SENTENCES)
FILLER = [f"Council {number} debated the budget for roads. Its members then went home." for number in range(99)]


@pytest.fixture
def tiny(tmp_path):
    return tiny_model(tmp_path / "tiny", labels=LABELS, positions=256)


@pytest.fixture
def asked(monkeypatch):
    """The (premise, claim) pairs that reach the model."""
    pairs, logits = [], Entailment.logits
    monkeypatch.setattr(Entailment, "logits", lambda self, given: pairs.extend(given) or logits(self, given))
    return pairs


def scores(summaries, *documents, **options):
    docset = docset_of(*documents or [ARTICLE])
    return faithfulness.build(**options).score(Batch(summaries, docsets=[docset] * len(summaries))).values[:, 0]


def test_the_model_is_shown_the_evidence_in_the_last_of_a_hundred_documents(tiny, asked):
    scores(["Dorran was arrested."], *FILLER, ARTICLE, model=tiny)
    assert asked[0] == (SENTENCES[1], "Dorran was arrested.")


def test_no_premise_is_cut_by_the_models_limit(tiny, asked):
    scores(["The ferry's captain denied that the mayor promised 40 funerals."], model=tiny)
    model = faithfulness.build(model=tiny).model
    assert asked
    assert all(sum(model.count_tokens(pair)) + 3 <= model.token_limit for pair in asked)


def test_a_copied_sentence_needs_no_model_but_a_part_of_one_does(tiny, asked):
    assert scores([SENTENCES[2].lower()], model=tiny)[0] > 0.95
    assert asked == []
    scores(["The boat was overloaded."], model=tiny)
    assert list({claim for _, claim in asked}) == ["The boat was overloaded."]


def test_an_edit_costs_only_its_own_sentence(tiny, asked):
    scores(["Dorran was arrested. Five people died."], model=tiny)
    asked.clear()
    scores(["Dorran was arrested. The mayor will pay."], model=tiny)
    assert {claim for _, claim in asked} == {"The mayor will pay."}


def test_a_score_does_not_depend_on_its_batch(tiny, monkeypatch, tmp_path):
    summaries = ["Dorran was arrested. Five people died.", "The mayor will pay.", "", "A ferry sank on a lake."]
    together = scores(summaries, model=tiny)
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / "another"))
    assert [scores([summary], model=tiny)[0] for summary in summaries] == list(together)


def test_a_summary_with_no_claim_scores_0_and_is_counted(tiny):
    frame = tacbench.score(["Here is the summary:", ""], documents=[ARTICLE] * 2, metrics=f"faithfulness,model={tiny}")
    assert list(frame.score) == [0, 0]
    assert any("no claim" in note for note in frame.attrs["notes"])


@pytest.mark.parametrize("labels", [["entailment", "not_entailment"], ["neutral", "contradiction", "ENTAILMENT"]])
def test_the_entailment_label_decides_wherever_it_is(tmp_path, monkeypatch, labels):
    def score_when_sure_of(label):
        monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path / label))
        answer = [9.0 * (each == label) for each in labels]
        monkeypatch.setattr(Entailment, "logits", lambda _, pairs: np.array([answer] * len(pairs)))
        return scores(["Dorran was arrested."], model=folder)[0]

    folder = tiny_model(tmp_path / "model", labels=labels)
    assert [score_when_sure_of(label) > 0.5 for label in labels] == [each.lower() == "entailment" for each in labels]


def test_a_model_of_another_kind_is_refused(tmp_path):
    with pytest.raises(InputError, match="not an entailment model"):
        faithfulness.build(model=tiny_model(tmp_path, labels=["negative", "positive"]))


def test_a_model_is_shown_who_speaks_and_a_fragments_label(tiny, asked):
    scores(['{"owner": "Mara"}'], "Tom: It is late. Too late.\nMara: I'll ring.", model=tiny)
    assert asked[-1:] == [("Tom: It is late. Too late. Mara: I'll ring.", "owner: Mara")]


@pytest.mark.parametrize(
    ("entailment", "context", "premises"),
    [(9.0, 224, [SENTENCES[1]]), (-9.0, 224, [SENTENCES[1], ARTICLE]), (-9.0, 0, [SENTENCES[1]])],
)
def test_only_a_doubted_claim_is_shown_its_context(tiny, monkeypatch, entailment, context, premises):
    shown, answer = [], [entailment * (label == "entailment") for label in LABELS]
    monkeypatch.setattr(Entailment, "logits", lambda _, pairs: shown.extend(pairs) or np.array([answer]))
    scores(["Dorran was arrested."], model=tiny, context=context)
    assert [premise for premise, _ in shown] == premises


GERMAN = "Der Stadtrat hat am Dienstag eine neue Bibliothek genehmigt. Der Bau beginnt im Mai."


class TestTheDefaultModel:
    @pytest.fixture(autouse=True)
    def _downloaded(self):
        real_model(faithfulness.ENGLISH_MODEL)

    def test_a_paraphrase_is_supported_and_a_near_copy_that_is_false_is_not(self):
        paraphrase, *false = scores(
            [
                "Five people died when a boat overturned on a lake.",
                "A ferry capsized on Lake Orsava on Tuesday, injuring nobody.",
                "The mayor refused to pay for the funerals.",
                "Ilka Dorran arrested the mayor at the harbor.",
            ]
        )
        assert paraphrase > 0.8 > 0.5 > max(false)

    def test_support_is_found_among_a_hundred_documents(self):
        true, false = scores(["The captain was detained.", "The captain drowned."], *FILLER[:50], ARTICLE, *FILLER[50:])
        assert true > 0.8 > 0.5 > false

    def test_each_claim_has_its_score_source_and_unsupported_parts(self):
        summary = "The captain was detained. The mayor resigned. It had 57 people on board."
        rows = tacbench.explain(summary, documents=ARTICLE, metrics="faithfulness")
        assert list(rows.source[:2]) == [SENTENCES[1], SENTENCES[3]]
        # The last is true by arithmetic, which is a stated limit.
        assert list(rows.unsupported) == [[], ["The mayor resigned."], ["57"]]

    def test_it_knows_who_is_speaking(self):
        call = "Tom: The ovens are late again.\nMara: I'll ring the supplier.\nTom: Thanks."
        right, wrong = "Mara will ring the supplier.", "Tom will ring the supplier."
        rows = tacbench.explain([right, wrong], documents=[call] * 2, metrics="faithfulness")
        assert list(rows.unsupported) == [[], [wrong]]
        assert rows.score[0] > 0.5 > rows.score[1]

    @pytest.mark.parametrize("form", ["- **{}**: {}", '{{"actions": [{{"owner": "{}", "task": "{}"}}]}}'])
    def test_it_knows_whose_task_an_item_is(self, form):
        call = "Lena: Raj, can you ship the login fix by Thursday?\nRaj: Sure, no problem."
        right, wrong = (form.format(owner, "Ship the login fix by Thursday") for owner in ("Raj", "Lena"))
        rows = tacbench.explain([right, wrong], documents=[call] * 2, metrics="faithfulness")
        assert [score > 0.5 for score in rows[rows.sentence.str.startswith("Ship")].score] == [True, False]

    def test_it_shares_groundings_reading_of_details(self):
        cases = [(source, summary) for source, summary, *_ in (*SOUND, *MARKED)]
        documents, summaries = map(list, zip(*cases, strict=True))
        found = tacbench.score(summaries, documents=documents, metrics="faithfulness").score
        assert [case for case, score in zip(cases, found, strict=True) if score < 0.5] == cases[len(SOUND) :]

    def test_it_gives_no_score_to_another_language_and_names_a_model_that_does(self):
        frame = tacbench.score([GERMAN, LIBRARY], documents=[GERMAN] * 2, metrics="faithfulness")
        assert frame.score.isna().all()
        assert any(MULTILINGUAL_MODEL in note for note in frame.attrs["notes"])


def test_the_multilingual_model_tells_a_right_translation_from_a_wrong_one():
    real_model(MULTILINGUAL_MODEL)
    filler = "Das Wetter war in der ganzen Woche kalt und nass. " * 8
    summaries = ["The council approved a library.", "The council rejected a library.", "Construction starts in May."]
    right, wrong, late = scores(summaries, filler + GERMAN, model=MULTILINGUAL_MODEL, context=60)
    assert min(right, late) > 0.5 > wrong
