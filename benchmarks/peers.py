"""Whole jobs beside the tools that they replace: ROUGE-1.5.5.pl (in ROUGE_HOME), and sumy's LexRank."""

import os
import re
import sys
import tempfile
from pathlib import Path

from common import TACBENCH, best_seconds, corpus, data_folder, print_table, process
from sumy_lexrank import summarize as sumy_summarize

import tacbench
from tacbench.baselines import lexrank
from tacbench.corpus.export import write_corpus


def row(job, theirs, ours):
    return job, f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}x"


def perl_row(scratch):
    home, folder = os.environ["ROUGE_HOME"], data_folder() / "duc2007/ROUGE"
    config = (folder / "rougejk.in").read_text()
    for tag, name in ("PEER-ROOT", "peers"), ("MODEL-ROOT", "models"):
        config = re.sub(f"(?<=<{tag}>)[^<]*", str((folder / name).resolve()), config)
    (scratch / "config.xml").write_text(config)
    flags = [*"-n 4 -w 1.2 -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d".split(), scratch / "config.xml"]
    perl = process("perl", f"-I{home}", f"{home}/ROUGE-1.5.5.pl", "-e", f"{home}/data", *flags)
    return row(
        "`rouge155` against the Perl, DUC 2007, whole process",
        perl.seconds,
        process(*TACBENCH, "rouge155", *flags).seconds,
    )


def sumy_rows(scratch):
    tac = corpus("tac2010")
    docsets = list(tac.docsets())
    write_corpus(tac, scratch / "tac.jsonl")
    theirs = process(sys.executable, Path(__file__).with_name("sumy_lexrank.py"), scratch / "tac.jsonl")
    ours = process(*TACBENCH, "run", data_folder() / "tac2010", "-s", "graph", "-o", scratch / "run.jsonl")
    yield row("`run -s graph` against sumy, TAC 2010, whole process", theirs.seconds, ours.seconds)
    run = tacbench.run(lambda docset, _: sumy_summarize([each.text for each in docset.sentences]), tac, name="sumy")
    yield row(
        "`lexrank` against sumy, in process",
        run.seconds,
        best_seconds(lambda: [lexrank.summarize(each, 100) for each in docsets]),
    )
    scores = tacbench.evaluate(tac, [run, tacbench.run("lexrank", tac)]).scores
    print(100 * scores.pivot_table("recall", "run", ["docset", "metric"]).round(4), file=sys.stderr)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(["job", "peer, s", "ours, s", "ratio"], [*sumy_rows(Path(folder)), perl_row(Path(folder))])
