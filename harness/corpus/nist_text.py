"""The encoding of files in NIST's formats."""

from pathlib import Path

from tacbench.files import UndecodableError, decode, read_bytes


def read_nist_text(path: Path) -> str:
    """NIST's files are Windows-1252 wherever they are not valid UTF-8."""
    data = read_bytes(path)
    try:
        return decode(data, path)
    except UndecodableError:
        if b"\0" in data:
            raise
        return decode(data, str(path), "cp1252")
