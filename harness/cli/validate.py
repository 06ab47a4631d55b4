from pathlib import Path
from typing import Annotated

from tacbench.cli.options import RUN, CorpusPath, Reading
from tacbench.errors import InputError, Problems


def validate(corpus_path: CorpusPath, run_paths: Annotated[list[Path] | None, RUN] = None, *, reading: Reading) -> None:
    """List every problem in a corpus and its runs."""
    from tacbench.corpus.validation import check_corpus, check_runs

    problems = Problems(collect=True)
    corpus, runs = None, []
    with problems.noted():
        corpus = reading.corpus(corpus_path, problems)
        check_corpus(corpus, problems)
    for path in run_paths or ():
        with problems.noted():
            runs += reading.runs([path], problems)
    if corpus:
        check_runs(runs, corpus, problems)
    if count := len(problems.found):
        raise InputError("\n".join([f"{count} problem{'s' * (count > 1)}:", *problems.found]))
    print(f"No problems in {len(corpus or ())} docsets and {len(runs)} runs.")
