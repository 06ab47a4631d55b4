import json
from dataclasses import replace
from pathlib import Path

import pytest
from support.building import corpus_of, counting, run_of

import tacbench
from tacbench.model import Corpus, Entry, Key, Run

pytestmark = pytest.mark.usefixtures("here")
CORPUS = corpus_of([counting(100)] * 2)
RUNS = [
    run_of(name, [counting(words), counting(words + 5)]) for name, words in [("a", 10), ("b", 20), ("c", 60), ("d", 70)]
]


def rated(text, name="ratings.csv", corpus=CORPUS, runs=RUNS):
    Path(name).write_text(text)
    return tacbench.evaluate(corpus, runs, ratings=tacbench.load_ratings(name), metrics="rouge-1")


def means(results, metric):
    return results.leaderboard().query("metric == @metric and category == 'all'").set_index("run")["score"].to_dict()


@pytest.mark.parametrize(
    "text",
    [
        "topic,run,annotator,fluency,comment\nt0,a,x,2,meh\nt0,a,y,3,\nt1,a,x,4.5,\nt0,b,x,,\n",
        "Study 2\nTopic;System;Rater;fluency\nt0;a;x;2\nt0;a;y;3\nt1;a;x;4,5\nt1;a;x;4,5\nt0;b;x;N/A\n",
        "topic,run,annotator,fluency\nt0,A,x,2\nT0,a.,y,3\nt1,ａ,x,4.5\n",
        "id,run,annotator,metric,score\nt0,a,x,fluency,2\nt0,a,y,fluency,3\nt1,a,x,fluency,4.5\n",
    ],
)
def test_annotators_are_averaged_first_and_unrated_runs_are_blank(text):
    results = rated(text)
    assert means(results, "fluency") == {"a": (2.5 + 4.5) / 2}
    assert "| 3 | b | 22.50 |  |  | 22 |" in results.render("markdown")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("topic,run,fluency\nt0,a,1\nt9,a,2", "line 3: a rating for t9-A, which corpus lacks"),
        (
            "topic,run,rater,fluency\nt0,a,x,1\nt0,a,x,2",
            "line 3: annotator x gives run a on t0-A two fluency ratings.*line 2",
        ),
        ("topic,run,fluency\nt0,a,1\nt1,a,good", "line 3: the fluency rating 'good' is not a plain number"),
        ('topic,run,fluency\nt0,a,1\nt1,a,"1,200"', "line 3: the fluency rating '1,200' is not a plain"),
        ("topic;run;fluency;cost\nt0;a;1,5;900\nt1;a;2;1.200", "line 3: the cost rating '1.200' is not a plain"),
        ("topic,who,fluency\nt0,a,1", "line 2: no run among"),
        ("topic,run,rouge-1\nt0,a,1", "line 2: rouge-1 is computed here"),
    ],
)
def test_bad_ratings_are_named(text, cause):
    with pytest.raises(tacbench.InputError, match=f"ratings.csv, {cause}"):
        rated(text)


def test_tacs_manual_tables_join_by_run_id():
    corpus = Corpus("tac", {Key("D1001A"): Entry(Key("D1001A"), ("a",))})
    mine = Run("folder", {Key("D1001A"): "a"}, system="7")
    results = rated("D1001-A 07 0.286 5 0 A A 0.276 4 2\n", "manual.peer.A", corpus, [mine])
    assert [means(results, name) for name in ("pyramid", "linguistic-quality", "responsiveness")] == [
        {"folder": v} for v in (0.276, 4, 2)
    ]
    results = rated("D1001-A A 16 A A 0.905 5 5\n", "manual.model.A", corpus, [])
    assert (means(results, "pyramid"), set(results.scores["role"])) == ({"A": 0.905}, {"human"})
    with pytest.raises(tacbench.InputError, match="line 1: the run id 7 could be any of folder, other"):
        rated("D1001-A 7 0.286 5 0 A A 0.276 4 2\n", "manual.peer.A", corpus, [mine, replace(mine, name="other")])
    with pytest.raises(tacbench.InputError, match=r"manual.peer.A, line 2: not a row of NIST's TAC manual.peer"):
        rated("D1001-A 7 0.286 5 0 A A 0.276 4 2\nD1001-A 8 0.2", "manual.peer.A", corpus, [])


FLUENCY = "topic,run,fluency\n" + "".join(
    f"t{t},{run},{score}\n" for t in (0, 1) for run, score in zip("abcd", (1, 2, 6, 3), strict=True)
)


def test_the_papers_layouts():
    results = rated(FLUENCY)
    hits, whusum = (results.render("markdown", layout=layout, focus=["d"]) for layout in ("hits", "whusum"))
    assert "| best peer | 6.00 |\n| median peer | 2.00 |\n| mean peer | 3.00 |\n| d | 3.00 |" in hits
    assert "| peers' range | [12.50, 62.50] |\n| d | 72.50 |" in whusum


def test_correlation_worked_example():
    """Of the six pairs of runs, only c and d are in the wrong order."""
    results = rated(FLUENCY)
    found = results.correlate().set_index(["level", "coefficient"])["correlation"]
    assert found["system", "kendall"] == found["summary", "kendall"] == pytest.approx((5 - 1) / 6)
    assert found["system", "spearman"] == pytest.approx(1 - 6 * 2 / (4 * 15))
    assert results.correlate(exclude=["d"])["correlation"].tolist() == pytest.approx([1] * 6)


@pytest.mark.parametrize(
    ("corpus", "table", "averages", "metric"),
    [
        ("duc2006", "responsiveness/content.table", {"A": "avg_content"}, "content-responsiveness"),
        ("duc2006", "responsiveness/overall.table", {"A": "avg_overall"}, "responsiveness"),
        ("duc2007", "Responsiveness/content.table", {d: f"avg_content.{d}" for d in "ABC"}, "content-responsiveness"),
    ],
)
def test_responsiveness_means_are_nists(data, cli, corpus, table, averages, metric):
    path = data / corpus / table
    rows = json.loads(cli("leaderboard", data / corpus, "--ratings", path, "--format", "json").out)["rows"]
    for docset, name in averages.items():
        expected = {run: float(mean) for run, mean in map(str.split, path.with_name(name).read_text().splitlines())}
        found = {row["run"]: row["score"] for row in rows if (row["docset"], row["metric"]) == (docset, metric)}
        assert found == pytest.approx(expected, abs=6e-4)


@pytest.mark.parametrize(
    ("table", "metric", "count"),
    [
        ("duc2006/linguistic_quality/linguistic_quality.table", "focus", 1950),
        ("duc2006/pyramid/scoring/2006_modified_scores.txt", "pyramid", 20 * 22),
        ("duc2007/Pyramid/scoring/2007_modified_scores.txt", "pyramid", 720),
    ],
)
def test_nists_tables_load_as_they_are(data, table, metric, count):
    results = tacbench.evaluate(tacbench.load_corpus(data / table[:7]), ratings=tacbench.load_ratings(data / table))
    assert (results.scores["metric"] == metric).sum() == count


@pytest.mark.parametrize(
    ("row", "run", "expected"),
    [("D0801-A 7 0.286 5 0 B 0.276 4 2", "7", [0.276, 4, 2]), ("D0801-A C 16 B 0.905 5 3", "C", [0.905, 5, 3])],
)
def test_tac_2008_has_no_selector_column(row, run, expected):
    Path("manual").write_text(row)
    ratings = tacbench.load_ratings("manual")
    assert [(rating.run, rating.annotator, rating.value) for rating in ratings] == [(run, "B", v) for v in expected]
