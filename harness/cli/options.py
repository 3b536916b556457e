"""From a command's flags to what the jobs take."""

import sys
import zlib
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from harness.jobs.outcome import Settings
from harness.jobs.run import SearchRequest, new_seed
from harness.model.defaults import DEFAULT_SHRINK_SECONDS
from harness.model.errors import DuipaiError
from harness.model.run import OUTPUT_LIMIT
from harness.programs import cache, system
from harness.sources.source import Budget
from harness.targets.choosing import Flags
from harness.targets.packages import package_around


def read_text(name: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
        text = file.read(OUTPUT_LIMIT)
    name = "the input" if name == "-" else name
    if len(text) == OUTPUT_LIMIT:
        raise DuipaiError(f"{name} is too large: the limit is {OUTPUT_LIMIT >> 20} MB")
    if b"\0" in text:
        raise DuipaiError(f"{name} holds NUL bytes, as UTF-16 does; save it as UTF-8")
    return text


def flags_of(arguments: Namespace) -> Flags:
    return replace(
        Flags.of(vars(arguments), Path.cwd()), command=system.shell_line(["duipai", *sys.argv[1:]])
    )


def settings_of(arguments: Namespace) -> Settings:
    shrink_seconds = getattr(arguments, "shrink_time", DEFAULT_SHRINK_SECONDS)
    return Settings(_reports(arguments), Path.cwd(), arguments.jobs or system.core_count(), shrink_seconds)


def _reports(arguments: Namespace) -> Path:
    """Nothing is written into a package unasked."""
    if arguments.reports == "reports" and (package := package_around(Path.cwd())):
        digest = zlib.crc32(bytes(package))
        return cache.cache_folder() / "reports" / f"{package.name}-{digest:08x}"
    return Path(arguments.reports)


def seed_of(arguments: Namespace) -> int:
    seed: int | None = arguments.seed
    return new_seed() if seed is None else seed


def search_request_of(arguments: Namespace) -> SearchRequest:
    budget = Budget(arguments.time, arguments.cases)
    return SearchRequest(
        settings_of(arguments), budget, seed_of(arguments), arguments.plain, arguments.scheduler
    )
