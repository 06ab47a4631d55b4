import sys
from collections.abc import Sequence

from tacbench.cli.output import BAD_INPUT, say
from tacbench.errors import InputError
from tacbench.rouge155.flags import USAGE, parse_flags
from tacbench.rouge155.report import report


def main(arguments: Sequence[str]) -> int:
    """Prints what ROUGE-1.5.5.pl would, and returns the exit status."""
    if {"-h", "-H", "--help"} & set(arguments):
        print(USAGE, end="")
        return 0
    try:
        lines = list(report(parse_flags(arguments), say))
    except InputError as error:
        say(f"tacbench: {error}")
        return BAD_INPUT
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))
    return 0
