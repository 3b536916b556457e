"""Runs a Java or Kotlin program warm, where its text allows that."""

import os
import re

from harness.programs.compiler import GUEST, CompileError, Compiler
from harness.programs.languages import Language, MissingTool
from harness.programs.program import Launch, Program, RunMode

HOST = GUEST / "DuipaiHost.java"
START_SECONDS = 0.05
VARIABLES = {"LC_ALL": "C.UTF-8"}  # or it cannot open a path that is not ASCII
# What a new class loader does not undo, and what can differ from one run to the next.
LASTING = re.compile(
    rb"ShutdownHook|(?<!Locale\.)setDefault|ProcessBuilder|\.exec\(|\.halt\(|(set|is)Daemon|Unsafe"
    rb"|/dev/|System\.console"
)
UNSTEADY = re.compile(
    rb"[Rr]andom|shuffle|nanoTime|currentTime|measure|TimeSource|File|[Tt]hread|[hH]ashCode"
)
SALTED = re.compile(rb"(Set|Map)\.(of|copyOf)|Unmodifiable|[hH]ashCode|IdentityHash")


def add_host(program: Program, compiler: Compiler, java: Language) -> None:
    """The host takes over the fresh command from its `-cp CLASSES MAIN` or `-jar JAR`."""
    command = program.fresh.command
    at = next((at for at, word in enumerate(command) if word in ("-cp", "-jar")), None)
    if at is None or LASTING.search(program.text):
        return
    try:
        host = compiler.compile(HOST, HOST.read_bytes(), java, java.flags)
    except (CompileError, MissingTool):
        return
    classes, *rest = command[at + 1 :]
    main = ["(in the jar)"] if command[at] == "-jar" else []
    class_path = os.pathsep.join([str(host.folder), classes])
    own = [HOST.stem, classes.split(os.pathsep)[0], *main, *rest]
    hosted = [command[0], "-Xmn16m", *command[1:at], "-cp", class_path, *own]
    program.launches.insert(0, Launch(RunMode.RESET, hosted, VARIABLES, START_SECONDS))
    program.differs_by_process = bool(SALTED.search(program.text))
    program.pure = not UNSTEADY.search(program.text)
