import csv
import io
import json
import math
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from support.building import corpus_of, counting, run_of, write_jsonl

import tacbench

SHOUTING = """
import tacbench

@tacbench.metric(higher_is_better=False)
def shouting(summary):
    print("this must not reach the results")
    return sum(map(str.isupper, summary.split())) / len(summary.split())
"""
CALM, LOUD = "The mill BURNED down.", "THE MILL BURNED down."


@pytest.fixture
def runs(here):
    """Eight topics with no references. One word in four is shouted in one run, and three in the other."""
    Path("mine.py").write_text(SHOUTING)
    write_jsonl("corpus.jsonl", [{"topic": topic, "documents": ["The mill burned down."]} for topic in range(8)])
    for name, summary in {"loud": LOUD, "calm": CALM}.items():
        write_jsonl(f"{name}.jsonl", [{"topic": topic, "summary": summary} for topic in range(8)])
    return "corpus.jsonl", "--run", "loud.jsonl", "--run", "calm.jsonl", "-m", "mine.py:shouting", "--baseline", "loud"


def test_a_lower_is_better_metric_ranks_the_right_way_in_json_and_csv(cli, runs):
    rows = json.loads(cli("leaderboard", *runs, "--format", "json").out)["rows"]
    found = [(row["run"], row["rank"], row["score"], row["verdict"], row["recall"]) for row in rows]
    assert found == [("calm", 1, 0.25, "better", None), ("loud", 2, 0.75, None, None)]
    best = next(csv.DictReader(io.StringIO(cli("leaderboard", *runs, "--format", "csv").out)))
    assert [best[name] for name in ("run", "rank", "higher_is_better", "f1")] == ["calm", "1", "False", ""]


@pytest.mark.parametrize(
    ("format", "best"),
    [("table", "1  calm  "), ("markdown", "| 1 | calm | **0.250** ▲ |"), ("latex", r"calm & \textbf{0.250}")],
)
def test_a_lower_is_better_metric_is_marked_rightly_in_tables(cli, runs, format, best):
    printed = cli("leaderboard", *runs, "--format", format).out
    assert best in printed
    assert "lower is better" in printed
    assert "must not reach" not in printed


def test_wins_and_the_best_peer_follow_the_direction():
    length = tacbench.metric(lambda summary: len(summary.split()), higher_is_better=False, name="length")
    runs = [run_of(name, [counting(words)] * 7) for name, words in {"a": 5, "b": 3, "c": 9}.items()]
    results = tacbench.evaluate(corpus_of(["x"] * 7), runs, metrics=length)
    compared = results.compare("a").set_index("run")[["difference", "wins", "losses", "verdict"]]
    assert compared.T.to_dict("list") == {"b": [-2, 7, 0, "better"], "c": [4, 0, 7, "worse"]}
    peers = results.among_peers().set_index("run")["score"]
    assert (peers["best peer"], peers["worst peer"]) == (3, 9)
    assert "[3.00, 9.00]" in results.render("markdown", layout="whusum")


def test_the_gate_fails_when_a_lower_is_better_metric_rises(cli, runs):
    def check(run, *more, status=0):
        cli(
            "check",
            "corpus.jsonl",
            "--run",
            run,
            "-m",
            "mine.py:shouting",
            "--baseline",
            "a.json",
            *more,
            status=status,
        )

    check("calm.jsonl", "--accept")
    check("loud.jsonl", status=1)
    check("loud.jsonl", "--accept")
    check("calm.jsonl")


def test_a_metric_takes_what_it_needs_by_name():
    seen = []

    def everything(docset, documents, summary, references):
        seen.append((summary, references, documents, docset.documents[1].sentences))
        return np.float32(2)

    scores = tacbench.score(["s"], [["r1", "r2"]], [["One.", "Two. Three."]], metrics=[everything, "rouge-1"])
    assert seen == [("s", ["r1", "r2"], ["One.", "Two. Three."], ("Two.", "Three."))]
    assert scores[["metric", "score"]].to_numpy().tolist() == [["everything", 2], ["rouge-1", 0]]
    assert scores["recall"].isna().tolist() == [True, False]


def test_only_a_metric_that_reads_references_sees_the_cut():
    def whole(summary):
        return len(summary.split())

    def against(summary, references):
        return len(summary.split())

    results = tacbench.evaluate(corpus_of(["x"], word_limit=3), run_of("a", [counting(8)]), metrics=[whole, against])
    assert results.scores["score"].tolist() == [8, 3]


def test_what_the_runner_cut_off_is_seen_too(demo):
    run = tacbench.run(lambda docset, word_limit: counting(130), demo)
    scores = tacbench.evaluate(demo, run, metrics=lambda summary: len(summary.split())).scores
    assert (set(scores["score"]), set(scores["words"])) == ({130}, {100})


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError.*test_user_metrics.py, line"),
        (lambda: exit(0), "raised SystemExit"),
        (lambda: math.nan, "gave NaN"),
        (lambda: math.inf, "gave NaN or infinity"),
        (lambda: "1", "must return a number or None, not str"),
    ],
)
def test_a_failure_names_the_metric_and_the_topic(outcome, cause):
    def sound(summary):
        return 1

    def fragile(summary):
        return outcome() if summary == "b" else 1

    with pytest.raises(tacbench.InputError, match=f"run mine, t1-A: fragile: {cause}"):
        tacbench.evaluate(corpus_of(["x"] * 3), run_of("mine", "abc"), metrics=[sound, fragile])


@pytest.mark.parametrize(
    ("metric", "cause"),
    [(lambda text: 1, "'text'.*it can take summary, references"), (lambda: 1, "takes none of"), (3, "not int")],
)
def test_what_cannot_be_a_metric_is_refused(metric, cause):
    with pytest.raises(tacbench.InputError, match=cause):
        tacbench.score("a", "a", metrics=[metric])


def test_a_metric_takes_the_topics_other_columns():
    rows = [{"topic": f"t{n}", "references": ["x"], "Owner": owner} for n, owner in enumerate(["Ann", "Bo", ""])]

    @tacbench.metric(cached=True, version=1)
    def names_owner(summary, row):
        return row["Owner"] in summary if row.get("Owner") else None

    results = tacbench.evaluate(tacbench.load_corpus(rows), run_of("a", ["Ann calls."] * 3), metrics=names_owner)
    assert results.scores["score"].tolist() == [1, 0]
    rows[1]["Owner"] = "Ann"
    again = tacbench.evaluate(tacbench.load_corpus(rows), run_of("a", ["Ann calls."] * 3), metrics=names_owner)
    assert again.scores["score"].tolist() == [1, 1]
    assert again.signature != results.signature


def test_an_empty_summary_gets_the_declared_worst_and_a_note():
    @tacbench.metric(higher_is_better=False, worst=1)
    def short_words(summary):
        return sum(len(word) < 3 for word in summary.split()) / len(summary.split())

    scores = tacbench.score(["a big cat ran", " "], metrics=short_words)
    assert scores["score"].tolist() == [0.25, 1]
    assert scores.attrs["notes"] == ["1 of 2 summaries are empty, and stay in the mean."]
    assert short_words("a b") == 1


def test_options_reach_a_metric_and_name_its_twin(here):
    Path("mine.py").write_text("def longer(summary, than=1):\n    return len(summary) > than\n")
    scores = tacbench.score("abc", "abc", metrics="mine.py:longer,rouge-1,mine.py:longer,than=5")
    assert scores.set_index("metric")["score"].to_dict() == {"longer": 1, "rouge-1": 1, "mine.py:longer,than=5": 0}


def test_the_signature_follows_the_code_and_what_is_bound_into_it(here):
    def signature(metric):
        return tacbench.score("a", metrics=metric).attrs["signature"]

    def scaled(summary, by):
        return by

    assert signature(partial(scaled, by=1)) == signature(partial(scaled, by=1)) != signature(partial(scaled, by=2))
    Path("mine.py").write_text("import helper\n\ndef one(summary):\n    return helper.VALUE\n")
    found = []
    for value in (1, 1, 20):
        Path("helper.py").write_text(f"VALUE = {value}")
        found.append(signature("mine.py:one"))
    assert found[0] == found[1] != found[2]


def test_a_metric_can_import_from_beside_itself_when_it_is_called(here):
    Path("metrics").mkdir()
    Path("metrics/mine.py").write_text("def one(summary):\n    import helper\n    return helper.VALUE\n")
    Path("metrics/helper.py").write_text("VALUE = 7")
    assert tacbench.score("a", metrics="metrics/mine.py:one")["score"].item() == 7
