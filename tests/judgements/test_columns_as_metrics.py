"""A table's columns of numbers: people's ratings, a user's own metric, or a time."""

import json

import pytest
from support.reading import write

import tacbench

pytestmark = pytest.mark.usefixtures("here")
ROWS = [
    {
        "topic": topic,
        "run": run,
        "reference": "owls hunt mice",
        "summary": "owls",
        "fluency": merit + topic,
        "My Score": 10 - merit - topic,
        "latency_ms": 100 * merit,
    }
    for topic in range(8)
    for merit, run in enumerate("abc")
]


def results(**options):
    study = tacbench.load_corpus(ROWS), tacbench.load_runs(ROWS)
    return tacbench.evaluate(*study, ratings=tacbench.load_ratings(ROWS), **options)


def test_a_column_that_is_named_as_a_metric_is_held_against_the_ratings(cli):
    rows = json.loads(cli("correlate", write("t.jsonl", ROWS), "-m", "my_score", "--format", "json").out)["rows"]
    assert {(row["metric"], row["rating"], round(row["correlation"], 9)) for row in rows} == {
        ("My Score", "fluency", -1)
    }
    turned = results(metrics="My Score", lower_is_better="My Score").correlate()
    assert turned["correlation"].tolist() == pytest.approx([1] * len(rows))


def test_a_name_that_is_no_column_is_an_unknown_metric():
    with pytest.raises(tacbench.InputError, match="unknown metric 'my_scor'"):
        results(metrics="my_scor")


def test_a_metric_may_be_nested_in_the_tables_of_runs(cli):
    write("c.jsonl", [{"id": 1, "reference": "owls"}])
    for run, value in [("a", 0.25), ("b", 0.75)]:
        write(f"{run}.jsonl", [{"id": 1, "output": "owls", "seconds": 3, "scores": {"mine": {"value": value}}}])
    done = cli(
        "leaderboard",
        "c.jsonl",
        "--run",
        "a.jsonl",
        "--run",
        "new=b.jsonl",
        "-m",
        "scores.mine.value",
        "--format",
        "json",
    )
    assert [(row["run"], row["score"]) for row in json.loads(done.out)["rows"]] == [("new", 0.75), ("a", 0.25)]


def test_a_time_has_no_direction_until_it_is_given_one():
    def of_latency(frame, column):
        return frame.query("metric == 'latency_ms'").set_index("run")[column]

    assert of_latency(results().leaderboard(), "score").to_dict() == {"a": 0, "b": 100, "c": 200}
    assert of_latency(results().leaderboard(), "rank").isna().all()
    assert set(of_latency(results().compare(), "verdict")) == {"different"}
    assert "latency_ms" not in set(results().correlate()["rating"])
    directed = results(lower_is_better="latency_ms")
    assert of_latency(directed.leaderboard(), "rank").to_dict() == {"a": 1, "b": 2, "c": 3}
    assert set(of_latency(directed.compare(), "verdict")) == {"worse"}
