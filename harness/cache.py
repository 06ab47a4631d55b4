"""Results that were slow or costly to get, kept on disk between commands."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from tacbench.errors import InputError

_PATIENCE_SECONDS = 60  # while another process writes


def cache_key(*parts: object) -> str:
    """A fingerprint of JSON-like values, long enough that no two ever share one."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Cache:
    """JSON values by key, in an SQLite file that any number of threads and processes may share."""

    name: str

    @property
    def path(self) -> Path:
        return Path(os.environ.get("TACBENCH_CACHE") or user_cache_path("tacbench"), f"{self.name}.sqlite")

    def find(self, keys: Iterable[str]) -> dict[str, Any]:
        """The values of those keys that have one."""
        query = "SELECT key, value FROM entries WHERE key IN (SELECT value FROM json_each(?))"
        with self._transaction() as database:
            return {key: json.loads(value) for key, value in database.execute(query, [json.dumps(list(keys))])}

    def store(self, values: Mapping[str, Any]) -> None:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        with self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", rows)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT)")
                yield database
        except (OSError, sqlite3.Error) as error:
            advice = "delete it, or set TACBENCH_CACHE to a folder that can be written"
            raise InputError(f"{self.path}: the cache cannot be used ({error}); {advice}") from None
