"""From a source to a program: compile it if need be, and work out the ways in which it can run."""

import os
import re
import sys
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from harness.model.arguments import SEED
from harness.model.errors import DuipaiError
from harness.model.spec import SHELL_SYNTAX, ProgramSpec, words_of
from harness.programs import control, jvm, native, node, python, system
from harness.programs.arena import Arena, search_path
from harness.programs.assembling import assembled
from harness.programs.compiler import EXECUTABLE, Compiler, java_class
from harness.programs.driven import build_driven
from harness.programs.languages import (
    Language,
    Overrides,
    fill,
    find_tool,
    language_of,
    languages,
    unknown_suffix,
)
from harness.programs.program import Launch, Program, RunMode
from harness.programs.python import SCRIPTS

LARGEST_SOURCE = 16 << 20
BARE_OPTION = re.compile(r"--?[A-Za-z][\w-]*")


class Purpose(Enum):
    PLAIN = auto()
    SANITIZED = auto()
    GENERATOR = auto()  # it gets a seed, and its random draws are ours
    UNHOOKED_GENERATOR = auto()  # it gets a seed, and no more
    DRAWING = auto()  # its random draws are ours, and its arguments its own

    @property
    def is_hooked(self) -> bool:
        return self in (Purpose.GENERATOR, Purpose.DRAWING)

    @property
    def is_generator(self) -> bool:
        return self in (Purpose.GENERATOR, Purpose.UNHOOKED_GENERATOR)


def own_script(name: str, declaration: Path | None) -> ProgramSpec:
    """One of harness/scripts, which run a declaration's code with a core and limits of its own."""
    shown = declaration.name if declaration else "(inferred)"
    return ProgramSpec(shown, SCRIPTS, SCRIPTS / f"{name}.py", (str(declaration or ""),), sys.executable)


class Builder:
    """Safe to use from several threads."""

    def __init__(self, arena: Arena, overrides: Overrides) -> None:
        self.compiler = Compiler(arena)
        self._native = native.Native(self.compiler, overrides)
        self._arena = arena
        self._overrides = overrides

    def build(self, spec: ProgramSpec, megabytes: int, purpose: Purpose = Purpose.PLAIN) -> Program:
        generator, spec = purpose.is_generator, assembled(spec, self._overrides, self.compiler.run)
        if spec.path is None:
            return _command(spec, generator)
        path = spec.path
        language = language_of(path, self._overrides)
        try:
            if language and path.stat().st_size > LARGEST_SOURCE:
                raise DuipaiError(f"{spec.name} is larger than {LARGEST_SOURCE >> 20} MB")
            text = path.read_bytes()
        except OSError as error:
            raise DuipaiError(f"cannot read {path}: {error.strerror}") from None
        again = partial(self.build, megabytes=megabytes, purpose=purpose)
        if not generator and (driven := build_driven(spec, text, language, again)):
            return driven
        arguments = _arguments(spec.arguments, spec.home, generator)
        if generator and b"testlib" in text and SEED not in spec.arguments:
            arguments = _with_seed_before_options(arguments)
        if language is None:
            if not system.is_executable(path):
                raise unknown_suffix(path)
            launches = self._native.launches([str(path), *arguments], purpose.is_hooked)
            program = Program(spec, launches, (path,), text)
            program.is_native = program.differs_by_process = True
        elif language.host == "python":
            program = python.build(self._arena, spec, text, language, arguments, hooked=purpose.is_hooked)
        else:
            program = self._from_language(
                spec, text, language, arguments, megabytes=megabytes, purpose=purpose
            )
        program.is_hooked = purpose.is_hooked and bool(
            language is None or language.sanitize or language.host == "python"
        )
        if any(SEED in word and word != SEED for word in arguments):
            del program.launches[:-1]  # a host replaces whole words only
        return program

    def can_sanitize(self, spec: ProgramSpec) -> bool:
        language = spec.path and language_of(spec.path, self._overrides)
        return bool(language and language.sanitize)

    def _from_language(
        self,
        spec: ProgramSpec,
        text: bytes,
        language: Language,
        arguments: list[str],
        *,
        megabytes: int,
        purpose: Purpose,
    ) -> Program:
        path = spec.path
        assert path
        values: dict[str, object] = {"source": path, "folder": path.parent, "memory": megabytes}
        if language.interpreter:
            values["interpreter"] = find_tool(language.interpreter, spec.name)
        sanitize = purpose is Purpose.SANITIZED and bool(language.sanitize)
        hooked = purpose.is_hooked and bool(language.sanitize)
        if sanitize:  # making a second precompiled header would take longer than most searches
            language = replace(language, header="")
        files = [path, *spec.other_files]
        if language.compile:
            flags = [*language.flags, *(language.sanitize if sanitize else ())]
            others = [*(f"-I{folder}" for folder in spec.include_folders), *map(str, spec.other_files)]
            entry = self.compiler.compile(
                path,
                text,
                language,
                flags,
                others=others,
                linked=self._native.objects(language, hooked) if language.sanitize else (),
                hooks=partial(control.generator_flags, path, text) if hooked else None,
            )
            values |= {"build": entry.folder, "output": entry.folder / EXECUTABLE}
            files += self.compiler.users_files(entry, path, language)
        if language.host == "java":
            values["class"] = java_class(text)[1]
        command = fill(language.run, () if language.compile else language.flags, values) + arguments
        command[0] = find_tool(command[0], spec.name)
        if language.host == "native":
            launches = self._native.launches(command, hooked, sanitize)
        else:
            launches = [Launch(RunMode.FRESH, command, jvm.VARIABLES if language.host == "java" else {})]
        program = Program(spec, launches, tuple(files), text, sanitized=sanitize)
        program.build_folder = entry.folder if language.compile else None
        program.heap_limited = any("{memory}" in word for word in language.run)
        if language.host == "java":
            jvm.add_host(program, self.compiler, languages(self._overrides)["java"])
        if language.host == "node":
            node.add_host(program)
        if language.host == "native":
            program.is_native = program.differs_by_process = True
            program.pure = not native.UNSTEADY.search(text)
        return program


def _arguments(words: tuple[str, ...], home: Path, generator: bool) -> list[str]:
    """Programs run in a private folder, so the files that they are given need full paths."""
    arguments = [str(home / w) if re.search(r"[./]", w) and os.path.exists(home / w) else w for w in words]
    needs_seed = generator and not any(SEED in word for word in words)
    return [*arguments, SEED] if needs_seed else arguments


def _with_seed_before_options(arguments: list[str]) -> list[str]:
    """testlib would take a seed that follows `-sorted` as that option's value."""
    at = len(arguments) - 1
    while arguments[-1] == SEED and at and BARE_OPTION.fullmatch(arguments[at - 1]):
        at -= 1
    return [*arguments[:at], arguments[-1], *arguments[at:-1]]


def _command(spec: ProgramSpec, generator: bool) -> Program:
    text = spec.command or ""
    words = words_of(text)
    files = tuple(spec.home / word for word in words[1:] if os.path.isfile(spec.home / word))
    if SHELL_SYNTAX.search(text):
        command = system.shell(text, [SEED] if generator else [])
    else:
        command = [find_tool(words[0], spec.name), *_arguments(tuple(words[1:]), spec.home, generator)]
    # `java Main` and `python3 -m solve` expect to be where they were typed.
    variables = {
        name: os.pathsep.join([*search_path(name), str(spec.home)]) for name in ("CLASSPATH", "PYTHONPATH")
    }
    texts = [os.fsencode(text), *(f.read_bytes() for f in files if f.stat().st_size <= LARGEST_SOURCE)]
    return Program(spec, [Launch(RunMode.FRESH, command, variables)], files, b"\n".join(texts))
