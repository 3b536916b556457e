"""Builds the marked copy of a C, C++ or Python program."""

import os
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.programs import cache
from harness.programs.arena import Arena
from harness.programs.build import Builder
from harness.programs.compiler import GUEST, as_utf8
from harness.programs.driven import redirected_driver
from harness.programs.languages import Language, Overrides, find_tool, language_of, languages
from harness.programs.marking.blocks import MARKS, MARKS_VARIABLE, Block
from harness.programs.marking.native import blocks_in
from harness.programs.marking.python import marked_script
from harness.programs.program import Launch, Program

# An optimiser merges and moves lines. With a fixed address, a block's mark is the same in every process.
NATIVE_FLAGS = ("-O0", "-g1", "-no-pie", "-fsanitize-coverage=trace-pc")
OPTIMISING = re.compile(rb"#[ \t]*pragma[ \t]+GCC[ \t]+optimize.*")
LARGEST_SOURCE = 1 << 18


@dataclass(frozen=True)
class Marked:
    program: Program
    blocks: list[Block]
    marks: Path  # the file in which it sets them


def build_marked(program: Program, arena: Arena, overrides: Overrides, megabytes: int) -> Marked | None:
    """None for another language, or if a tool for it is missing or fails."""
    path = program.spec.path
    language = path and language_of(path, overrides)
    if not (path and language) or len(program.text) > LARGEST_SOURCE:
        return None
    try:
        if language.host == "python":
            marked, blocks = _python(program, path, arena)
        elif language.sanitize:
            marked, blocks = _native(program, language, arena, overrides, megabytes)
        else:
            return None
    except (DuipaiError, OSError, SyntaxError, ValueError, StopIteration, RecursionError):
        return None
    marks = arena.new_folder() / "marks"
    with marks.open("wb") as file:
        file.truncate(MARKS)
    variables = {MARKS_VARIABLE: str(marks)}
    marked.launches = [replace(each, variables=each.variables | variables) for each in marked.launches]
    return Marked(marked, blocks, marks)


def _python(program: Program, path: Path, arena: Arena) -> tuple[Program, list[Block]]:
    original = next(word for word in program.fresh.command if Path(word).name == path.name)
    text, blocks = marked_script(as_utf8(program.text) if program.signature else Path(original).read_bytes())
    script = arena.new_folder() / path.name
    script.write_text(text, encoding="utf-8")
    if program.signature:
        script = redirected_driver(Path(original), path, script)

    def relaunched(launch: Launch) -> Launch:
        command = [str(script) if word == original else word for word in launch.command]
        variables = dict(launch.variables)
        folders = [str(GUEST / "marks"), str(path.parent), (arena.environment | variables).get("PYTHONPATH")]
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        variables["DUIPAI_LIBRARIES"] = f"{variables.get('DUIPAI_LIBRARIES', '')} duipai_marks"
        return replace(launch, command=command, variables=variables)

    launches = list(map(relaunched, program.launches))
    return Program(program.spec, launches, program.files, program.text, pure=program.pure), blocks


def _native(
    program: Program, language: Language, arena: Arena, overrides: Overrides, megabytes: int
) -> tuple[Program, list[Block]]:
    spec, text = program.spec, OPTIMISING.sub(b"", program.text)
    assert spec.path
    objdump = find_tool("objdump", spec.name)
    hook = Builder(arena, overrides).compiler.guest("marks", languages(overrides)[language.name], shared=True)
    source = spec.path if text == program.text else _copy(spec.path.name, text)
    # Only `flags` decide which precompiled header is used, so what differs between programs is kept out.
    compile_ = [*language.compile, "-iquote", str(spec.path.parent), str(hook), f"-Wl,-rpath,{hook.parent}"]
    settings = {"flags": [*language.flags, *NATIVE_FLAGS], "compile": compile_}
    builder = Builder(arena, overrides | {language.name: overrides.get(language.name, {}) | settings})
    marked = builder.build(replace(spec, path=source), megabytes)
    command = [objdump, "-dl", "--no-show-raw-insn", marked.fresh.command[0]]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with arena.start(command, {"LC_ALL": "C"}, **streams) as process:
        listing = os.fsdecode(process.communicate()[0])
    return marked, blocks_in(listing, os.path.join(source.parent.name, source.name), text)


def _copy(name: str, text: bytes) -> Path:
    def make(folder: Path) -> list[Path]:
        (folder / name).write_bytes(text)
        return []

    return cache.cached(cache.key_of("marked", name, text), make).folder / name
