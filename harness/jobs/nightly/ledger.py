"""Findings over time. The folders are the evidence; the store only adds each one's state.

Findings are one bug while they are open and have the same problem, solver and kind of failure. So a second
bug of one kind in one solver stays hidden until the first is fixed, but no bug is ever reported twice.
"""

import shutil
import time
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.findings import folder as findings
from harness.findings.folder import LoadedFinding
from harness.jobs.nightly.names import short_name
from harness.jobs.nightly.rows import FindingRow, State
from harness.jobs.nightly.store import Store, StoreError, folder_lock
from harness.model.errors import DuipaiError
from harness.model.failure import Failure
from harness.model.finding import Finding
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.shrinking.loop import sort_key

KEPT_CLOSED = 200
ABANDONED_SECONDS = 3600


def identity(solver: ProgramSpec) -> Hashable:
    return solver.path.resolve() if solver.path else solver.command, solver.arguments


def kind_of(target: Target, failure: Failure) -> Hashable:
    solver = next((each for each in target.solvers if each.name == failure.program), target.solvers[0])
    cause = failure.cause if failure.verdict is Verdict.RUNTIME_ERROR else ""
    return short_name(target.name), identity(solver), failure.verdict, cause, failure.doubt


@dataclass(frozen=True)
class LedgerEntry:
    folder: Path
    saved: LoadedFinding
    row: FindingRow

    @property
    def finding(self) -> Finding:
        return self.saved.finding

    @property
    def kind(self) -> Hashable:
        return kind_of(self.finding.target, self.finding.failure)


@dataclass(frozen=True)
class FindingGroup:
    entries: Sequence[LedgerEntry]  # the smallest input first

    @property
    def finding(self) -> Finding:
        return self.entries[0].finding

    @property
    def first(self) -> FindingRow:
        return min((entry.row for entry in self.entries), key=lambda row: row.since)

    @property
    def repeats(self) -> int:
        return sum(entry.row.repeats + 1 for entry in self.entries) - 1

    def standing(self, tonight: Sequence[int]) -> str:
        """One of new, still failing, fixed and retired."""
        first = self.first
        if first.state is not State.OPEN:
            return first.state.value
        return "new" if first.night is None or first.night in tonight else "still failing"


def as_groups(entries: Iterable[LedgerEntry]) -> list[FindingGroup]:
    groups: dict[Hashable, list[LedgerEntry]] = {}
    for entry in sorted(entries, key=lambda entry: sort_key(entry.finding.failure.input)):
        closing = None if entry.row.state is State.OPEN else (entry.row.state, entry.row.night)
        groups.setdefault((entry.kind, closing), []).append(entry)
    return list(map(FindingGroup, groups.values()))


class Ledger:
    def __init__(self, store: Store, reports: Path, here: Path, night: int | None = None) -> None:
        self._store, self._reports, self._here, self.night = store, reports, here, night
        self.unreadable: dict[Path, str] = {}

    def entries(self, problems: Sequence[str] | None = None) -> list[LedgerEntry]:
        with folder_lock(self._reports):  # another run may be replacing a finding's files
            return self._read_entries(problems)

    def _read_entries(self, problems: Sequence[str] | None) -> list[LedgerEntry]:
        rows, entries = self._store.findings(), []
        prefixes = ("",) if problems is None else tuple(map(findings.folder_name, problems))
        for folder in findings.folders(self._reports):
            if not folder.name.startswith(prefixes):
                continue
            try:
                saved = findings.load(folder, self._here)
            except DuipaiError as error:
                self.unreadable[folder] = str(error)
                continue
            row, stamp = rows.get(folder.name), _stamp(folder)
            # If `run` has saved a closed finding again, it has failed again.
            if row is None or (row.state is not State.OPEN and row.stamp != stamp):
                row = FindingRow(folder.name, stamp, State.OPEN, time.time(), None)
            if problems is None or saved.finding.target.name in problems:
                entries.append(LedgerEntry(folder, saved, row))
        return entries

    def open_groups(self, problems: Sequence[str]) -> list[FindingGroup]:
        return as_groups(entry for entry in self.entries(problems) if entry.row.state is State.OPEN)

    def known(self, target: Target, failure: Failure) -> LedgerEntry | None:
        """The open finding that this failure repeats."""
        kind, names = kind_of(target, failure), [target.name, short_name(target.name)]
        alike = (entry for group in self.open_groups(names) for entry in group.entries)
        return next((entry for entry in alike if entry.kind == kind), None)

    def admit(self, finding: Finding, files: Sequence[Path]) -> tuple[Finding, bool]:
        """Save a finding, or merge it into the one that it repeats. Also tells whether it is a new bug."""
        with folder_lock(self._reports):
            known = self.known(finding.target, finding.failure)
            if known is None:
                finding = self.save(finding, files)
                assert finding.folder
                name, stamp = finding.folder.name, _stamp(finding.folder)
                self._store.put_finding(FindingRow(name, stamp, State.OPEN, time.time(), self.night))
                return finding, True
            kept = known.finding
            if sort_key(finding.failure.input) < sort_key(kept.failure.input):
                target = replace(finding.target, name=kept.target.name)  # the name decides the folder
                kept = self.save(replace(finding, target=target, saved_id=kept.id), files)
            row = replace(known.row, repeats=known.row.repeats + 1)
            reopened_tonight = row.night == self.night
            self.mark(replace(known, row=row), State.OPEN, row.note if reopened_tonight else "")
            return kept, False

    def save(self, finding: Finding, files: Sequence[Path]) -> Finding:
        try:
            with folder_lock(self._reports):
                return findings.save(finding, files, self._reports, self._here)
        except DuipaiError as error:
            raise StoreError(str(error)) from None

    def mark(self, entry: LedgerEntry, state: State, note: str = "") -> None:
        row = replace(entry.row, stamp=_stamp(entry.folder), note=note)
        if state is not row.state or row.night is None:
            row = replace(row, state=state, since=time.time(), night=self.night)
        self._store.put_finding(row)

    def tidy(self) -> None:
        """Drop the oldest closed findings, the rows of deleted ones, and killed runs' drafts."""
        with folder_lock(self._reports):
            closed = [entry for entry in self.entries() if entry.row.state is not State.OPEN]
            for entry in sorted(closed, key=lambda entry: -entry.row.since)[KEPT_CLOSED:]:
                shutil.rmtree(entry.folder, ignore_errors=True)
            present = {folder.name for folder in findings.folders(self._reports)}
            self._store.forget_findings(self._store.findings().keys() - present)
            for draft in self._reports.glob("*/.draft-*"):
                if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                    shutil.rmtree(draft, ignore_errors=True)


def _stamp(folder: Path) -> str:
    return findings.digest(folder / findings.RECORD) or ""
