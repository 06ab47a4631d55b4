"""The sizes past which input is refused. Each is far above real use; docs/formats.md lists them."""

from tacbench.errors import InputError

MAX_FILE_BYTES = 1 << 30  # a pipe, or a file that is read whole, after unzipping
MAX_NESTING = 100  # of JSON lists and objects
MAX_LINE_BYTES = 64 << 20  # one JSONL record
MAX_COLUMNS = 10_000  # of a table
MAX_TEXT_CHARACTERS = 1_000_000  # one document, summary or reference
MAX_SUBSEQUENCE_TOKENS = 25_000  # for the metrics whose cost is the product of two lengths
MAX_DOCSET_DOCUMENTS = 1_000
MAX_DOCSET_SENTENCES = 10_000


def refuse_over(limit: int, size: int, unit: str, place: object) -> None:
    if size > limit:
        raise InputError(f"{place}: over the limit of {limit:,} {unit}")
