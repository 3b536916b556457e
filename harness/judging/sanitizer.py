"""The sanitizers' report, cut down to the user's own lines."""

import re
from pathlib import Path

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
    if not start:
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
