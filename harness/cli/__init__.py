"""The command line: a file for each command."""

import gc
import sys

from tacbench.processes import OBJECTS_BETWEEN_COLLECTIONS


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    record = None
    if "check" in sys.argv[1:2] or any(":" in argument for argument in sys.argv[1:]):  # a user's code may run
        from tacbench.cli.supervisor import supervised

        record = supervised()
    from tacbench.cli.process import run_to_exit

    run_to_exit(_dispatch, record)


def _dispatch() -> None:
    # The drop-in takes the Perl's own arguments, and its start-up time counts, so it bypasses typer.
    if sys.argv[1:2] == ["rouge155"]:
        from tacbench.cli import rouge155

        sys.exit(rouge155.main(sys.argv[2:]))
    from tacbench.cli.app import start

    start(sys.argv[1:])
