"""Explains a native crash with the sanitizers' report, cut down to the user's own lines."""

import re
from contextlib import suppress
from pathlib import Path

from harness.judging.built import BuiltTarget
from harness.judging.judge import FRESH, Judge
from harness.model.errors import DuipaiError
from harness.model.failure import Failure
from harness.model.verdict import Verdict
from harness.programs.program import Program

HEADLINE = re.compile(
    r"runtime error: .*|Assertion .* failed\.?|ERROR: \w+Sanitizer: [\w-]+|(READ|WRITE) of size \d+"
)
ADDRESS = re.compile(r" (on|at) (unknown )?(address )?0x[0-9a-f]+")
SHOWN_FRAMES = 4


def report(stderr: bytes, program: Program) -> str:
    """Empty if the run left no report."""
    text = stderr.decode(errors="replace")
    start = HEADLINE.search(text)
    if not start or not program.sanitized:
        return ""
    text = text[text.rfind("\n", 0, start.start()) + 1 :]
    lines = list(dict.fromkeys(ADDRESS.sub("", found[0]) for found in HEADLINE.finditer(text)))[:2]
    places = re.finditer(f"({'|'.join(re.escape(str(file)) for file in program.files)}):(\\d+)", text)
    for file, number in list(dict.fromkeys((Path(found[1]), int(found[2])) for found in places))[
        :SHOWN_FRAMES
    ]:
        source = file.read_bytes().split(b"\n")[number - 1 : number]
        lines.append(
            f"  {file.name}:{number}: {b''.join(source).decode('utf-8-sig', 'replace').strip()[:120]}"
        )
    return "\n".join(lines)


def explain(built: BuiltTarget, failure: Failure) -> str:
    """Run a C or C++ solver that crashed or was flaky again, under the sanitizers."""
    program = built.solvers[failure.program]
    if program.sanitized:
        return report(failure.run.stderr, program)
    crashed = failure.verdict is Verdict.RUNTIME_ERROR and failure.run.status < 0
    if (crashed or failure.verdict is Verdict.FLAKY) and built.builder.can_sanitize(program.spec):
        with suppress(DuipaiError):  # the sanitizers' libraries may not be installed
            sanitized = built.builder.build(program.spec, built.rules.memory_limit, sanitize=True)
            judge = Judge(built.with_solver(sanitized))
            try:
                checked = judge.check([failure.input], [program.name], FRESH, [failure.expected or b""])
            finally:
                judge.close()
            return report(checked.failure.run.stderr, sanitized) if checked.failure else ""
    return ""
