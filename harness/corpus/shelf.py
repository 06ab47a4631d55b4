"""Where a table's documents wait, so that memory does not grow with them."""

import datetime
import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tacbench.corpus.documents import checked_docset, plain_document
from tacbench.files import naming_errors
from tacbench.model import Document

_BYTES_IN_MEMORY = 8 << 20


class Unsplit(NamedTuple):
    """A document as it was given."""

    id: str
    text: str
    headline: str = ""
    date: datetime.date | None = None


class Shelf:
    """A private temporary file of docsets. Each is split into sentences only when it is read."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=_BYTES_IN_MEMORY)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def put(self, documents: list[Unsplit], place: str) -> Callable[[], tuple[Document, ...]]:
        """Stores a docset, and gives the function that reads it."""
        with naming_errors("the temporary file for documents"):
            offset = self._file.seek(0, 2)
            pickle.dump((list(map(tuple, documents)), place), self._file)
        return partial(self._read, offset)

    def _read(self, offset: int) -> tuple[Document, ...]:
        with self._lock:
            self._file.seek(offset)
            documents, place = pickle.load(self._file)
        return checked_docset([plain_document(*document) for document in documents], place)
