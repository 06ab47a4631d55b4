"""The reader's network, its clues, and its verdicts on sentences that it never saw."""

from pathlib import Path

import numpy as np
import pytest
from support.building import docset_of, module

from tacbench.systems.coverage.reader import hazards, layers
from tacbench.systems.coverage.reader.clues import Clues
from tacbench.systems.coverage.reader.layers import encode
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch, look_up, word_vectors
from tacbench.systems.coverage.spans import joined, split
from tacbench.systems.coverage.story import Story

LEAD = "A storm closed every harbor on Skerry Island."
OTHER_ARTICLES = [LEAD, "Ferries stayed in port as a storm crossed Skerry Island."] * 3


def faults(*sentences):
    """Of an article's sentences."""
    story = Story(docset_of(" ".join(sentences), *OTHER_ARTICLES))
    read = hazards.Reader(story, list(map(split, sentences)), np.arange(len(sentences)))
    return read.faults([(number, []) for number in range(len(sentences))])


def test_the_encoder_agrees_with_torchs_lstm(monkeypatch):
    torch = module("torch")
    monkeypatch.syspath_prepend(Path(__file__).parents[3])
    student = module("training.coverage_network").Student().eval()
    words = SentenceBatch(list(map(split, [LEAD, "Owls nest.", "The ferry, a relic of the war, sank in May.", LEAD])))
    with torch.no_grad():
        expected = student.encode(words, torch.as_tensor(words.inputs))
        inputs = layers.embedded(student, words.inputs).numpy()
    student.layers = torch.nn.ModuleDict()
    weights = {name: array.astype(np.float32) for name, array in student.arrays().items()}
    np.testing.assert_allclose(encode(words, inputs, weights), expected, atol=2e-3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dr. Reed's mill cost $1,200.", ["Dr.", " Reed", "'s", " mill", " cost", " $1,200", "."]),
        ("It sank on May 2, 2021, in fog.", ["It", " sank", " on", " May 2", ", 2021,", " in", " fog", "."]),
        ("It's over in the U.S.", ["It", "'s", " over", " in", " the", " U.S.", "."]),
    ],
)
def test_words_and_marks(text, words):
    assert list(split(text)) == words
    assert joined(words) == text


def test_an_unknown_word_is_known_by_its_ending():
    rows = word_vectors().rows
    assert look_up(" Storm-hit") == (rows["hit"], True)
    assert look_up("skerrying") == (rows["##ying"], False)


def test_the_clues_say_where_the_article_had_used_a_word():
    texts = "Owls nest. Barns burn. Mice hide.", "Foxes hunt. Dogs bark. Foxes fear dogs, mice and foxes."
    story = Story(docset_of(*texts))
    words = SentenceBatch([split(story.sentences[-1])])
    clues = Clues(story, words, np.array([5])).by_word
    in_article, in_lead, just_before, in_sentence = clues[[0, 1, 2, 4, 6], 12:16].T.tolist()
    assert in_article == [1, 0, 1, 0, 1]
    assert in_lead == [1, 0, 0, 0, 1]
    assert just_before == [0, 0, 1, 0, 0]
    assert in_sentence == [0, 0, 0, 0, 1]


def test_the_clues_say_how_the_docset_uses_a_word():
    docset = docset_of("The mill burned.", "Owls nest. A mill fell near Northam Mill today.", title="Mill")
    clues = Clues(Story(docset), SentenceBatch([split("The mill burned.")]), np.array([0])).by_word[1]
    shares_of_six = [2 / 6, 1 / 6]  # of articles, and of their first sentences
    elsewhere = [1, 0, 0]  # the title, headlines and earlier articles
    of_three_uses = [1 / 3] * 4 + [0]  # after "the", after "a", with a capital, after one, before one
    assert clues[:11].tolist() == pytest.approx([*shares_of_six, *elsewhere, np.log(3) / 3, *of_three_uses])


def test_a_text_matches_a_word_fully_by_its_stem_and_partly_by_a_synonym():
    texts = ["Blasts shook the owls.", "An explosion shook an owl."]
    words = SentenceBatch(list(map(split, texts)))
    clues = Clues(Story(docset_of(*texts)), words, np.arange(2))
    nearest = clues.matches([np.arange(5, 11)])
    blasts, shook, the, owls = nearest[0, clues.terms[:4]]
    assert 0.4 < blasts < 1
    assert (shook, the, owls) == (1, 0, 1)
    of_the = layers.links(nearest, clues.terms, np.array([2]), np.full((3, 1, 1), 0.5))
    assert np.hstack(list(of_the)).tolist() == [[1, 0, 0, 0, 1, 1, 0, 0.5, 0.5, 0.5]]
    assert np.hstack(list(layers.links(nearest, clues.terms, np.array([4]), np.zeros((3, 1, 1)))))[0, 4:6].tolist() == [
        1,
        0,
    ]


def test_the_shape_of_a_cut():
    words = SentenceBatch([split("Owls nest."), split("In May, the ferry sank.")])
    (shape,) = layers.cut_shapes(words, np.array([3]), np.array([6]))
    assert shape.tolist() == pytest.approx([3**-0.5, *np.log([4, 1, 4, 4]) / 2, 1, 0])


@pytest.mark.parametrize(
    ("introduction", "sentence"),
    [
        ("A new study has examined winter damage along northern coasts.", "The study blamed rotten timber."),
        ("Engineers have drawn up a proposal for a sea wall.", "The proposal would cost 40 million crowns."),
        ("Prosecutors filed fraud charges against a ferry company.", "A judge dismissed the charges on Monday."),
        ("Harbor pilot Tom Vane inspected several piers.", "Rotten timber was to blame, Vane said."),
    ],
)
def test_a_phrase_dangles_until_it_is_introduced(introduction, sentence):
    found = faults(LEAD, introduction, sentence)
    after_lead, after_introduction = found.unmet[:2] @ found.dangling[2]
    assert after_lead > 0.3
    assert after_introduction < after_lead / 3


@pytest.mark.parametrize(
    "sentence",
    [
        "Police said he was drunk at the time.",
        "Insurers rejected those claims last winter.",
        "Fishermen opposed such a sale.",
        "Far more costly was a barn fire.",
        "Most mills already do so.",
    ],
)
def test_a_word_that_points_back_dangles(sentence):
    found = faults(LEAD, "Waves were high all week.", sentence, "Forty fishing boats sank in high winds.")
    loose, sound = found.dangling[2:] @ found.unmet[0] + found.rest[2:]
    assert loose > 0.15 > sound


@pytest.mark.parametrize(
    ("sentence", "paraphrase", "sequel"),
    [
        (
            "Police in Northam arrested a baker over a blast at Skerry Mill.",
            "A Northam baker was detained after Skerry Mill's explosion.",
            "Skerry Mill will reopen in Northam next spring.",
        ),
        (
            "Mayor Ann Reed resigned on Monday over a harbor scandal.",
            "Ann Reed has quit as mayor amid a scandal at the harbor.",
            "Mayor Ann Reed opened a school on Monday.",
        ),
    ],
)
def test_a_paraphrase_repeats_a_fact_and_a_sequel_does_not(sentence, paraphrase, sequel):
    _, of_paraphrase, of_sequel = faults(sentence, paraphrase, sequel).repeats[0]
    assert of_paraphrase > 0.25
    assert of_sequel < of_paraphrase / 3


def test_the_weights_hold_no_words():
    assert all(array.dtype.kind == "f" for array in np.load(hazards.WEIGHTS, allow_pickle=False).values())
