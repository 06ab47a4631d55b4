"""Text as models and data sets really give it: other scripts, markers, and what deserves a note."""

import tracemalloc
from random import Random

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

import tacbench
from tacbench.rouge import Settings, score_texts, tokenize
from tacbench.text.sentences import sentence_spans


def scores(summary, references, metric="rouge-1", **settings):
    frame = tacbench.score([summary], [references], metrics=metric, **settings)
    return pytest.approx(frame[["recall", "precision", "f1"]].to_numpy()[0].tolist(), abs=5e-4)


def test_thai_gets_partial_credit():
    # Both open with แ ม ว กิ น, and end with า.
    assert scores("แมวกินปลา", "แมวกินข้าว") == [6 / 8, 6 / 8, 6 / 8]


@pytest.mark.parametrize(
    ("summary", "reference"), [("ແມວກິນປາ", "ແມວກິນເຂົ້າ"), ("ឆ្មាស៊ីត្រី", "ឆ្មាស៊ីបាយ"), ("ကြောင်ငါးစား", "ကြောင်ထမင်းစား")]
)
def test_lao_khmer_and_burmese_get_partial_credit(summary, reference):
    assert 0.5 < tacbench.score(summary, reference, metrics="rouge-1")["f1"].item() < 1


@pytest.mark.parametrize(
    "marked",
    [
        "<t> owls barn hunt </t>",
        "<pad> owls barn hunt</s>",
        "[CLS] owls barn hunt [SEP]",
        "owls -lrb- barn -RRB- hunt<|im_end|>",
    ],
)
def test_markers_are_not_words(marked):
    assert (
        scores(marked, "owls (barn) hunt", "rouge-2")
        == scores("owls (barn) hunt", marked, "rouge-2").expected
        == [1] * 3
    )
    assert tacbench.score(marked, "owls barn hunt", metrics="rouge-1", profile="nist")["precision"].item() < 1


@pytest.mark.parametrize("between", ["<q>", "<n>", " </t> <t> ", ". ", "。"])
def test_a_marker_ends_a_sentence(between):
    assert scores(f"owls hunt{between}frogs sing", f"frogs sing{between}owls hunt", "rouge-lsum") == [1, 1, 1]


def test_a_reference_of_markers_alone_is_refused():
    with pytest.raises(tacbench.InputError, match="a reference has no words"):
        tacbench.score("owls", "<pad></s>")


def test_every_line_is_split_into_sentences():
    texts = "Owls hunt. Frogs sing.\n\nBats fly.", "Frogs sing. Owls hunt.\n\nBats fly."
    assert scores(*texts, "rouge-lsum") == [1, 1, 1]
    assert scores(*texts, "rouge-lsum", profile="rouge-score") == [2 / 3] * 3


@pytest.mark.parametrize("metric", ["rouge-1", "rouge-2", "rouge-lsum", "rouge-su4"])
def test_a_tie_for_the_best_reference_goes_to_the_higher_f1(metric):
    references = ["red fox", "red fox ran off"]
    for order in references, references[::-1]:
        assert scores("red fox ran off", order, metric, combine="best") == [1, 1, 1]


def test_a_word_limit_cuts_by_the_characters_that_are_scored(cli, here):
    (here / "s.txt").write_text("今天北京下大雨了", "utf-8")
    printed = cli("score", "s.txt", "-r", "s.txt", "-m", "rouge-1", "--word-limit", "2")
    assert "25.00" in printed.out
    assert scores("今天北京", "今天下雨", word_limit=2) == [1, 1, 1]


@pytest.mark.parametrize(
    ("summary", "reference", "options", "f1", "named"),
    [
        ("<think>Keep it short.</think>Owls hunt.", "Owls hunt.", {}, 4 / 9, "<think>"),
        ("Keep it short.</think>Owls hunt.", "Owls hunt.", {}, 1 / 2, "<think>"),
        ("ow@@ ls hunt", "owls hunt", {}, 0.4, "@@"),
        ("ow ##ls hunt", "owls hunt", {}, 0.4, "##"),
        ("▁ow ls ▁hunt", "owls hunt", {}, 0.4, "▁"),
        ("owls hunt", "ow ##ls hunt", {}, 0.4, "a reference with subword pieces marked ##"),
        ("北京 大学", "东京 大会", {}, 0.5, "scored by character"),
        ("Цена выросла на 5%", "Кот съел 5 рыб", {"profile": "nist"}, 1, "only ASCII, and default counts every script"),
        ("привет мир", "привет мир", {"profile": "rouge-score"}, 0, "only ASCII, and default counts every script"),
        (" . ", "owls", {}, 0, "no words"),
        ("<pad></s>", "owls", {}, 0, "no words"),
        ("It is the", "owls", {"remove_stop_words": True}, 0, "only stop words"),
    ],
)
def test_a_misleading_score_has_a_note(summary, reference, options, f1, named):
    frame = tacbench.score(summary, reference, metrics="rouge-1", **options)
    assert frame["f1"].item() == pytest.approx(f1)
    assert [named in note for note in frame.attrs["notes"]] == [True]


@pytest.mark.parametrize("profile", ["default", "nist"])
def test_clean_text_has_no_remark(profile):
    texts = ["## Owls\nThey’re “quick” — 3 < 4 🙂", "Mail me@example.org about C## or #1.", '"Owls," I think.']
    texts += ["今天北京下大雨了。 明天天晴，气温回升。", "고양이가 생선을 먹는다", "Café"] * (profile == "default")
    assert score_texts(texts, [texts] * len(texts), Settings(profile=profile)).remarks == {}


def test_the_pairs_of_one_frequent_word_take_bounded_memory():
    text = " ".join(f"the w{number}" for number in range(4_000))
    tracemalloc.start()
    found, _ = score_texts([text], [[text.replace("w0 ", "")]], Settings(["rouge-s*"]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6
    assert found[0, 0, :2].tolist() == [1, 7_998 / 8_000]


@pytest.mark.parametrize("seed", range(4))
def test_sentences_that_cross_limbs_agree_with_rouge_score(seed):
    random, names = Random(seed), ["rougeL", "rougeLsum"]

    def text():
        lengths = random.choices([1, 5, 62, 63, 64, 65, 128, 300], k=3)
        return "\n".join(" ".join(random.choices("abcdefghijkl"[: 2 + 3 * seed], k=length)) for length in lengths)

    pairs = [(text(), text()) for _ in range(3)]
    expected = [[each.recall for each in RougeScorer(names).score(second, first).values()] for first, second in pairs]
    found, _ = score_texts(
        [first for first, _ in pairs], [[second] for _, second in pairs], Settings(names, "rouge-score")
    )
    np.testing.assert_allclose(found[:, :, 0], expected, rtol=0, atol=1e-12)


PIECES = """owls hunt Owls hunting The U.S. Dr. vol. 120 etc. Élise мир แมวกิน 東京 。 it’s “ ” . . ? !
<t> </s> [SEP] <unk> -lrb- -RRB- -abc- 🙂 \ud83d \0 incomprehensibilities""".split()


def mixed_texts(count):
    random = Random(0)
    gaps = ["", "\n", ". ", *" " * 6]
    return ["So " + "".join(random.choice(PIECES) + random.choice(gaps) for _ in range(40)) for _ in range(count)]


def test_the_default_profile_is_rouge_score_on_the_tokens_and_sentences_that_others_are_given():
    names, numbers = ["rouge1", "rouge2", "rougeL", "rougeLsum"], {}

    def in_ascii(text):
        sentences = (tokenize(text[start:end], Settings()) for start, end in sentence_spans(text))
        return "\n".join(" ".join(str(numbers.setdefault(token, len(numbers))) for token in each) for each in sentences)

    summaries, references = mixed_texts(60)[:30], mixed_texts(60)[30:]
    oracle = map(RougeScorer(names).score, map(in_ascii, references), map(in_ascii, summaries))
    expected = [[each.fmeasure for each in item.values()] for item in oracle]
    found, _ = score_texts(summaries, list(zip(references)), Settings(names))
    np.testing.assert_allclose(found[:, :, 2], expected, rtol=0, atol=1e-12)


def test_scores_change_only_with_the_signature():
    """If this fails after a change that is meant, raise the profile's RULES_REVISION, and record both anew."""
    texts, settings = mixed_texts(60), Settings(["rouge-2", "rouge-lsum"])
    total = score_texts(texts[:30], list(zip(texts[30:])), settings).values.sum()
    assert ("rules:3" in settings.signature, round(total, 6)) == (True, 66.175491)


@pytest.mark.parametrize("sharers", [1, 2, 50])
def test_a_score_and_its_remark_do_not_depend_on_the_other_items(sharers):
    summaries = [*mixed_texts(197), "<think>So</think> owls hunt", "...", "ow@@ ls"]
    references = [[text] for text in mixed_texts(400)[200::sharers] for _ in range(sharers)]
    values, remarks = score_texts(summaries, references, Settings())
    for item in 0, 101, 197, 198, 199:
        alone = score_texts([summaries[item]], [references[item]], Settings())
        assert values[item].tolist() == alone.values[0].tolist()
        assert remarks.get(item) == alone.remarks.get(0)
    assert remarks.keys() >= {197, 198, 199}
