"""Scoring, word limits and the page agree on what a word is."""

from random import Random

import pytest
from nltk.stem.porter import PorterStemmer
from support.messy import messy_texts

from tacbench.rouge import Settings, tokenize
from tacbench.text.length import count_words, cut
from tacbench.text.stemming import nltk_stem
from tacbench.text.words import content_stems, word_spans, words

UNSPACED = ["今天北京下大雨了", "แมวกินน้ำ", "ແມວກິນປາ", "ឆ្មាស៊ីត្រី", "ကြောင်ငါးစား", "ねこはｶﾞｷだ", "고양이가 먹다"]
MIXED = "<t> Straße ﬁne co\u00adop Acme™ हिन्दी 🙂\ufe0f ＡＢ ½ it’s -LRB- café -RRB- </t> [SEP] GPT-4很好。"


def test_words_of_every_script():
    expected = "strasse fine coop acme हिन्दी ab 1 2 it s café gpt 4 很 好"
    assert words(MIXED) == tokenize(MIXED, Settings(stem=False)) == expected.split()


def test_a_character_keeps_its_marks():
    assert words("กินน้า") == ["กิ", "น", "น้", "า"]
    assert words("น้ำ") != words("น้า")


def test_systems_see_the_words_of_a_script_with_vowel_signs():
    assert content_stems("The हिन्दी rivers") == ["हिन्दी", "river"]


@pytest.mark.parametrize("profile", ["default", "nist", "rouge-score"])
def test_a_texts_tokens_are_those_of_its_spans(profile):
    settings = Settings(profile=profile)
    for text in [MIXED, *UNSPACED, *messy_texts(Random(0), 20)]:
        by_span = [token for start, end in word_spans(text) for token in tokenize(text[start:end], settings)]
        assert by_span == tokenize(text, settings)


@pytest.mark.parametrize("text", UNSPACED)
def test_a_limit_counts_the_characters_that_are_scored(text):
    tokens = tokenize(text, Settings())
    assert count_words(text) == len(tokens) > 3
    assert tokenize(cut(text, 3), Settings()) == tokens[:3]


@pytest.mark.parametrize(
    ("text", "count", "limit", "kept"),
    [
        ("a  well-known\n\n owl - hunts", 5, 4, "a well-known\nowl -"),
        ("<t> owls hunt </t> <t> frogs sing </t>", 4, 3, "<t> owls hunt </t> <t> frogs"),
        ("<pad> owls hunt</s>", 2, 2, "<pad> owls hunt</s>"),
        ("今天，GPT-4 很好。 - ok", 7, 4, "今天，GPT-4 很"),
        ("привет, мой мир", 3, 2, "привет, мой"),
    ],
)
def test_counting_and_cutting(text, count, limit, kept):
    assert (count_words(text), cut(text, limit)) == (count, kept)


def test_stems_are_nltks():
    parts = "a e i y y b l s t w é ies ied eed ed ing alli logi fulli ation sion ent ment ll at bl ful ness ic".split()
    random, oracle = Random(0), PorterStemmer().stem
    made_up = ["".join(random.choices(parts, k=random.randint(1, 5))) for _ in range(10_000)]
    sample = [*made_up, *"skies dying news innings outing howe proceed generously agreement".split()]
    assert list(map(nltk_stem, sample)) == list(map(oracle, sample))
