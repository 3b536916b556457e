"""A LeetCode file is built as the driver that is written for it, and stays the user's file to all else."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.model.spec import ProgramSpec
from harness.programs import cache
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
    if (b"class" not in text and b"struct" not in text) or cache.cache_folder() in path.parents:
        return None
    from harness.functions.reading import signature_of

    if (signature := signature_of(text, language.name)) is None:
        return None
    from harness.functions.drivers import driver_source

    source = driver_source(signature, path, text, language.name)

    def write(folder: Path) -> list[Path]:
        (folder / path.name).write_text(source, encoding="utf-8")
        return []

    driver = cache.cached(cache.key_of(path.name, source), write).folder / path.name
    program = build(replace(spec, path=driver, home=path.parent))
    others = [file for file in program.files if file != driver and file.suffix != ".hpp"]
    files = tuple(dict.fromkeys([path, *others]))
    return replace(program, spec=spec, files=files, text=text, signature=signature)
