from pathlib import Path
from typing import Annotated

from tacbench.cli.options import RUN, CorpusPath, Ratings, Reading
from tacbench.errors import InputError, Problems


def validate(
    corpus_path: CorpusPath,
    run_paths: Annotated[list[Path] | None, RUN] = None,
    ratings: Ratings = None,
    *,
    reading: Reading,
) -> None:
    """List every problem in a corpus, its runs and their ratings."""
    from tacbench.corpus.validation import check_corpus, check_runs
    from tacbench.judgements.mean_ratings import join_ratings

    problems = Problems(collect=True)
    corpus, runs, rated = None, [], []
    with problems.noted():
        corpus = reading.corpus(corpus_path, problems)
        check_corpus(corpus, problems)
    for path in run_paths or ():
        with problems.noted():
            runs += reading.runs([path], problems)
    for path in ratings or ():
        with problems.noted():
            rated += reading.ratings([path], problems)
    if corpus:
        check_runs(runs, corpus, problems)
        join_ratings(rated, corpus, runs, problems)
    if count := len(problems.found):
        raise InputError("\n".join([f"{count} problem{'s' * (count > 1)}:", *problems.found]))
    print(f"No problems in {len(corpus or ())} docsets and {len(runs)} runs.")
