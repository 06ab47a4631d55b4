"""A metric may leave summaries without a score. Every view takes that as not covered, and none as 0."""

import json

import numpy as np
import pytest
from support.building import corpus_of, run_of

import tacbench
from tacbench.metrics.metric import Metric, Needs, Scores
from tacbench.model import Key


class English(Metric):
    """Scores the length of a summary in ASCII, and no other."""

    name = "english"
    needs = Needs.REFERENCES

    def __init__(self, is_slow=False):
        self.is_slow, self.asked = is_slow, []

    def score(self, batch):
        self.asked += batch.summaries
        foreign = {item: "are not in English" for item, text in enumerate(batch.summaries) if not text.isascii()}
        values = [[np.nan if item in foreign else len(text)] for item, text in enumerate(batch.summaries)]
        return Scores(np.array(values), unscored=foreign)


CORPUS = corpus_of(["aa"] * 7, categories=["x"] * 6 + ["y"])
MIXED, FOREIGN, PLAIN = run_of("mixed", ["aa"] * 6 + ["é"]), run_of("foreign", "é" * 7), run_of("plain", "a" * 7)


def every_view(results, baseline):
    tables = [results.render(format, baseline=baseline) for format in ("table", "markdown", "latex", "csv", "json")]
    papers = [results.render(layout=layout) for layout in ("hits", "whusum")]
    return [*tables, *papers, results.to_html(baseline=baseline), results._repr_html_()]


@pytest.mark.parametrize("jackknife", [False, True])
def test_means_and_comparisons_leave_out_what_has_no_score(jackknife):
    results = tacbench.evaluate(CORPUS, [PLAIN, MIXED, FOREIGN], metrics=English(), jackknife=jackknife)
    board = results.leaderboard().query("category == 'all'")
    assert board[["run", "n", "score"]].to_numpy().tolist() == [["mixed", 6, 2], ["plain", 7, 1]]
    assert results.compare("plain").query("category == 'all'")[["n", "difference"]].to_numpy().tolist() == [[6, 1]]
    assert results.notes == (
        "foreign: 7 of 7 summaries have no score by english: they are not in English.",
        "mixed: 1 of 7 summaries have no score by english: they are not in English.",
    )
    for baseline in ("plain", "foreign"):
        assert "mixed" in every_view(results, baseline)[0]


def test_a_metric_that_covers_nothing_leaves_a_note_beside_the_others():
    results = tacbench.evaluate(CORPUS, [FOREIGN, run_of("other", "ü" * 7)], metrics=[English(), "rouge-1"])
    table, *_, page, _ = every_view(results, "foreign")
    assert {row["metric"] for row in json.loads(results.render("json"))["rows"]} == {"rouge-1"}
    assert "no score by english" in table
    assert "no score by english" in page


def test_with_no_score_at_all_there_is_no_table_but_the_reason():
    with pytest.raises(tacbench.InputError, match=r"no summary has a score.\nforeign: 7 of 7 .* not in English"):
        tacbench.evaluate(CORPUS, FOREIGN, metrics=English())


def test_the_cache_keeps_that_a_summary_has_no_score():
    for expected in (["é"], []):
        metric = English(is_slow=True)
        scores = tacbench.score("é", "a", metrics=metric)
        assert metric.asked == expected
        assert scores["score"].isna().all()
        assert scores.attrs["notes"] == ["1 of 1 summaries have no score by english: they are not in English."]


def test_the_humans_mean_is_of_those_that_have_a_score():
    corpus = tacbench.load_corpus([{"topic": "t0", "references": ["é", "aa", "aaaa"]}])
    assert tacbench.evaluate(corpus, metrics=English(), humans=True).scores["score"].tolist() == [3]


def test_a_users_metric_returns_none_where_it_does_not_apply():
    results = tacbench.evaluate(CORPUS, MIXED, metrics=lambda summary: 1 if summary == "é" else None)
    assert list(map(Key, results.scores["topic"])) == [Key("t6")]
    assert "6 of 7 summaries have no score" in results.notes[0]
