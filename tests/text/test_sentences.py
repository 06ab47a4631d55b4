"""Where sentences end, in documents and in summaries. A bar marks each end in the examples."""

from random import Random

import pytest

from tacbench.rouge.splitting import break_sentences
from tacbench.text.sentences import sentence_spans, split_sentences
from tacbench.text.words import words

EITHER_KIND = [
    "The ruling is in vol. 12 of the reports.",
    "See ch. 2, fig. 3 and approx. 40 notes.|They help.",
    "in 2019 the UN met .|it voted .|then it left .",
    "in 2019 the UN met.|it voted.|then it left.",
    "UN envoys met.|they voted.",
    "Obama met the UN .|it voted .",
    "iPhone maker Apple Inc. said so.|It rose.",
    "mr. smith met the u.s. envoy on jan. 5 .|he left .",
    "Gen. Lee met Dr. J. Smith at 8 a.m. Tuesday.|Was it late?|No!",
    "It cost $3.5 million in Fresno, Calif. and more elsewhere.",
    "Привет, мир.|Как дела?",
    "今天下雨。|明天晴。",
]


@pytest.mark.parametrize("example", EITHER_KIND)
def test_a_documents_sentences(example):
    assert split_sentences(example.replace("|", " ")) == example.split("|")


@pytest.mark.parametrize(
    "example",
    [
        *EITHER_KIND,
        'He said "Stop."|Then he left.',
        "He said “Stop.”|Élise left.",
        '"Why?" he asked.|Well... nobody knew.',
        "It rose in the U.S.|The rest fell.",
        "It was 20°C.|Rain fell.",
    ],
)
def test_a_summarys_sentences(example):
    assert sentences_of(example.replace("|", " ")) == example.split("|")


def test_lines_bullets_and_tags_lie_between_the_spans():
    text = "## Birds\r\n\n1. Owls hunt. Bats fly\n  - **Frogs:** sing.\n• ...\n<t> fish swim . </t><pad>"
    assert sentences_of(text) == ["Birds", "Owls hunt.", "Bats fly", "**Frogs:** sing.", "fish swim ."]


def test_a_batch_is_split_as_each_text_is():
    pieces = """owls hunt Bats The U.S. Gen. Capt. Mr. J. vol. 12 2004 Inc. etc. été Élise мир Мир a.m. w. . . ... ? !
    ." .” ?) .* “ " ( , 東。 messrs""".split()
    random = Random(0)
    for _ in range(30):
        lines = [
            "So " + "".join(piece + random.choice(["", " ", " ", ". "]) for piece in random.choices(pieces, k=30))
            for _ in range(10)
        ]
        break_sentences(joined := bytearray("\n".join(["", *lines]), "utf-8"))
        split = joined.decode().split("\n")
        alone = [sentence for line in lines for sentence in sentences_of(line)]
        assert list(filter(None, map(words, split))) == list(map(words, alone))


def sentences_of(text):
    return [text[start:end] for start, end in sentence_spans(text)]
