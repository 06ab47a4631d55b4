import json
from dataclasses import replace

import pytest
from support.building import corpus_of, counting, run_of

import tacbench
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Usage
from tacbench.reports.layouts.differences import comparison_report
from tacbench.results.comparison import compare
from tacbench.results.ranking import rank

CORPUS = corpus_of([counting(100)] * 8, ["big"] * 6 + ["small"] * 2)
BASE = run_of("base", map(counting, [10, 20, 30, 40, 50, 60, 70, 80]))
BETTER = run_of("better", map(counting, [12, 22, 32, 42, 52, 62, 70, 76]))


def by_category(frame, run):
    return frame[frame["run"] == run].set_index("category")


def test_leaderboard_worked_example():
    rows = tacbench.evaluate(CORPUS, [BASE, BETTER], metrics="rouge-1").leaderboard()
    better = by_category(rows, "better")
    assert better["recall"].to_dict() == pytest.approx({"all": 0.46, "big": 0.37, "small": 0.73})
    assert better[["n", "rank", "words"]].T.to_dict("list") == {
        "all": [8, 1, 46],
        "big": [6, 1, 37],
        "small": [2, 2, 73],
    }


def test_comparison_worked_example():
    rows = tacbench.evaluate(CORPUS, [BASE, BETTER, replace(BASE, name="copy")], metrics="rouge-1").compare()
    better, copy = by_category(rows, "better"), by_category(rows, "copy")
    assert better.loc["all", ["wins", "ties", "losses"]].tolist() == [6, 1, 1]
    # Six wins in six: 2 of 64 patterns of signs, doubled by Holm for the second run.
    assert better.loc["big", ["difference", "p_value", "p_adjusted"]].tolist() == pytest.approx([0.02, 2 / 64, 4 / 64])
    assert better["verdict"].to_dict() == {
        "all": "not significant",
        "big": "too few topics",
        "small": "too few topics",
    }
    assert (set(copy["difference"]), set(copy["p_value"])) == ({0}, {1})


@pytest.mark.parametrize(
    ("wins", "ties", "rivals", "verdict", "needed"),
    [
        (5, 0, 1, "too few topics", 6),
        (6, 0, 1, "better", None),
        (7, 0, 3, "better", None),  # 3 × 2/128 is 0.047
        (7, 0, 4, "too few topics", 8),
        (8, 0, 4, "better", None),
        (4, 8, 1, "too few topics", 18),  # a third of 18 would be six wins
        (0, 12, 1, "not significant", None),
    ],
)
def test_a_sweep_that_could_not_pass_says_how_many_topics_would(wins, ties, rivals, verdict, needed):
    base = run_of("base", [counting(10)] * (wins + ties))
    runs = [run_of(f"r{each}", [counting(20)] * wins + [counting(10)] * ties) for each in range(rivals)]
    results = tacbench.evaluate(corpus_of([counting(100)] * (wins + ties)), [base, *runs], metrics="rouge-1")
    assert {(row["verdict"], row["topics_needed"]) for row in compare(results, "base")} == {(verdict, needed)}
    assert (f"needs {needed} topics" in str(comparison_report(results, "base").tables)) == bool(needed)


@pytest.mark.parametrize(
    ("rated", "ranks"),
    [
        ({"a": (range(24), 1), "b": (range(24), 0), "c": (range(22, 24), -1)}, {"a": 1, "b": 2, "c": None}),
        ({"a": (range(24), 1), "c": (range(22, 24), -1)}, {"a": None, "c": None}),
        ({"a": (range(24), 1), "c": (range(8, 24), 0)}, {"a": 1, "c": 2}),
        ({"a": (range(12), 1), "c": (range(12, 24), 0)}, {"a": None, "c": None}),
    ],
)
def test_runs_are_ranked_on_the_topics_that_they_share(rated, ranks):
    """Later topics are easier, so a run that has only those has the best mean."""
    ratings = [Rating(Key(f"t{t}"), run, "fluency", t + edge) for run, (topics, edge) in rated.items() for t in topics]
    runs = [run_of(name, ["x"] * 24) for name in rated]
    results = tacbench.evaluate(corpus_of(["x y"] * 24), runs, ratings=ratings, metrics="rouge-1")
    assert {row["run"]: row["rank"] for row in rank(results) if row["metric"] == "fluency"} == ranks


def test_the_headline_is_recall_only_under_a_limit():
    run = run_of("long", [counting(40)])
    limited, free = (
        tacbench.evaluate(corpus_of([counting(20)], word_limit=limit), run, metrics="rouge-1") for limit in (10, None)
    )
    assert (limited.measures["rouge-1"], limited.scores["score"].item(), limited.scores["words"].item()) == (
        "recall",
        0.5,
        10,
    )
    assert (free.measures["rouge-1"], free.scores["score"].item()) == ("f1", pytest.approx(2 / 3))


def test_humans_are_scored_against_each_other_and_not_ranked():
    corpus = Corpus("c", {Key("t0"): Entry(Key("t0"), ("a b", "a c", "a b"), word_limit=9)})
    rows = tacbench.evaluate(corpus, run_of("x", ["a"]), humans=True, metrics="rouge-1").leaderboard().set_index("run")
    assert rows.loc["humans", "recall"] == pytest.approx((3 / 4 + 2 / 4 + 3 / 4) / 3)
    assert rows["rank"].isna().to_dict() == {"x": False, "humans": True}


def test_a_run_may_leave_out_a_whole_docset_but_no_less(demo, demo_runs):
    only_a = {key: text for key, text in demo_runs["lead"].summaries.items() if key.docset == "A"}
    results = tacbench.evaluate(demo, [replace(demo_runs["lead"], summaries=only_a), demo_runs["mead"]])
    assert results.leaderboard("lead").groupby("docset")["run"].nunique().to_dict() == {"A": 2, "B": 1}
    del only_a[Key("ferry")]
    with pytest.raises(tacbench.InputError, match="no summary for ferry-A"):
        tacbench.evaluate(demo, replace(demo_runs["lead"], summaries=only_a))


def test_two_runs_with_one_name_are_refused():
    with pytest.raises(tacbench.InputError, match="two runs are named 'base'"):
        tacbench.evaluate(CORPUS, [BASE, BASE])


def test_an_empty_reference_names_its_topic():
    with pytest.raises(tacbench.InputError, match="t1-A"):
        tacbench.evaluate(corpus_of(["a", "..."]), run_of("x", ["a", "a"]))


def test_the_commands_json(cli, demo_runs):
    tacbench.save_run(demo_runs["lead"], "lead.jsonl")
    tacbench.save_run(demo_runs["mead"], "mead.jsonl")
    board = json.loads(cli("leaderboard", "-s", "mead", "--run", "lead.jsonl", "--format", "json").out)
    assert len(board["rows"]) == 2 * 2 * (5 + 1) * 3
    assert {"run", "docset", "category", "metric", "n", "recall", "precision", "f1"} <= board["rows"][0].keys()
    assert "fictional" in board["notes"][0]
    compared = json.loads(cli("compare", "demo", "lead.jsonl", "mead.jsonl", "--format", "json").out)
    means = {row["run"]: row["recall"] for row in board["rows"][:2]}
    assert compared["rows"][0]["difference"] == pytest.approx(means["mead"] - means["lead"])
    assert compared["signature"] == board["signature"]


def test_a_run_against_a_renamed_copy_of_itself(cli, demo_runs):
    tacbench.save_run(demo_runs["lead"], "a=b.jsonl")
    assert "NAME=PATH" in cli("compare", "demo", "a=b.jsonl", "a=b.jsonl", status=2).err
    rows = json.loads(cli("compare", "demo", "a=b.jsonl", "copy=a=b.jsonl", "--format", "json").out)["rows"]
    assert {(row["run"], row["baseline"], row["difference"], row["p_value"]) for row in rows} == {
        ("copy", "lead", 0, 1)
    }


def test_published_figures_stand_only_beside_like_scores(tac2010):
    run = tacbench.run("lead", tac2010)
    assert "HITS" in {each.run for each in tacbench.evaluate(tac2010, run).published}
    assert not tacbench.evaluate(tac2010, run, stem=False).published
    part = Corpus("part", dict(list(tac2010.entries.items())[2:]))
    assert not tacbench.evaluate(part, tacbench.run("lead", part)).published


def test_a_table_says_which_runs_were_trained_and_what_each_cost():
    trained = replace(BASE, trained_on=("news",), notes=("2 replies were cut off",))
    chat = replace(BETTER, usage=Usage(requests=8, input_tokens=4000, output_tokens=500, seconds=6, cost=0.0125))
    results = tacbench.evaluate(CORPUS, [trained, chat], metrics="rouge-1")
    assert results.notes == ("Trained on news: base.", "base: 2 replies were cut off.")
    assert "| 46 | 4000 | 500 | 0.75 | 0.0125 |" in results.render("markdown")
    assert by_category(results.leaderboard(), "better").loc["all", "latency"] == 0.75
