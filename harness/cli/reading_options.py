"""How a command reads its corpus, runs and ratings."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tacbench.cli.output import split_name
from tacbench.cli.parameters import Aspects, Ratings
from tacbench.errors import InputError, Problems
from tacbench.files import is_folder, is_same_file
from tacbench.model import Corpus, Run

if TYPE_CHECKING:
    from tacbench.corpus.opening import Opener
    from tacbench.corpus.topic_records import TopicRecords
    from tacbench.judgements.rating import Rating
    from tacbench.judgements.study import Study
    from tacbench.metrics.scorer import Scorer
    from tacbench.results.given_scores import Judgements

_COLUMN_HELP = (
    "Which column is the topic, summary, references, documents, run, annotator, docset, category, title, narrative, "
    "aspects, word_limit, must_say or must_not_say. NAME may be a path such as response.output, or none. "
    "FILE=ROLE=NAME is for one file. Repeatable."
)
_ENCODING_HELP = "The encoding of text that is not UTF-8, such as cp1252. FILE=NAME is for one file. Repeatable."

ColumnOption = Annotated[list[str] | None, Option("--column", metavar="ROLE=NAME", help=_COLUMN_HELP)]
EncodingOption = Annotated[list[str] | None, Option("--encoding", metavar="NAME", help=_ENCODING_HELP)]


def opener_for(typed_columns: list[str] | None, typed_encodings: list[str] | None) -> "Opener":
    from tacbench.corpus.opening import Opener
    from tacbench.corpus.roles import Choices

    columns: dict[str, dict[str, list[str]]] = {}
    for typed in typed_columns or ():
        place, role, name = _split_column(typed)
        columns.setdefault(place, {}).setdefault(role.strip().lower(), []).append(name)
    encodings = {place: name for place, _, name in (typed.rpartition("=") for typed in typed_encodings or ())}
    return Opener(
        Choices.of(columns.pop("", None)),
        encodings.pop("", None),
        {Path(place): Choices.of(chosen) for place, chosen in columns.items()},
        {Path(place): name for place, name in encodings.items()},
    )


def _split_column(typed: str) -> tuple[str, str, str]:
    """Splits [FILE=]ROLE=NAME. A file's name and a column's may each hold an equals sign."""
    from tacbench.corpus.roles import role_typed_as

    for found in re.finditer(r"(?:^|[=:])([\w -]+)(?==.)", typed):
        if role_typed_as(found[1].strip().lower()):
            if (place := typed[: found.start()]) and not os.path.lexists(place):
                raise InputError(f"--column {typed}: there is no file {place}")
            return place, found[1], typed[found.end() + 1 :]
    role, _, name = typed.partition("=")
    if not name:
        raise InputError(f"--column {typed}: write ROLE=NAME, such as summary={role}")
    return "", role, name


@dataclass(frozen=True)
class Reading:
    """How to read corpora and runs."""

    word_limit: Annotated[
        int | None, Option(min=0, metavar="N", help="Override the corpus's word limit; 0 for none.")
    ] = None
    aspects: Aspects = None
    column: ColumnOption = None
    encoding: EncodingOption = None

    @cached_property
    def _opener(self) -> "Opener":
        return opener_for(self.column, self.encoding)

    def corpus(self, path: Path | None) -> Corpus:
        from tacbench.corpus.corpora import CORPUS_ROLES, adjusted, read_corpus

        source = _unless_demo(path)
        corpus = adjusted(read_corpus(source, self._opener), self.word_limit, self.aspects)
        if source and not is_folder(source):
            self._opener.refuse_unseen(CORPUS_ROLES)
        return corpus

    def corpora(self, paths: list[Path] | None) -> list[Corpus]:
        return [self.corpus(path) for path in paths or ()]

    def runs(self, path: Path, corpus: Corpus | None = None) -> list[Run]:
        return self._runs_at(path, self._opener, corpus)

    def _runs_at(self, typed: Path, opener: "Opener", corpus: Corpus | None) -> list[Run]:
        from tacbench.corpus.stored_runs import only_run, read_runs
        from tacbench.judgements.study import scores_beside

        name, path = split_name(typed)
        runs = read_runs(path, opener, corpus)
        scores = scores_beside(path, opener)
        self._scores_of_runs[path] = [each._replace(run=name) for each in scores] if name else scores
        return [replace(only_run(runs, path), name=name)] if name and runs else runs

    @cached_property
    def _scores_of_runs(self) -> dict[Path, list["Rating"]]:
        """The columns that -m names, in the tables of the runs that have been read."""
        return {}

    def run(self, path: Path) -> Run:
        from tacbench.corpus.stored_runs import RUN_ROLES, only_run

        runs = self.runs(path)
        self._opener.refuse_unseen(RUN_ROLES)
        return only_run(runs, path)

    def study(
        self,
        corpus_path: Path | None,
        run_paths: Sequence[Path] | None,
        rating_paths: Sequence[Path] | None,
        metrics: Sequence[str] = (),
    ) -> "Study":
        """All that the corpus's own file holds, and the runs and ratings of other files.

        `metrics` names columns of numbers, which are read from the tables of runs too.
        """
        return self.extended(
            self.own_study(corpus_path, rating_paths, metrics=metrics), corpus_path, run_paths, rating_paths
        )

    def own_study(
        self,
        corpus_path: Path | None,
        rating_paths: Sequence[Path] | None,
        problems: Problems | None = None,
        metrics: Sequence[str] = (),
    ) -> "Study":
        from tacbench.corpus.corpora import adjusted
        from tacbench.corpus.roles import METRIC, Choices
        from tacbench.judgements.study import read_study

        self._opener.choices |= Choices(tuple((METRIC, name) for name in metrics))
        opener = replace(self._opener, problems=problems or Problems())
        is_rated = any(_is_same_table(path, corpus_path) for path in rating_paths or ())
        study = read_study(_unless_demo(corpus_path), opener, needs_ratings=is_rated)
        return study._replace(corpus=adjusted(study.corpus, self.word_limit, self.aspects))

    def extended(
        self,
        study: "Study",
        corpus_path: Path | None,
        run_paths: Sequence[Path] | None,
        rating_paths: Sequence[Path] | None,
        problems: Problems | None = None,
    ) -> "Study":
        """Adds the runs and ratings of other files. Such a rating replaces the table's own of the same summary."""
        from tacbench.corpus.run_joining import without_own_summaries
        from tacbench.judgements.mean_ratings import without_replaced
        from tacbench.judgements.study import read_ratings

        opener = replace(self._opener, problems=problems or Problems())
        own_runs, runs, ratings = study.runs, list[Run](), []
        for typed in run_paths or ():
            with opener.problems.noted():
                runs += self._runs_at(typed, opener, study.corpus)
                if _is_same_table(split_name(typed)[1], corpus_path):
                    own_runs = ()
                    _refuse_references_as_run(opener.open(split_name(typed)[1]))
        for path in rating_paths or ():
            with opener.problems.noted():
                ratings += [] if _is_same_table(path, corpus_path) else read_ratings(path, opener)
        with opener.problems.noted():
            opener.refuse_unseen()
        runs = [*own_runs, *runs]
        ratings += [each for scores in self._scores_of_runs.values() for each in scores]
        own_ratings = without_replaced(study.ratings, ratings, study.corpus, runs)
        return study._replace(
            corpus=without_own_summaries(study.corpus, runs), runs=runs, ratings=[*own_ratings, *ratings]
        )


def _refuse_references_as_run(records: "TopicRecords") -> None:
    if both := set(records.roles["summary"]) & set(records.roles["references"]):
        raise InputError(f"{records.place}: {both.pop()!r} holds the references, so it cannot be a run as well")


def _unless_demo(path: Path | None) -> Path | None:
    """The word "demo" stands for the bundled corpus where a command needs a CORPUS."""
    return None if path == Path("demo") and not Path("demo").exists() else path


def _is_same_table(path: Path, corpus_path: Path | None) -> bool:
    return corpus_path is not None and is_same_file(path, corpus_path) and not is_folder(path)


@dataclass(frozen=True)
class Judging:
    """Scores that join the runs by topic and run id."""

    ratings: Ratings = None
    lower_is_better: Annotated[
        list[str] | None, Option(metavar="RATING", help="A rating on which less is better. Repeatable.")
    ] = None
    basic_elements: Annotated[
        Path | None, Option(metavar="FOLDER", help="NIST's BE files of peers and models, for the metric be.")
    ] = None

    def of(self, study: "Study", scorer: "Scorer") -> "Judgements":
        """A table's own column of some earlier tool's scores is "given-rouge-1", if ROUGE-1 is computed too."""
        from tacbench.judgements.rating import metric_key
        from tacbench.results.given_scores import Judgements

        ratings = study.ratings
        if ratings and study.runs and not self.ratings:
            computed = [name for name, each in scorer.for_corpus(study.corpus).metrics.items() if each.subjects is None]
            given = {name: f"given-{name}" for name in computed}
            ratings = [each._replace(metric=given.get(metric_key(each.metric), each.metric)) for each in ratings]
        return Judgements(ratings, self.lower_is_better or (), self.basic_elements)
