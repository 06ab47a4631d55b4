from pathlib import Path
from typing import Annotated

from tacbench.cli.parameters import RUN, CorpusPath, Ratings
from tacbench.cli.reading_options import Reading
from tacbench.errors import InputError, Problems


def validate(
    corpus_path: CorpusPath,
    run_paths: Annotated[list[Path] | None, RUN] = None,
    ratings: Ratings = None,
    *,
    reading: Reading,
) -> None:
    """List every problem in a corpus, its runs and their ratings."""
    from tacbench.corpus.validation import check_corpus, check_runs, gaps
    from tacbench.judgements.mean_ratings import join_ratings
    from tacbench.judgements.study import Study
    from tacbench.model import Corpus

    problems = Problems(collect=True)
    study = Study(Corpus("", {}))
    with problems.noted():
        study = reading.own_study(corpus_path, ratings, problems)
        check_corpus(study.corpus, problems)
    corpus, runs, rated = reading.extended(study, corpus_path, run_paths, ratings, problems)
    if corpus:
        check_runs(runs, corpus, problems)
        join_ratings(rated, corpus, runs, problems)
    if count := len(problems.found):
        raise InputError("\n".join([f"{count} problem{'s' * (count > 1)}:", *problems.found]))
    print(f"No problems in {len(corpus)} docsets and {len(runs)} runs.", *gaps(corpus), sep="\n")
