"""Whatever happens to a file, its reader gives a result or an InputError."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from support.building import corpus_of, counting, run_of
from support.samples import AQUAINT, PAN, TOPICS

import tacbench
from tacbench.corpus.nist import read_topics
from tacbench.corpus.opening import Opener
from tacbench.corpus.pairs import load_pairs
from tacbench.corpus.sgml import read_documents
from tacbench.judgements.study import read_study
from tacbench.rouge155.flags import parse_flags
from tacbench.rouge155.report import report

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "250"))
DEBRIS = [*'{}[]",:;<>/&|-.\n\t \0\\', "null", "true", "1e999", "9" * 30, "[]", "{}", "-1", "é", "\\ud800", "<P>", '""']
CORPUS, RUN = corpus_of([counting(9)]), run_of("a", [counting(5)])


def gate(path):
    return tacbench.check(CORPUS, RUN, path)


def rated(path):
    return tacbench.evaluate(CORPUS, RUN, ratings=tacbench.load_ratings(path))


def summarized(path):
    return tacbench.run("lead", tacbench.load_corpus(path))


def studied(path):
    corpus, runs, ratings = read_study(path, Opener())
    return tacbench.evaluate(corpus, runs, ratings=ratings)


READERS = {
    "c.jsonl": (
        '{"topic": "t", "docset": "A", "category": "c", "word_limit": 9, "aspects": ["x"], "references": ["A b."],'
        ' "documents": [{"id": "d", "date": "2020-01-02", "headline": "H", "text": "A b. C d."}]}',
        summarized,
    ),
    "c.csv": ('id,article,reference_1,word_limit\n1,"A b, c.",A b,9\n', summarized),
    "r.jsonl": (
        '{"format_version": 1, "name": "n", "options": {"a": 1}, "training_topics": ["x"], "folds": 2}\n'
        '{"topic": "t", "docset": "A", "summary": ["a"]}',
        tacbench.load_runs,
    ),
    "study.tsv": (
        "run\tarticle\tsummary\tfluency\na\t\"A b.\nC d.\"\t['A' 'b.']\t3\nb\t\"A b.\nC d.\"\tC\t4\n",
        studied,
    ),
    "columns.json": ('{"id": [1, 2], "predictions": ["a", ["b"]],\n"references": [["a", "b"], "c"]}', load_pairs),
    "chat": ('{"doc_id": 1, "messages": [{"role": "assistant", "content": "a"}], "gold": ["a"]}\n', load_pairs),
    "ratings.csv": ("topic,run,annotator,fluency\nt0,a,x,3.5\nt0,a,y,4\n", rated),
    "manual.peer.A": ("D1001-A 1 0.286 5 0 A A 0.276 4 2\n" * 2, tacbench.load_ratings),
    "D1001-A.M.100.A.7.pan": (PAN, tacbench.load_ratings),
    "story.sgm": (AQUAINT, lambda path: read_documents(path.read_text("utf-8"), path)),
    "topics.xml": (TOPICS, read_topics),
    "baseline.json": (None, gate),
    "config.xml": (
        '<ROUGE-EVAL><EVAL ID="1"><PEER-ROOT>.</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="SPL"/>'
        '<PEERS><P ID="1">s.txt</P></PEERS><MODELS><M ID="A">s.txt</M></MODELS></EVAL></ROUGE-EVAL>',
        lambda path: list(report(parse_flags(["-a", "-n", "1", "-r", "2", str(path)]), print)),
    ),
}


def damaged(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 0, 1, 2, 5, 20])
        text = text[:start] + random.choice([*DEBRIS, "", text[start:end] * 2]) + text[end:]
    return text


@pytest.mark.parametrize("name", READERS)
def test_damage_never_crashes_a_reader(here, name):
    (sample, read), path, random = READERS[name], Path(name), Random(name)
    Path("s.txt").write_text("a b")
    if sample is None:
        tacbench.check(CORPUS, RUN, path, accept=True)
        sample = path.read_text()
    path.write_text(sample, "utf-8")
    assert read(path)
    for _ in range(ROUNDS):
        path.write_text(damaged(sample, random), "utf-8")
        with suppress(tacbench.InputError):
            read(path)
