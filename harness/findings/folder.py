"""Findings on disk: a folder of plain files for each. docs/findings.md describes the format."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.failure import Doubt, Failure, Origin, Role
from harness.model.finding import Finding, Validity
from harness.model.run import Run
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.targets.workspace import CATALOGUE

VERSION = 2
RECORD = "finding.json"
BUILT_IN = "catalogue:"
LARGEST_COPY = 4 << 20
LARGEST_OUTPUT = 16 << 20
DETAILS = ("shrink_seconds", "shrink_stopped", "explanation", "command")
ORIGIN = ("family", "seed", "answer_given", "is_large")
ROOT_OF_ANY_SYSTEM = re.compile(r"^(?:([A-Za-z]):)?/+")
FAILURES, LEADS = "failures", "leads"


def portable(path: Path, root: Path) -> str:
    """A name for a file that holds in another checkout, where it can."""
    if path.is_relative_to(root) and not (path.is_relative_to(CATALOGUE) and CATALOGUE.name == "catalogue"):
        return path.relative_to(root).as_posix()
    return (
        BUILT_IN + path.relative_to(CATALOGUE).as_posix()
        if path.is_relative_to(CATALOGUE)
        else path.as_posix()
    )


def under(root: Path, name: str) -> Path:
    """The file that a portable name stands for."""
    return CATALOGUE / name.removeprefix(BUILT_IN) if name.startswith(BUILT_IN) else root / name


def digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _copy_path(folder: Path, name: str) -> Path:
    """Where a source's copy is kept. Its name never leads out of the folder."""
    name = ROOT_OF_ANY_SYSTEM.sub(r"_root/\1/", name.replace(BUILT_IN, "_catalogue/"))
    parts = ["_up" if part == ".." else "_root" if Path(part).anchor else part for part in Path(name).parts]
    return folder.joinpath("sources", *parts)


def _way_to(root: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(root, folder.absolute())).as_posix()
    except ValueError:  # they are on different drives
        return root.as_posix()


def folder_name(problem: str) -> str:
    return re.sub(r"[^\w.-]+", "_", problem)[:60]


def save(finding: Finding, files: Iterable[Path], reports: Path, root: Path) -> Finding:
    """Write the folder whole or not at all. `files` are the sources; `root` is the project's folder."""
    failure = finding.failure
    folder = (
        reports
        / (LEADS if finding.is_lead else FAILURES)
        / f"{folder_name(finding.target.name)}-{finding.id}"
    )
    folder = finding.folder or folder  # a lead that is saved again as a finding keeps its place
    sources = {portable(path, root): path for path in files}
    record = {
        "version": VERSION,
        "id": finding.id,
        "problem": finding.target.name,
        "solver": failure.program,
        "verdict": failure.verdict,
        "cause": failure.cause,
        "comment": failure.comment,
        "status": failure.run.status,
        "validity": finding.validity,
        "doubt": failure.doubt,
        "remarks": finding.remarks,
        **{key: getattr(failure.origin, key) for key in ORIGIN},
        **{key: getattr(finding, key) for key in DETAILS},
        "found": datetime.now(UTC).isoformat(timespec="seconds"),
        "root": _way_to(root, folder),
        "target": finding.target.to_json(lambda path: portable(path, root)),
        "sources": {name: digest(path) for name, path in sources.items()},
    }
    texts = {
        "input.txt": failure.input,
        "original.txt": finding.original,
        "expected.txt": failure.expected,
        "output.txt": failure.run.output[:LARGEST_OUTPUT],
        "stderr.txt": failure.run.stderr or None,
        "dialogue.txt": failure.dialogue or None,
        RECORD: json.dumps(record, indent=2).encode() + b"\n",
    }
    if (folder / "original.txt").is_file():
        earlier = (folder / "original.txt").read_bytes()
        if finding.original == failure.input:  # this was its saved input, failing again
            texts["original.txt"] = earlier
        elif earlier not in (finding.original, failure.input):
            texts[f"earlier-{hashlib.sha256(earlier).hexdigest()[:8]}.txt"] = earlier
    draft = None
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder.parent))
        draft.chmod(folder.parent.stat().st_mode & 0o777)
        for name, path in sources.items():
            if path.is_file() and path.stat().st_size <= LARGEST_COPY:
                _copy_path(draft, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, _copy_path(draft, name))
        for name, text in texts.items():
            if text is not None:
                with open(draft / name, "wb") as file:
                    file.write(text)
                    os.fsync(file.fileno())
        _publish(draft, folder)
    except OSError as error:
        raise DuipaiError(f"cannot save the finding in {folder.parent}: {error.strerror}") from None
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)
    return replace(finding, folder=folder)


def _publish(draft: Path, folder: Path) -> None:
    try:
        draft.rename(folder)
    except OSError:
        if not (folder / RECORD).is_file():
            raise
        _read_record(folder)  # a newer version's folder is left alone
        # Replacing file by file, the record last, leaves a readable finding at every moment.
        # In order of name, an earlier original is kept before it is replaced.
        for path in sorted(filter(Path.is_file, draft.rglob("*")), key=lambda p: (p.name == RECORD, p)):
            place = folder / path.relative_to(draft)
            place.parent.mkdir(parents=True, exist_ok=True)
            path.replace(place)


def keep_input(problem: str, failure: Failure, reports: Path) -> Path:
    """Keep the input on which a reference, checker or generator broke."""
    path = reports / "broken" / f"{folder_name(problem)}-{failure.role}.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(failure.input)
    except OSError as error:
        raise DuipaiError(f"cannot write {path}: {error.strerror}") from None
    return path


def _read_record(folder: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads((folder / RECORD).read_bytes())
        version = int(record["version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DuipaiError(f"{folder / RECORD} cannot be read: {error}") from None
    if version > VERSION:
        raise DuipaiError(f"{folder} is from a newer duipai (format {version}); upgrade to open it")
    return record


def _from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """It had at most one generator and one validator, no leads, and held every solver to its time limit."""
    target = record["target"]
    target = target | {f"{role}s": list(filter(None, [target[role]])) for role in ("generator", "validator")}
    target |= {"tests": [], "rules": target["rules"] | {"time_limit_stated": True}}
    return record | {"target": target, "doubt": None, "remarks": [], "is_large": False}


@dataclass(frozen=True)
class LoadedFinding:
    finding: Finding  # its target names today's files, where they were found
    changed: tuple[str, ...]  # sources that differ from those that failed
    copied: tuple[str, ...]  # sources that were not found, so that the saved copies stand in
    found: str  # when, in ISO 8601


def load(folder: Path, here: Path) -> LoadedFinding:
    record = _read_record(folder)
    try:
        return _load(folder, here, _from_version_1(record) if record["version"] == 1 else record)
    except (OSError, KeyError, TypeError, ValueError, IndexError) as error:
        raise DuipaiError(f"{folder} is damaged: {type(error).__name__}: {error}") from None


def _with_our_interpreters(saved: Any) -> Any:
    """A CPython that was named on another machine, and is not on this one, gives way to the default."""
    if isinstance(saved, list):
        return list(map(_with_our_interpreters, saved))
    if not isinstance(saved, dict):
        return saved
    name = saved.get("interpreter") if "home" in saved else None
    if name and "python" in Path(name).name and not shutil.which(name):
        return saved | {"interpreter": None}
    return {key: _with_our_interpreters(value) for key, value in saved.items()}


def _load(folder: Path, here: Path, record: dict[str, Any]) -> LoadedFinding:
    def text(name: str) -> bytes | None:
        return (folder / name).read_bytes() if (folder / name).exists() else None

    # A finding inside a project belongs to that project; one kept elsewhere, to the folder that we are in.
    roots = [(folder / record["root"]).resolve(), here]
    if set(Path(record["root"]).parts) != {".."}:
        roots.reverse()
    solver = record["target"]["solvers"][0]
    root = next((root for root in roots if under(root, solver["path"] or solver["home"]).exists()), None)

    def find(name: str) -> Path:
        today, copy = under(root or here, name), _copy_path(folder.absolute(), name)
        return copy if copy.exists() and not (root and today.exists()) else today

    places = {name: find(name) for name in record["sources"]}
    run = Run(text("output.txt") or b"", text("stderr.txt") or b"", record["status"])
    failure = Failure(
        Role.SOLVER,
        record["solver"],
        Verdict(record["verdict"]),
        record["cause"],
        (folder / "input.txt").read_bytes(),
        run,
        expected=text("expected.txt"),
        comment=record["comment"],
        dialogue=text("dialogue.txt") or b"",
        origin=Origin(**{key: record[key] for key in ORIGIN}),
        doubt=record["doubt"] and Doubt(record["doubt"]),
    )
    target = Target.from_json(_with_our_interpreters(record["target"]), find)
    details = {key: record[key] for key in DETAILS}
    original = (folder / "original.txt").read_bytes()
    return LoadedFinding(
        Finding(
            target,
            failure,
            original,
            Validity(record["validity"]),
            folder=folder,
            saved_id=record["id"],
            remarks=tuple(record["remarks"]),
            **details,
        ),
        tuple(name for name, path in places.items() if digest(path) != record["sources"][name]),
        tuple(name for name, path in places.items() if path == _copy_path(folder.absolute(), name)),
        record["found"],
    )


def folders(reports: Path) -> list[Path]:
    """The latest first."""
    records = [path for kind in (FAILURES, LEADS) for path in (reports / kind).glob(f"[!.]*/{RECORD}")]
    return [path.parent for path in sorted(records, key=lambda path: -path.stat().st_mtime_ns)]


def locate(name: str | None, reports: Path) -> Path:
    """A finding by its id, the start of its id, or its folder. With no name, the latest."""
    if name and os.path.isfile(Path(name) / RECORD):
        return Path(name)
    saved = folders(reports)
    if not saved:
        raise DuipaiError(f"there is no saved finding in {reports}; `duipai run` makes them")
    if name is None:
        return saved[0]
    matches = [folder for folder in saved if name == folder.name or folder.name[-6:].startswith(name)]
    if len(matches) != 1:
        known = ", ".join(folder.name for folder in (matches or saved)[:8])
        raise DuipaiError(
            f"{'several findings match' if matches else 'there is no finding'} {name}: there are {known}"
        )
    return matches[0]


def of_problem(problem: str, reports: Path, here: Path) -> Iterator[LoadedFinding]:
    """A problem's readable findings, the latest first."""
    for folder in folders(reports):
        if folder.name[:-7] == folder_name(problem):
            with suppress(DuipaiError):
                yield load(folder, here)
