"""Arguments and options that several commands share."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tacbench.cli.output import split_name
from tacbench.errors import InputError, Problems
from tacbench.model import Corpus, Run
from tacbench.reports.formats import Format

if TYPE_CHECKING:
    from tacbench.judgements.rating import Rating
    from tacbench.results.judging import Judgements

_CORPUS_HELP = "A folder in NIST's layout, or a JSONL or CSV file."
_SYSTEM_HELP = (
    "lead, mead, lexrank, random, hmm, graph, graph-title, coverage, oracle, module:function, "
    "file.py:function or 'cmd:PROGRAM ARGUMENTS'. Options follow commas: hmm,states=40."
)

CorpusPath = Annotated[Path, Argument(metavar="CORPUS", help=_CORPUS_HELP)]
CorpusOrDemo = Annotated[Path | None, Argument(metavar="[CORPUS]", help=f"{_CORPUS_HELP} Default: the demo.")]
SYSTEM = Option("--system", "-s", metavar="SYSTEM", help=_SYSTEM_HELP)
RUN = Option("--run", metavar="PATH", help="A run file, or a folder of summaries or runs. NAME=PATH renames it.")
FormatOption = Annotated[Format, Option("--format", case_sensitive=False, help="How to print the tables.")]
Train = Annotated[list[Path] | None, Option(metavar="CORPUS", help="A corpus to learn from. Repeatable.")]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=NAME",
        help="Which column is the topic, summary, references, documents, run or annotator.",
    ),
]
WordLimit = Annotated[int | None, Option(min=0, metavar="N", help="Override the corpus's word limit; 0 for none.")]
Ratings = Annotated[
    list[Path] | None,
    Option(metavar="PATH", help="A manual table from NIST, a CSV of ratings, or .pan files. Repeatable."),
]
PerTopic = Annotated[Path | None, Option(metavar="FILE", help="Also write every topic's scores, as .csv or .json.")]
Aspects = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of each category's aspects.")]

_ROLES = ("topic", "summary", "references", "documents", "run", "annotator")


def parse_columns(typed: list[str] | None) -> dict[str, str]:
    columns = {}
    for pair in typed or ():
        role, _, name = pair.partition("=")
        role = {"id": "topic", "reference": "references", "document": "documents"}.get(role, role)
        if role not in _ROLES or not name:
            raise InputError(f"--column {pair}: write ROLE=NAME, where ROLE is one of {', '.join(_ROLES)}")
        columns[role] = name
    return columns


@dataclass(frozen=True)
class Reading:
    """How to read corpora and runs."""

    word_limit: WordLimit = None
    aspects: Aspects = None
    column: Columns = None

    def corpus(self, path: Path | None, problems: Problems | None = None) -> Corpus:
        from tacbench.corpus.loading import load_corpus

        # The word "demo" stands for the bundled corpus where a command needs a CORPUS.
        source = None if path == Path("demo") and not Path("demo").exists() else path
        columns = parse_columns(self.column)
        return load_corpus(source, word_limit=self.word_limit, aspects=self.aspects, columns=columns, problems=problems)

    def corpora(self, paths: list[Path] | None) -> list[Corpus]:
        return [self.corpus(path) for path in paths or ()]

    def runs(self, paths: list[Path] | None, problems: Problems | None = None) -> list[Run]:
        return [run for path in paths or () for run in self._runs_at(path, problems)]

    def run(self, path: Path) -> Run:
        from tacbench.corpus.runs import only_run

        return only_run(self.runs([path]), path)

    def _runs_at(self, typed: Path, problems: Problems | None) -> list[Run]:
        from tacbench.corpus.runs import load_runs, only_run

        name, path = split_name(typed)
        runs = load_runs(path, columns=parse_columns(self.column), problems=problems)
        return [replace(only_run(runs, path), name=name)] if name and runs else runs

    def ratings(self, paths: list[Path] | None, problems: Problems | None = None) -> list["Rating"]:
        from tacbench.judgements.loading import load_ratings

        columns = parse_columns(self.column)
        return [rating for path in paths or () for rating in load_ratings(path, columns=columns, problems=problems)]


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

    def read(self, reading: Reading) -> "Judgements":
        from tacbench.results.judging import Judgements

        return Judgements(reading.ratings(self.ratings), self.lower_is_better or (), self.basic_elements)
