"""The ways to launch a native executable, and the guest code that they need in it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from harness.programs import system
from harness.programs.compiler import CompileError, Compiler
from harness.programs.languages import Language, MissingTool, Overrides, languages
from harness.programs.program import Launch, RunMode

UNSTEADY = re.compile(rb"random|time|clock|chrono|getpid|thread|rdtsc|open|fstream|HashMap|HashSet")
START_SECONDS, SANITIZED_START_SECONDS = 0.001, 0.005
SANITIZER_VARIABLES = {
    # Leaks and oversized requests are no faults on a judge; our host library is loaded before ASan's.
    "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0:handle_abort=1:allocator_may_return_null=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
# Symbols are bound once instead of in every case, and the kernel keeps no pointer into restored memory.
HOST_VARIABLES = {"LD_BIND_NOW": "1", "GLIBC_TUNABLES": "glibc.pthread.rseq=0"}


class Native:
    """Without a C compiler for the guest code a program still runs, only fresh and unhooked."""

    def __init__(self, compiler: Compiler, overrides: Overrides) -> None:
        self._compiler, self._overrides = compiler, overrides

    def objects(self, language: Language, hooked: bool) -> list[Path]:
        """What to link into a C or C++ program."""
        wanted = {"host_linked": system.CAN_FORK and not system.CAN_PRELOAD, "draws": hooked}
        try:
            return [self._compiler.guest(name, language) for name in wanted if wanted[name]]
        except (MissingTool, CompileError):
            return []

    def launches(self, command: list[str], hooked: bool, sanitized: bool = False) -> list[Launch]:
        executable = Path(command[0]).read_bytes()
        variables = SANITIZER_VARIABLES if sanitized else {}
        is_dynamic = executable.startswith(b"\x7fELF") and b"/ld-linux" in executable[:4096]
        can_preload = system.CAN_PRELOAD and is_dynamic
        draws = self._library("draws") if can_preload and hooked and b"DUIPAI_TAPE" not in executable else []
        fresh = Launch(RunMode.FRESH, command, variables | _preloading(draws))
        if b"DUIPAI_HOST" in executable:
            host, modes = [], [RunMode.FORK]
        elif can_preload and (host := self._library("host")):
            modes = [RunMode.FORK] if sanitized else [RunMode.RESET, RunMode.FORK]
        else:
            return [fresh]
        # Naming the lines of a report is slow, and only a fresh run's report is shown.
        variables = {name: f"{value}:symbolize=0" for name, value in variables.items()}
        variables |= _preloading([*draws, *host]) | HOST_VARIABLES
        saved = SANITIZED_START_SECONDS if sanitized else START_SECONDS
        return [*(Launch(mode, command, variables, saved) for mode in modes), fresh]

    def _library(self, name: str) -> list[Path]:
        for language in ("c", "cpp"):
            with suppress(MissingTool, CompileError):
                return [self._compiler.guest(name, languages(self._overrides)[language], shared=True)]
        return []


def _preloading(libraries: list[Path]) -> dict[str, str]:
    """The variables that load these libraries into a program. LD_PRELOAD itself cannot hold a space."""
    if not libraries:
        return {}
    folders = [str(library.parent) for library in libraries] + [os.environ.get("LD_LIBRARY_PATH", "")]
    return {
        "LD_PRELOAD": " ".join(library.name for library in libraries),
        "LD_LIBRARY_PATH": ":".join(filter(None, folders)),
    }
