"""What a program does, as far as its source shows. Nothing is run: a loop script may never end."""

import re
from enum import Enum, auto
from pathlib import Path

LONGEST_SOURCE = 1 << 18
COMMENTS = re.compile(rb"//.*|/\*(?s:.*?)(?:\*/|\Z)|^[ \t]*#[ \t]*(?:include|define).*", re.MULTILINE)
SCRIPT_COMMENTS = re.compile(rb"(?:^|(?<=\s))#.*", re.MULTILINE)
LAUNCHES = re.compile(rb"""\b(system|popen)\s*\((?!\s*["'](?i:pause|cls|clear))|subprocess|ProcessBuilder""")
SHELL_LAUNCHES = re.compile(rb"\./|\+\+ |\b(python3?|java|make)\b")
COMPARES = re.compile(rb"""(["']|\bif |^[ \t]*|! )(diff|cmp|fc)(\.exe)? +[-/\w$"<]""", re.MULTILINE)
READS = re.compile(
    rb"\b(w?cin\s*(>>|\.(get|read))|getline|f?scanf(_s)?|getchar(_unlocked)?|f?gets|fread|stdin|Stdin|input\b"
    rb"|System\.in|Scan|ifstream|open\(0|readFileSync|read\w*\s*[(<]|read |class Solution|impl Solution)"
)
PRINTS = re.compile(rb"<<|[pP]rint|put(s|char)|[wW]rite|echo|console\.log")
DRAWS = re.compile(rb"rand|mt19937|\brnd\.|cyaron|RANDOM", re.IGNORECASE)
TAKES_ARGUMENTS = re.compile(rb"argv|\bargs\s*[\[(]|\bArgs\b|argparse|\$\{?[123@]")
DECLARES = re.compile(rb"^(from|import) +(duipai|harness)\b(?s:.*)\bdeclare\b", re.MULTILINE)
TESTLIB_ROLES = {
    b"registerGen": "generators",
    b"registerTestlibCmd": "checker",
    b"registerValidation": "validators",
    b"registerInteraction": "interactor",
}


class Habit(Enum):
    READS = auto()
    PRINTS = auto()
    DRAWS = auto()  # random numbers
    TAKES_ARGUMENTS = auto()
    LAUNCHES = auto()  # other programs
    COMPARES = auto()  # files, with diff or the like
    DECLARES = auto()  # an input format
    OPAQUE = auto()  # an executable


def source_of(path: Path) -> bytes:
    """The start of a file, without comments and macros, which templates are full of."""
    with path.open("rb") as file:
        text = file.read(LONGEST_SOURCE).removeprefix(b"\xef\xbb\xbf")
    return (SCRIPT_COMMENTS if path.suffix.lower() in (".py", ".sh") else COMMENTS).sub(b"", text)


def habits_of(path: Path, source: bytes) -> set[Habit]:
    if b"\0" in source:
        return {Habit.OPAQUE}
    is_shell = path.suffix in (".sh", "")
    patterns = {
        Habit.READS: READS,
        Habit.PRINTS: PRINTS,
        Habit.DRAWS: DRAWS,
        Habit.TAKES_ARGUMENTS: TAKES_ARGUMENTS,
        Habit.LAUNCHES: SHELL_LAUNCHES if is_shell else LAUNCHES,
        Habit.COMPARES: COMPARES,
    }
    if path.suffix.lower() == ".py":
        patterns[Habit.DECLARES] = DECLARES
    return {habit for habit, pattern in patterns.items() if pattern.search(source)}


def testlib_role(source: bytes) -> str | None:
    roles = [role for call, role in TESTLIB_ROLES.items() if call in source]
    return roles[0] if len(roles) == 1 else None


def is_declaration(path: Path) -> bool:
    return Habit.DECLARES in habits_of(path, source_of(path))
