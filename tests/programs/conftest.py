"""Runs a generator under the hooks alone, each case in a fresh process."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

from harness.programs.arena import Arena
from harness.programs.compiler import Compiler
from harness.programs.control import HEADER, generator_flags
from harness.programs.languages import languages
from harness.shrinking.tape.format import GAVE_UP, LOWEST, Padding, Script, Tape

GUEST = HEADER.parent


@dataclass
class Hooked:
    command: list[str]
    variables: dict[str, str]
    folder: Path

    def run(self, seed: int, script: bytes | None = None) -> tuple[bytes, Tape] | None:
        variables = {**os.environ, **self.variables, "DUIPAI_SEED": str(seed)}
        script_file, tape_file = self.folder / "script", self.folder / "tape"
        tape_file.write_bytes(b"")
        if script is not None:
            script_file.write_bytes(script)
            variables |= {"DUIPAI_SCRIPT": str(script_file), "DUIPAI_TAPE": str(tape_file)}
        done = subprocess.run([*self.command, str(seed)], env=variables, stdout=subprocess.PIPE, timeout=60)
        assert done.returncode == 0
        tape = tape_file.read_bytes()
        return None if tape == GAVE_UP else (done.stdout, Tape(tape))

    def lines(self, seed: int, script: bytes | None = None) -> list[str]:
        result = self.run(seed, script)
        assert result
        return result[0].decode().splitlines()

    def padded(self, padding: Padding = LOWEST, limit: int = 10_000) -> list[str]:
        """What it prints when every draw comes from the padding."""
        return self.lines(1, Script(1, {}, limit, {}, padding).encode(False))

    def check_control(self) -> Tape:
        """Every line follows the seed, recording changes nothing, and the tape alone decides the output."""
        searched, other = self.lines(7), self.lines(8)
        assert [a for a, b in zip(searched, other, strict=True) if a == b] == []
        recorded = self.run(7, b"")
        assert recorded
        text, tape = recorded
        assert text.decode().splitlines() == searched
        assert self.lines(8, Script(8, tape.queues, len(tape), {}, LOWEST).encode(False)) == searched
        return tape


@pytest.fixture
def python_generator(tmp_path):
    def make(source: str) -> Hooked:
        path = tmp_path / "gen.py"
        path.write_text(dedent(source))
        return Hooked([sys.executable, str(GUEST / "host.py"), str(path)], {"DUIPAI_DRAWS": "1"}, tmp_path)

    return make


@pytest.fixture(scope="session")
def hook_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("hooks") / "libdraws.so"
    try:
        subprocess.run(
            ["cc", "-O2", "-DPRELOADED", "-shared", "-fPIC", GUEST / "draws.c", "-o", library], check=True
        )
        subprocess.run(["c++", "--version"], check=True, capture_output=True)
    except FileNotFoundError:
        pytest.skip("needs C and C++ compilers")
    return library


@pytest.fixture
def native_generator(tmp_path, hook_library):
    def make(source: str, standard: str = "gnu++17", *, prebuilt: bool = False) -> Hooked:
        is_cpp = "++" in standard
        path, binary = tmp_path / ("gen.cpp" if is_cpp else "gen.c"), tmp_path / "gen"
        path.write_text(dedent(source))
        compiler = "c++" if is_cpp else "cc"
        with Arena() as arena:
            language = languages({})["cpp" if is_cpp else "c"]
            builder = Compiler(arena)
            macros = builder.macros(compiler, path)
            hooks = [
                *generator_flags(path, path.read_bytes(), tmp_path, macros),
                builder.guest("draws", language),
            ]
        subprocess.run(
            [compiler, f"-std={standard}", "-O2", path, *([] if prebuilt else hooks), "-o", binary],
            check=True,
        )
        return Hooked([str(binary)], {"LD_PRELOAD": str(hook_library)} if prebuilt else {}, tmp_path)

    return make
