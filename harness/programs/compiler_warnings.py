"""What a C or C++ compiler said about overflow and uninitialised values while it built a program."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from harness.programs.program import Program

LOG = "compiler.txt"
SHOWN, WIDTH = 3, 200
WANTED = re.compile(r"overflow|uninitialized|constant-conversion|aggressive-loop")
# A warning inside a library function comes after the chain of calls that led there.
PLACE = re.compile(
    r"^(?: +inlined from .* at (?P<caller>.+?):(?P<call>\d+)(?::\d+)?[,:]"
    r"|(?P<file>.+?):(?P<line>\d+):\d+: warning: (?P<text>.*) \[(?P<flag>-W.+)\])$",
    re.MULTILINE,
)


def asking(flags: Sequence[str]) -> list[str]:
    """Overflow is warned of by default. With -Werror, one more warning could stop the build."""
    return [] if "-Werror" in flags else ["-Wuninitialized"]


def of(program: Program) -> list[str]:
    """The first few, each at a line of the user's own."""
    log = program.build_folder and program.build_folder / LOG
    if not (log and log.exists()):
        return []
    own = {file.name for file in program.files}
    warnings: dict[str, str] = {}
    places = []
    for found in PLACE.finditer(log.read_text(encoding="utf-8", errors="replace")):
        name = PurePath(found["caller"] or found["file"]).name
        if name in own:
            places.append(f"{name}:{found['call'] or found['line']}")
        if found["flag"]:
            if places and WANTED.search(found["flag"]):
                warnings.setdefault(places[-1] if name in own else places[0], found["text"][:WIDTH])
            places = []
    return [f"The compiler warns at {place}: {text}" for place, text in warnings.items()][:SHOWN]
