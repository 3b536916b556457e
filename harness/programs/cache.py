"""The build cache. An entry is a folder, valid while its files and their sources are unchanged."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from harness.model.errors import DuipaiError
from harness.programs import system

MANIFEST = "stamps.json"
KEPT_DAYS = 14
TOOL_VARIABLES = re.compile(
    r"(C|CPLUS_INCLUDE_|C_INCLUDE_|LIBRARY_|COMPILER_|CLASS)PATH|(GCC|GO|CGO|RUST|JAVA).*"
)


@dataclass(frozen=True)
class CacheEntry:
    folder: Path
    inputs: tuple[Path, ...]


def cache_folder() -> Path:
    return Path(os.environ.get("DUIPAI_CACHE") or platformdirs.user_cache_dir("duipai")).absolute()


def stamp(path: str | Path) -> list[int] | None:
    """Changes with every write, even one that keeps the size and sets the old date again."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino]


def key_of(*parts: object) -> str:
    variables = sorted(item for item in os.environ.items() if TOOL_VARIABLES.fullmatch(item[0]))
    return hashlib.sha256(repr((parts, variables)).encode()).hexdigest()[:24]


def look_up(key: str) -> CacheEntry | None:
    for manifest in (cache_folder() / key).glob(f"*/{MANIFEST}"):
        with suppress(OSError, ValueError, TypeError):
            stamps, made = json.loads(manifest.read_bytes())
            if all(stamp(path) == saved for path, saved in (stamps | made).items()):
                os.utime(manifest.parent)
                return CacheEntry(
                    manifest.parent, tuple(Path(path) for path, saved in stamps.items() if saved)
                )
    return None


def cached(key: str, make: Callable[[Path], Iterable[Path]]) -> CacheEntry:
    """The entry for a key. `make` fills a new folder, and returns the files that it read or looked for.

    Entries never change, so runs can share the cache with no lock.
    """
    if entry := look_up(key):
        return entry
    try:
        (cache_folder() / key).mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=cache_folder() / key))
    except OSError as error:
        raise DuipaiError(
            f"cannot write the build cache ({error}); set DUIPAI_CACHE to another folder"
        ) from None
    started = folder.stat().st_ctime_ns
    try:
        stamps = {str(path): stamp(path) for path in make(folder) if folder not in path.parents}
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    # A file that was saved during the build may or may not be in it, so that entry is never found again.
    if all(saved is None or saved[0] <= started for saved in stamps.values()):
        made = {str(path): stamp(path) for path in folder.rglob("*") if path.is_file()}
        (folder / "partial").write_text(json.dumps([stamps, made]), encoding="ascii")
        (folder / "partial").rename(folder / MANIFEST)
    _prune()
    return CacheEntry(folder, tuple(Path(path) for path, saved in stamps.items() if saved))


def _prune() -> None:
    """At most once a day, delete the entries that have not been used for a while."""
    marker, now = cache_folder() / "pruned", time.time()
    with suppress(OSError):
        if marker.exists() and now - marker.stat().st_mtime < 86400:
            return
        marker.touch()
        for folder in cache_folder().glob(f"{'[0-9a-f]' * 24}/*/"):
            days = KEPT_DAYS if (folder / MANIFEST).exists() else 1
            if now - folder.stat().st_mtime > days * 86400:
                shutil.rmtree(folder, ignore_errors=True)
                with suppress(OSError):
                    folder.parent.rmdir()


def read_depfile(path: Path) -> list[Path]:
    """The prerequisites of the first rule in a compiler's Makefile fragment."""
    if not path.exists():
        return []
    rule = (
        path.read_text(system.TOOL_ENCODING, "surrogateescape")
        .replace("\\\n", " ")
        .partition("\n")[0]
        .partition(": ")[2]
    )
    words = re.findall(r"(?:\\[ #]|\S)+", rule)
    return [Path(re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")) for word in words]
