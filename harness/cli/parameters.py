"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.clashes import Output
from tacbench.reports.formats import Format

_CORPUS_HELP = "A table (JSONL, CSV, Parquet, Excel), text with a reference a line, or a folder in NIST's layout."
_SYSTEM_HELP = (
    "lead, mead, lexrank, random, hmm, graph, graph-title, coverage, oracle, chat,model=NAME, module:function, "
    "file.py:function or 'cmd:PROGRAM ARGUMENTS'. Options follow commas: hmm,states=40."
)
_RUN_HELP = "A table of summaries, text with one a line, or a folder of summaries or runs. NAME=PATH renames it."

CorpusPath = Annotated[Path, Argument(metavar="CORPUS", help=_CORPUS_HELP)]
CorpusOrDemo = Annotated[Path | None, Argument(metavar="[CORPUS]", help=f"{_CORPUS_HELP} Default: the demo.")]
SYSTEM = Option("--system", "-s", metavar="SYSTEM", help=_SYSTEM_HELP)
RUN = Option("--run", metavar="PATH", help=_RUN_HELP)
FormatOption = Annotated[Format, Option("--format", case_sensitive=False, help="How to print the tables.")]
Train = Annotated[list[Path] | None, Option(metavar="CORPUS", help="A corpus to learn from. Repeatable.")]
Ratings = Annotated[
    list[Path] | None,
    Option(metavar="PATH", help="A table of ratings, a manual table from NIST, or .pan files. Repeatable."),
]
PerTopic = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also write every topic's scores, as .csv or .json."),
    Output(".csv", ".json"),
]
Aspects = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of each category's aspects.")]
