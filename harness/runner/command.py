"""A summarizer in any language: a command that reads a docset as JSON and prints a summary."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from typing import Any

from tacbench.corpus.export import document_fields
from tacbench.errors import InputError, SystemFailedError
from tacbench.files import decode
from tacbench.limits import MAX_TEXT_CHARACTERS
from tacbench.masking import masked
from tacbench.model import Docset
from tacbench.outputs import json_line
from tacbench.user_code.specs import split_command


@dataclass(frozen=True)
class Command:
    """Runs without a shell, and the docset goes to its standard input, so no text can become a command."""

    arguments: tuple[str, ...]

    def __call__(self, docset: Docset, word_limit: int) -> str:
        request = _fields(docset) | {"word_limit": word_limit, "earlier": list(map(_fields, docset.earlier))}
        # Files, unlike pipes, cannot be held up by a process that the command leaves running.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
            given.write(json_line(request))
            given.seek(0)
            status = subprocess.run(self.arguments, stdin=given, stdout=output).returncode
            if status:
                raise SystemFailedError(f"the command exited with status {status}")
            output.seek(0)
            return decode(output.read(4 * MAX_TEXT_CHARACTERS + 1), "the command's output")


def parse_command(spec: str) -> Command:
    try:
        arguments = split_command(spec)
    except ValueError as error:
        raise InputError(f"{masked(spec)}: {error}") from None
    if not arguments or not shutil.which(arguments[0]):
        raise InputError(f"{masked(spec)}: no such program, or it is not executable")
    return Command(tuple(arguments))


def _fields(docset: Docset) -> dict[str, Any]:
    return {
        **docset.key._asdict(),
        "title": docset.title,
        "narrative": docset.narrative,
        "category": docset.category,
        "aspects": docset.aspects,
        "documents": [document_fields(each) | {"sentences": each.sentences} for each in docset.documents],
    }
