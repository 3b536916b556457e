"""The nights' memory: one SQLite file beside the findings. docs/nightly.md describes it."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, astuple
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

from filelock import BaseFileLock, FileLock

from harness.jobs.nightly.rows import (
    Coverage,
    FindingRow,
    NightRow,
    ProblemRow,
    ResultRow,
    State,
    Timings,
    Totals,
)
from harness.model.errors import DuipaiError

VERSION = 2
FILE = "nightly.sqlite"
KEPT_NIGHTS = 400
DETAILED_NIGHTS = 7  # older results keep only their totals, unless they are their problem's latest
BUSY_SECONDS = 60
MAGIC, VERSION_BYTES = b"SQLite format 3\0", slice(60, 64)

FIRST_SCHEMA = """
CREATE TABLE IF NOT EXISTS nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, updated REAL NOT NULL,
    seed TEXT NOT NULL, ending TEXT NOT NULL, error TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS results (
    problem TEXT NOT NULL, night INTEGER NOT NULL, cases INTEGER NOT NULL, different INTEGER NOT NULL,
    seconds REAL NOT NULL, failing INTEGER NOT NULL, error TEXT NOT NULL, coverage TEXT,
    PRIMARY KEY (problem, night)
);
CREATE TABLE IF NOT EXISTS problems (
    name TEXT PRIMARY KEY, sources TEXT NOT NULL, searched REAL NOT NULL, measured REAL NOT NULL, timings TEXT
);
CREATE TABLE IF NOT EXISTS findings (
    folder TEXT PRIMARY KEY, stamp TEXT NOT NULL, state TEXT NOT NULL, since REAL NOT NULL,
    night INTEGER, repeats INTEGER NOT NULL, note TEXT NOT NULL
);
"""
# The one at index n takes a store from version n to the next. Keys that JSON values gain have defaults.
UPGRADES = (FIRST_SCHEMA, "ALTER TABLE results ADD COLUMN leads INTEGER NOT NULL DEFAULT 0;")
TABLES = {"nights", "results", "problems", "findings"}
PRUNING = (
    f"DELETE FROM nights WHERE id <= :night - {KEPT_NIGHTS}",
    f"DELETE FROM results WHERE night <= :night - {KEPT_NIGHTS}",
    "DELETE FROM problems WHERE name NOT IN (SELECT problem FROM results)",
    f"""UPDATE results SET coverage = NULL, error = substr(error, 1, 80)
        WHERE coverage IS NOT NULL AND night <= :night - {DETAILED_NIGHTS}
        AND night < (SELECT max(night) FROM results AS later WHERE later.problem = results.problem)""",
)


class StoreError(DuipaiError):
    """The reports folder cannot be used, so no problem can go on."""


class NewerStore(StoreError):
    """Nothing in its folder may be written to."""


def folder_lock(reports: Path) -> BaseFileLock:
    """Held by one run at a time while it upgrades the store, reads or merges findings, or writes reports."""
    return _lock(reports.absolute() / ".lock")


# One object for each file, so that it can be taken again. filelock's `is_singleton` is broken before 3.15.
_lock = cache(FileLock)


class Store:
    def __init__(self, reports: Path, mode: Literal["write", "read", "blank"] = "write") -> None:
        """To "read", a missing store is an empty one. A "blank" one is empty whatever the folder has."""
        self.path = reports / FILE
        exists, create = mode != "blank" and self.path.exists(), mode == "write"
        if exists:
            self._check_header()
        elif create:
            reports.mkdir(parents=True, exist_ok=True)
        with self._naming_faults():
            self._db = sqlite3.connect(self.path if exists or create else ":memory:", timeout=BUSY_SECONDS)
            try:
                with folder_lock(reports) if exists or create else nullcontext():
                    self._upgrade()
                self._check_contents()
            except BaseException:
                self._db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def _check_header(self) -> None:
        """Read by hand, since SQLite may write to a file that it only opens, to finish a journal."""
        with self.path.open("rb") as file:
            header = file.read(100)
        if header.startswith(MAGIC):
            self._check_version(int.from_bytes(header[VERSION_BYTES]))

    def _upgrade(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        self._check_version(version)
        if steps := "".join(UPGRADES[version:]):
            self._db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION}; COMMIT;")
        self._db.execute("PRAGMA journal_mode = WAL")  # in which no reader holds up a writer

    def _check_version(self, version: int) -> None:
        if version > VERSION:
            raise NewerStore(
                f"{self.path} is from a newer duipai (schema version {version}, not {VERSION}); "
                "upgrade, or pass another --reports folder"
            )

    def _check_contents(self) -> None:
        """Damage must show now, not in the morning when the report is due."""
        tables = {name for (name,) in self._db.execute("SELECT name FROM sqlite_master")}
        if missing := TABLES - tables:
            raise sqlite3.DatabaseError(f"it has no table {min(missing)}")
        if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's check")
        try:
            for read in (self.nights, self.results, self.problems, self.findings):
                read()
        except (ValueError, KeyError, TypeError, AttributeError):
            raise sqlite3.DatabaseError("a row cannot be read") from None

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            is_full = error.sqlite_errorcode == sqlite3.SQLITE_IOERR_SHMSIZE  # no room for the log's index
            raise StoreError(f"cannot use {self.path}: {'the disk is full' if is_full else error}") from None
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"{self.path} is damaged ({error}); move it away to start a new history"
            ) from None

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._naming_faults():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._naming_faults(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _replace(self, table: str, row: tuple[object, ...]) -> None:
        values = [_storable(value) if isinstance(value, str) else value for value in row]
        self._db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", values)

    # Writing.

    def begin_night(self, seed: int, problems: Iterable[str]) -> int:
        """Every problem starts as unchecked, which is what a killed night must leave behind."""
        now = time.time()
        with self._transaction() as db:
            night = db.execute("INSERT INTO nights VALUES (NULL, ?, ?, ?, '', '')", (now, now, str(seed)))
            assert night.lastrowid
            for problem in problems:
                self._replace("results", _result_values(ResultRow(night.lastrowid, problem)))
            for statement in PRUNING:
                db.execute(statement, {"night": night.lastrowid})
        return night.lastrowid

    def end_night(self, night: int, ending: str, error: str) -> None:
        with self._transaction() as db:
            db.execute(
                "UPDATE nights SET updated = ?, ending = ?, error = ? WHERE id = ?",
                (time.time(), ending, _storable(error), night),
            )

    def put_result(self, result: ResultRow, problem: ProblemRow) -> None:
        timings = problem.timings and json.dumps(asdict(problem.timings))
        sources = json.dumps(problem.sources)
        with self._transaction() as db:
            self._replace("results", _result_values(result))
            self._replace("problems", (problem.name, sources, problem.searched, problem.measured, timings))
            db.execute("UPDATE nights SET updated = ? WHERE id = ?", (time.time(), result.night))

    def put_finding(self, row: FindingRow) -> None:
        with self._transaction():
            self._replace("findings", astuple(row))

    def forget_findings(self, folders: Iterable[str]) -> None:
        with self._transaction() as db:
            db.executemany("DELETE FROM findings WHERE folder = ?", ((folder,) for folder in folders))

    # Reading.

    def nights(self) -> list[NightRow]:
        """The oldest first."""
        rows = self._read("SELECT * FROM nights ORDER BY id")
        return [
            NightRow(night, start, update, int(seed), *rest) for night, start, update, seed, *rest in rows
        ]

    def results(self) -> list[ResultRow]:
        """Those that still have their details, the oldest first. Each problem's latest does."""
        rows = self._read("SELECT * FROM results WHERE coverage IS NOT NULL ORDER BY night")
        return [
            ResultRow(night, problem, cases, distinct, seconds, failing, error, _coverage(coverage), leads)
            for problem, night, cases, distinct, seconds, failing, error, coverage, leads in rows
        ]

    def totals(self) -> dict[str, dict[int, Totals]]:
        """By problem, then by night."""
        totals: dict[str, dict[int, Totals]] = {}
        query = "SELECT problem, night, cases, different, failing, leads, error != '' FROM results"
        for problem, night, *counts in self._read(query):
            totals.setdefault(problem, {})[night] = Totals(*counts)
        return totals

    def problems(self) -> dict[str, ProblemRow]:
        # Unpacking the sources raises if a damaged row holds no mapping.
        return {
            name: ProblemRow(name, {**json.loads(sources)}, searched, measured, _timings(timings))
            for name, sources, searched, measured, timings in self._read("SELECT * FROM problems")
        }

    def findings(self) -> dict[str, FindingRow]:
        rows = self._read("SELECT * FROM findings")
        return {
            folder: FindingRow(folder, stamp, State(state), *rest) for folder, stamp, state, *rest in rows
        }


def _storable(text: str) -> str:
    """A file's name need not be valid Unicode, but SQLite's text must be."""
    return text.encode(errors="backslashreplace").decode()


def _result_values(row: ResultRow) -> tuple[object, ...]:
    coverage = json.dumps(asdict(row.coverage))
    counts = row.cases, row.distinct, row.seconds, row.failing
    return row.problem, row.night, *counts, row.error, coverage, row.leads


def _coverage(text: str) -> Coverage:
    return Coverage.from_json(json.loads(text))


def _timings(text: str | None) -> Timings | None:
    return Timings(**json.loads(text)) if text else None
