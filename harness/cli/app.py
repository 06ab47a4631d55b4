"""The list of commands, and what is checked before any of them starts."""

import logging
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from tacbench import __version__
from tacbench.cli.clashes import refuse_clashes, remove_stale_junit
from tacbench.cli.help_sections import COMMANDS, SectionedCommand, SectionedGroup
from tacbench.cli.option_groups import with_option_groups
from tacbench.cli.output import say
from tacbench.cli.process import reporting_errors
from tacbench.errors import InputError

_COMMANDS = [name for names in COMMANDS.values() for name in names if name != "rouge155"]  # which parses its own flags


def start(arguments: Sequence[str]) -> None:
    """Runs the command that the arguments name. Only that one is imported."""
    _show_log()
    remove_stale_junit(arguments)
    app = typer.Typer(
        cls=SectionedGroup,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_tacbench)
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        command = getattr(import_module(f"tacbench.cli.{name}"), name)
        app.command(name, cls=SectionedCommand)(_guarded(with_option_groups(command)))
    app.command("rouge155")(_rouge155)
    app(arguments, prog_name="tacbench")


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**arguments: Any) -> None:
        with reporting_errors(typer.Exit):
            _refuse_undecoded(arguments)
            refuse_clashes(command.__annotations__, arguments)
            command(**arguments)

    return guarded


def _refuse_undecoded(arguments: dict[str, Any]) -> None:
    """A path may hold any bytes, but other arguments end up in files and tables."""
    for value in arguments.values():
        for text in value if isinstance(value, list | tuple) else [value]:
            if isinstance(text, str) and text != text.encode(errors="replace").decode():
                raise InputError(f"the argument {text} is not UTF-8")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tacbench {__version__}")
        raise typer.Exit


def _tacbench(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Score, compare and regression-test summaries. To see an example, run `tacbench leaderboard`.

    Exit status: 0 fine, 1 a regression, 2 bad input or usage, 3 a system or judge failed, 4 a fault in tacbench.
    """


def _rouge155() -> None:
    """A drop-in for ROUGE-1.5.5.pl, with its own flags."""


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _show_log() -> None:
    log = logging.getLogger("tacbench")
    log.addHandler(_Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
