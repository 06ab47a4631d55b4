"""Trained models on disk: a zip of NumPy arrays with a JSON header. Nothing in it is executed."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tacbench.errors import InputError
from tacbench.files import read_bytes
from tacbench.limits import MAX_FILE_BYTES, refuse_over
from tacbench.model import Docset
from tacbench.outputs import replacing

Arrays = Mapping[str, NDArray[Any]]


def save_model(path: Path, system: str, version: int, header: Mapping[str, Any], arrays: Arrays) -> None:
    described = json.dumps({"system": system, "format_version": version, **header}).encode()
    with replacing(path) as stream:
        np.savez_compressed(stream, header=np.frombuffer(described, np.uint8), **arrays)  # type: ignore[arg-type]


@contextmanager
def open_model(path: Path, system: str, version: int) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Opens a model's header and arrays. Whatever the block finds missing or misshapen is reported as damage."""
    stream = io.BytesIO(read_bytes(path))
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(stream).infolist())
        refuse_over(MAX_FILE_BYTES, size, "bytes in a model", path)
        stream.seek(0)
        arrays = dict(np.load(stream, allow_pickle=False))
        header = json.loads(arrays.pop("header").tobytes())
        if header["system"] != system:
            raise InputError(f"{path}: a model of {header['system']}, not of {system}")
        if header["format_version"] != version:
            raise InputError(f"{path}: format version {header['format_version']} needs a newer tacbench")
        yield header, arrays
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: not a model from `tacbench train`, or a damaged one") from None


def refuse_if_learned(docset: Docset, marks: frozenset[str]) -> None:
    """Refuses a docset that is among a stored model's training docsets, whose `marks` these are."""
    if marks and not marks.isdisjoint(docset.marks):
        raise InputError(f"this model learned from the references of {docset.key}; use --train, which holds it out")
