"""One seeded study, written in every form that is read, gets the same scores from each."""

import csv
import gzip
import io
import json
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from support.building import module
from support.reading import write

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.corpus.pairs import load_pairs
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Run

pytestmark = pytest.mark.usefixtures("here")
WORDS = """owls hunt mice the a of river mill café naïve 北京 привет it's "quoted" a,b x;y p|q back\\slash 3.5 NA null
[note] {brace} 'single' 🙂 id summary""".split()
METRICS = "rouge-1,rouge-2,rouge-lsum,grounding"
RUNS, TOPICS = ["ours", "their model", "7"], 12
FIGURES = ["recall", "precision", "score"]


def invent(random):
    """Rows of one table, with a topic's runs together. Topics are numbered from 1."""

    def text(most_sentences):
        lengths = [random.randint(3, 9) for _ in range(random.randint(1, most_sentences))]
        return " ".join(f"The {' '.join(random.choices(WORDS, k=length))} ends." for length in lengths)

    topics = [
        {"topic": number, "documents": [text(5), text(5)], "references": [text(2), text(2)]}
        for number in range(1, TOPICS + 1)
    ]
    return [
        topic | {"run": run, "summary": text(3), "quality": random.randint(2, 10) / 2}
        for topic in topics
        for run in RUNS
    ]


def scores_of(corpus, runs, ratings):
    scores = tacbench.evaluate(corpus, runs, ratings=ratings, metrics=METRICS).scores
    return scores.set_index(["metric", "run", "topic"]).sort_index()[FIGURES]


@pytest.fixture(scope="module", params=range(3))
def study(request):
    """The rows, and their scores when no reader takes part."""
    rows = invent(Random(request.param))
    entries, summaries, ratings = {}, {run: {} for run in RUNS}, []
    for row in rows:
        key = Key(str(row["topic"]))
        documents = tuple(plain_document("d", text) for text in row["documents"])
        entries[key] = Entry(key, tuple(row["references"]), lambda documents=documents: documents)
        summaries[row["run"]][key] = row["summary"]
        ratings.append(Rating(key, row["run"], "quality", row["quality"]))
    runs = [Run(name, texts) for name, texts in summaries.items()]
    return rows, scores_of(Corpus("study", entries), runs, ratings), Random(request.param)


def jsonl(rows, **options):
    return "".join(json.dumps(row, **options) + "\n" for row in rows)


def flat(rows):
    """With a column for each document and reference."""

    def spread(row):
        lists = {name: row[name] for name in ("documents", "references") if name in row}
        numbered = {f"{name[:-1]}_{n}": text for name, texts in lists.items() for n, text in enumerate(texts, 1)}
        return {name: value for name, value in row.items() if name not in lists} | numbered

    return list(map(spread, rows))


def delimited(rows, **dialect):
    written = io.StringIO()
    writer = csv.DictWriter(written, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return written.getvalue()


def unquoted_tsv(rows):
    return "".join("\t".join(map(str, cells)) + "\n" for cells in [rows[0], *(row.values() for row in rows)])


def as_arrays(rows):
    return [{name: np.array(v, object) if isinstance(v, list) else v for name, v in row.items()} for row in rows]


def other_names(rows):
    names = {"topic": "Doc ID", "summary": "Prediction", "documents": "ARTICLES", "references": "Reference Summaries"}
    return [{names.get(name, name): value for name, value in row.items()} for row in rows]


def saved(rows, method, name, **options):
    module("openpyxl" if method == "to_excel" else "pyarrow")
    getattr(pd.DataFrame(rows), method)(name, **options)
    return name


def arrow_stream(rows):
    table = module("pyarrow").Table.from_pylist(rows)
    with module("pyarrow.ipc").new_stream("t.arrow", table.schema) as writer:
        writer.write_table(table)
    return "t.arrow"


TABLES = {
    "jsonl": lambda rows: write("t.jsonl", jsonl(rows)),
    "jsonl as utf-16": lambda rows: write("t.jsonl", jsonl(rows, ensure_ascii=False).encode("utf-16")),
    "jsonl zipped": lambda rows: write("t.jsonl.gz", gzip.compress(jsonl(rows).encode())),
    "jsonl with no suffix": lambda rows: write("t", jsonl(rows)),
    "other names": lambda rows: write("t.jsonl", jsonl(other_names(rows))),
    "json list": lambda rows: write("t.json", json.dumps(rows, indent=2)),
    "json wrapped": lambda rows: write("t.json", {"version": 2, "data": rows}),
    "json columns": lambda rows: write("t.json", pd.DataFrame(rows).to_dict("list")),
    "json from pandas": lambda rows: write("t.json", pd.DataFrame(rows).to_json()),
    "csv from pandas": lambda rows: write("t.csv", pd.DataFrame(rows).to_csv()),
    "csv of arrays": lambda rows: write("t.csv", pd.DataFrame(as_arrays(rows)).to_csv(index=False)),
    "csv from excel": lambda rows: write("t.csv", delimited(flat(rows), delimiter=";").encode("utf-8-sig")),
    "csv with a title": lambda rows: write("t.csv", "Our study, second try\n\n" + delimited(flat(rows))),
    "csv as .txt": lambda rows: write("t.txt", delimited(flat(rows), quoting=csv.QUOTE_ALL)),
    "tsv": lambda rows: write("t.tsv", delimited(flat(rows), delimiter="\t")),
    "tsv unquoted": lambda rows: write("t.tsv", unquoted_tsv(flat(rows))),
    "parquet": lambda rows: saved(rows, "to_parquet", "t.parquet"),
    "feather": lambda rows: saved(rows, "to_feather", "t.feather"),
    "arrow stream": arrow_stream,
    "excel": lambda rows: saved(flat(rows), "to_excel", "t.xlsx", index=False),
    "excel from pandas": lambda rows: saved(rows, "to_excel", "t.xlsx"),
    "dicts": lambda rows: rows,
    "dict of lists": lambda rows: pd.DataFrame(rows).to_dict("list"),
    "frame": pd.DataFrame,
    "frame of arrays": lambda rows: pd.DataFrame(as_arrays(rows)).convert_dtypes(),
    "arrow table": lambda rows: module("pyarrow").Table.from_pylist(rows),
}


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("form", TABLES)
def test_one_table(study, form, has_ids):
    rows, expected, random = study
    if has_ids:
        rows = random.sample(rows, len(rows))
    else:
        rows = [{name: value for name, value in row.items() if name != "topic"} for row in rows]
    source = TABLES[form](rows)
    found = scores_of(tacbench.load_corpus(source), tacbench.load_runs(source), tacbench.load_ratings(source))
    pd.testing.assert_frame_equal(found, expected)


def lines(name, role, texts, random):
    return write(f"{name}.txt", "\r\n".join(texts))


def files(name, role, texts, random):
    for number, text in enumerate(texts, 1):
        write(f"{name}/{number}.txt", f"{text}\n")
    return Path(name)


def by_id(name, role, texts, random):
    return write(f"{name}.json", dict(enumerate(texts, 1)))


def in_order(name, role, texts, random):
    return write(f"{name}.csv", delimited([{role: text} for text in texts]))


def shuffled(name, role, texts, random):
    rows = [{"id": number, role: text} for number, text in enumerate(texts, 1)]
    return write(f"{name}.jsonl", random.sample(rows, len(rows)))


def shuffled_under_another_name(name, role, texts, random):
    rows = [{role: text, "doc_id": number} for number, text in enumerate(texts, 1)]
    return write(f"{name}.tsv", unquoted_tsv(random.sample(rows, len(rows))))


ORDERED, WITH_IDS = [lines, files, by_id, in_order], [files, by_id, shuffled, shuffled_under_another_name]


@pytest.mark.parametrize("forms", [ORDERED, WITH_IDS], ids=["in order", "with ids"])
@pytest.mark.parametrize("first", range(4))
def test_files_apart(study, forms, first):
    rows, expected, random = study
    own = [row for row in rows if row["run"] == RUNS[0]]
    summaries = forms[first](RUNS[0], "summary", [row["summary"] for row in own], random)
    references = [
        random.choice(forms)(f"r{n}", "reference", [row["references"][n] for row in own], random) for n in range(2)
    ]
    joined = [" ||||| ".join(row["documents"]) for row in own]
    corpus, run = load_pairs(summaries, references, random.choice(forms)("d", "document", joined, random))
    wanted = expected.query("run == @RUNS[0] and metric != 'quality'")
    pd.testing.assert_frame_equal(scores_of(corpus, [run], []), wanted)
    pd.testing.assert_frame_equal(scores_of(tacbench.load_corpus(rows), tacbench.load_runs(summaries), []), wanted)
