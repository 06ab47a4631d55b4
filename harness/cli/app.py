"""The list of commands, and what is true of them all: exit codes, and a clean standard output."""

import io
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from tacbench import __version__
from tacbench.cli.groups import with_option_groups
from tacbench.cli.output import BAD_INPUT, SYSTEM_FAILED, say
from tacbench.errors import InputError, SystemFailedError

_COMMANDS = [
    "leaderboard",
    "run",
    "score",
    "compare",
    "check",
    "summarize",
    "train",
    "pyramid",
    "correlate",
    "validate",
    "convert",
]

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tacbench {__version__}")
        raise typer.Exit


@app.callback()
def _tacbench(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Run, score and compare multi-document summarizers.

    Exit status: 0 fine, 1 a regression, 2 bad input or usage, 3 a system failed.
    """


for _name in _COMMANDS:
    app.command(_name)(with_option_groups(getattr(import_module(f"tacbench.cli.{_name}"), _name)))


@app.command("rouge155")
def _rouge155() -> None:
    """A drop-in for ROUGE-1.5.5.pl, with its own flags."""


def start() -> None:
    _reserve_stdout()
    _show_log()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="tacbench")
    except (InputError, SystemFailedError) as error:
        say(f"tacbench: {error}")
        sys.exit(BAD_INPUT if isinstance(error, InputError) else SYSTEM_FAILED)
    finally:
        sys.stdout = sys.stderr


def _reserve_stdout() -> None:
    """Keeps standard output for results. What a library or child process writes to it goes to stderr."""
    results = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = io.TextIOWrapper(os.fdopen(results, "wb"), "utf-8", "replace", line_buffering=True)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _show_log() -> None:
    log = logging.getLogger("tacbench")
    log.addHandler(_Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
