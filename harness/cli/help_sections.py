"""Lays out `--help` in sections, so that what most people need comes first, and TAC's apart."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup

COMMANDS = {
    "Commands": ["score", "leaderboard", "compare", "check", "run", "correlate", "validate"],
    "Commands for TAC and news": ["summarize", "train", "convert", "pyramid", "rouge155"],
}
OPTIONS = {
    "Options for running a system": ["--train", "--timeout", "--retries", "--resume", "--save-runs"],
    "Options for ROUGE": ["--profile", "--stem", "--remove-stop-words", "--best-reference", "--byte-limit"],
    "Options for a paper's tables": ["--rows", "--caption", "--label"],
    "Options for TAC": ["--aspects", "--humans", "--jackknife", "--layout", "--focus", "--basic-elements"],
}
"""Any option that is not here is an everyday one."""


class SectionedCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        titles = {flag: title for title, flags in OPTIONS.items() for flag in flags}
        rows = defaultdict(list)
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                is_argument = parameter.param_type_name == "argument"
                rows["Arguments" if is_argument else titles.get(parameter.opts[0], "Options")].append(row)
        for title in filter(rows.get, ["Arguments", "Options", *OPTIONS]):
            with formatter.section(title):
                formatter.write_dl(rows[title])


class SectionedGroup(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        first_lines = {name: (command.help or "").partition("\n")[0] for name, command in self.commands.items()}
        for title, names in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name, first_lines[name]) for name in names])
