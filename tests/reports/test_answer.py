"""The answer in a sentence, and the faults by kind, in the formats that are printed."""

import pytest
from support.building import corpus_of, counting, run_of
from support.pages import WRONG_MARKDOWN, Said, Support

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Run


def opening(lengths, format="table"):
    """What is said of runs whose ROUGE-1 recall, x 100, is these figures."""
    corpus = corpus_of([counting(100)] * len(next(iter(lengths.values()))))
    runs = [run_of(name, map(counting, each)) for name, each in lengths.items()]
    return " ".join(tacbench.evaluate(corpus, runs, metrics="rouge-1").render(format).split("\n\n")[0].split())


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_the_answer_comes_first(format):
    lengths = {"far": [20] * 10, "near": [60, 38] * 5, "best": [50] * 10, "last": [10] * 10}
    assert opening(lengths, format) == (
        "best leads on ROUGE-1, with 50.00. It is clearly ahead of far and last. It is too close to call against near."
    )


@pytest.mark.parametrize(
    ("lengths", "sentence"),
    [
        ({"a": [50] * 3, "b": [20] * 3}, "There are too few topics to tell it from b: that takes at least 6."),
        ({"a": [50] * 8, "b": [50] * 8, "c": [9] * 8}, "a and b tie for the lead on ROUGE-1, with 50.00. a is clearly"),
        ({"a": [50] * 3}, "a scores 50.00 on ROUGE-1."),
    ],
)
def test_the_answer_claims_no_more_than_the_topics_show(lengths, sentence):
    assert sentence in opening(lengths)


def test_where_lower_is_better_the_lowest_leads():
    ratings = [Rating(Key(f"t{n}"), run, "errors", errors) for run, errors in [("a", 5), ("b", 2)] for n in range(8)]
    printed = tacbench.evaluate(corpus_of(["a"] * 8), ratings=ratings, lower_is_better="errors").render()
    assert printed.startswith("b leads on errors, with 2.00 (lower is better). It is clearly ahead of a.")


def test_faults_are_counted_by_kind_and_doubts_are_not(calls):
    printed = calls.render("markdown")
    assert "| run | number (fact) | talk (form) |" in printed
    assert "| sloppy | 3 (30%) | 1 (10%) |" in printed
    assert "grounding: The share of claims that hold." in printed
    assert "kind of fault" not in calls.render(faults=False) + calls.render("latex")


def test_the_answer_warns_of_a_leader_that_invents(calls):
    runs = [Run("inventive", dict.fromkeys(calls.keys, WRONG_MARKDOWN)), calls.runs["terse"]]
    results = tacbench.evaluate(calls.corpus, runs, metrics=[Said(), Support()])
    before_tables, _, rest = results.render("markdown").partition("|")
    assert "is clearly worse than that of terse" in before_tables
    assert "is clearly worse" not in rest
    assert "is clearly worse than that of terse" in results.to_html().partition("<table")[0]


def test_unmet_requirements_are_counted_by_name(here):
    (here / "pyproject.toml").write_text('[tool.tacbench.require]\nmax-words = 3\nmust-say = ["w1"]')
    results = tacbench.evaluate(corpus_of(["w0"] * 4), run_of("mine", map(counting, [1, 2, 4, 5])))
    assert "| run | max-words (requirement) | must-say (requirement) |" in results.render("markdown")
    assert "| mine | 2 (50%) | 1 (25%) |" in results.render("markdown")
    assert "the summary has 5 words, and may have at most 3" in results.to_html()


def test_a_table_says_when_facts_were_not_checked(tac):
    assert "Facts were not checked" in tac.render("markdown", faults=True)
    assert "Facts were not checked" not in tac.to_html()
    documents = (plain_document("d", "The mill burned down."),)
    entries = [Entry(Key("t0"), ("A mill.",), lambda: documents), Entry(Key("t1"), ("A mill.",))]
    corpus = Corpus("mixed", {entry.key: entry for entry in entries})
    page = tacbench.evaluate(corpus, run_of("mine", ["The mill burned."] * 2)).to_html()
    assert "Facts were not checked in 1 of the summaries" in page
