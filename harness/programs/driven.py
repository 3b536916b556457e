"""A LeetCode file is built as the driver that is written for it, and stays the user's file to all else."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.model.spec import ProgramSpec
from harness.programs import cache
from harness.programs.compiler import CompileError
from harness.programs.languages import Language
from harness.programs.program import Program

LANGUAGES = ("python", "cpp", "java")


def build_driven(
    spec: ProgramSpec, text: bytes, language: Language | None, build: Callable[[ProgramSpec], Program]
) -> Program | None:
    """None if the file is a program of its own."""
    path = spec.path
    if not (path and language and language.name in LANGUAGES) or spec.other_files:
        return None
    if b"class" not in text and b"struct" not in text:
        return None
    from harness.functions.reading import signature_of

    if (signature := signature_of(text, language.name)) is None:
        return None
    from harness.functions.drivers import GUEST, driver_source

    source = driver_source(signature, path, text, language.name)

    def write(folder: Path) -> list[Path]:
        (folder / path.name).write_text(source, encoding="utf-8")
        return []

    driver = cache.cached(cache.key_of(path.name, source), write).folder / path.name
    try:
        program = build(replace(spec, path=driver, home=path.parent))
    except CompileError as error:
        said = re.sub(f"In file included from {re.escape(str(driver))}.*\n", "", str(error))
        raise CompileError(
            said.replace(str(driver), str(path)) if language.name == "java" else said
        ) from None
    others = [file for file in program.files if file != driver and GUEST not in file.parents]
    files = tuple(dict.fromkeys([path, *others]))
    return replace(program, spec=spec, files=files, text=text, signature=signature)


def redirected_driver(driver: Path, path: Path, copy: Path) -> Path:
    """The driver of a Python file, written again beside a copy of that file, which it runs instead."""
    other = copy.with_name(f"driver of {copy.name}")
    other.write_text(driver.read_text("utf-8").replace(repr(str(path)), repr(str(copy))), encoding="utf-8")
    return other
