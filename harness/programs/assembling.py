"""Programs of several files: a folder, or a solution that a grader calls."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.programs import cache
from harness.programs.languages import Overrides, language_of

SCRIPTS = ("build", "run")
MOST_FILES, MOST_BYTES = 2000, 64 << 20
MAIN_FUNCTION = re.compile(rb"\bmain\s*\(|__main__")
RunScript = Callable[[list[str], Path], str | None]  # returns what a command said if it failed


def files_in(folder: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob("[!.]*")) if path.is_file()]
    if len(paths) > MOST_FILES or sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise DuipaiError(
            f"{folder} has over {MOST_FILES} files or {MOST_BYTES >> 20} MB, too much for a program"
        )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def staged(files: Mapping[str, bytes], finish: Callable[[Path], None] | None = None) -> Path:
    """A folder in the cache that holds these files, so that the user's own folder is never written to."""

    def make(folder: Path) -> list[Path]:
        for name, text in files.items():
            (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "files" / name).write_bytes(text)
            (folder / "files" / name).chmod(0o755)
        if finish:
            finish(folder / "files")
        return []

    return cache.cached(cache.key_of(sorted(files.items()), finish is None), make).folder / "files"


def assembled(spec: ProgramSpec, overrides: Overrides, run: RunScript) -> ProgramSpec:
    """The same program, with its main file as the path."""
    if spec.path is None or spec.other_files:
        return spec
    if spec.path.is_dir():
        if any((spec.path / name).is_file() for name in SCRIPTS):
            return replace(spec, path=_built_by_script(spec.name, spec.path, run))
        return _of_sources(spec, spec.path, overrides)
    language = language_of(spec.path, overrides)
    grader = spec.path.with_stem("grader")
    if language and language.sanitize and grader.is_file() and spec.path.is_file():
        if not MAIN_FUNCTION.search(spec.path.read_bytes()):
            return replace(spec, other_files=(grader,))
    return spec


def _built_by_script(name: str, folder: Path, run: RunScript) -> Path:
    def build(copy: Path) -> None:
        if (copy / "build").is_file():
            names_interpreter = (copy / "build").read_bytes().startswith(b"#!")
            if errors := run([str(copy / "build")] if names_interpreter else ["sh", "build"], copy):
                raise DuipaiError(f"{name}'s build script failed:\n{errors}")
        if not (copy / "run").is_file():
            raise DuipaiError(f"{name}'s build script left no file named run")

    return staged(files_in(folder), build) / "run"


def _of_sources(spec: ProgramSpec, folder: Path, overrides: Overrides) -> ProgramSpec:
    known = {path: language_of(path, overrides) for path in sorted(folder.glob("[!.]*")) if path.is_file()}
    sources = {path: language for path, language in known.items() if language}
    mains = (
        [path for path in sources if path.stem.lower() in ("main", "__main__")]
        or [path for path in sources if MAIN_FUNCTION.search(path.read_bytes())]
        or list(sources)
    )
    if len(mains) != 1:
        why = (
            f"it could start at {' or '.join(p.name for p in mains)}" if mains else "it holds no known source"
        )
        raise DuipaiError(f"the folder {spec.name} is not a program: {why}")
    (main,) = mains
    linked = [path for path, language in sources.items() if language.sanitize and path != main]
    return replace(spec, path=main, other_files=tuple(linked) if sources[main].sanitize else ())
