"""Keeps the fingerprints of idle problems on disk, so that memory does not grow with the night."""

import marshal
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from harness.jobs.nightly.store import StoreError
from harness.search.distinct import Distinct


class FingerprintFile:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", isolation_level=None)  # a file with no name, so no kill can leave it
        self._db.execute("CREATE TABLE shelf (name BLOB PRIMARY KEY, buckets BLOB)")

    def put(self, name: str, seen: Distinct) -> None:
        with _naming_faults():
            self._db.execute("REPLACE INTO shelf VALUES (?, ?)", (ascii(name), marshal.dumps(seen.unload())))

    def take(self, name: str, seen: Distinct) -> None:
        with _naming_faults():
            for (buckets,) in self._db.execute("SELECT buckets FROM shelf WHERE name = ?", (ascii(name),)):
                seen.reload(marshal.loads(buckets))

    def close(self) -> None:
        self._db.close()


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"cannot write to the temporary folder: {error}") from None
