import json
import os
import pty
import shutil
import subprocess
from contextlib import suppress

from commands import DUIPAI, duipai, write
from summing import BRUTE, GEN, READ, SMALLEST, WRONG, run


def test_repro_fails_until_the_bug_is_fixed(tmp_path):
    finding = run(tmp_path, {"fast.py": WRONG}).finding
    for words in ([], [finding["id"]], [finding["id"][:3]]):
        assert duipai(tmp_path, "repro", "--json", *words).finding["id"] == finding["id"]
    write(tmp_path, {"fast.py": BRUTE})
    fixed = duipai(tmp_path, "repro")
    assert fixed.code == 0
    assert "Changed since the finding was saved: fast.py." in fixed.out


def test_inputs_that_shrink_to_one_finding_are_all_kept(tmp_path):
    hacks = ["3\n5 1 5\n", "4\n7 7 1 2\n", "3\n1 9 9\n"]
    for hack in hacks:
        write(tmp_path, {"brute.py": BRUTE, "fast.py": WRONG, "hack.txt": hack})
        original = tmp_path / duipai(tmp_path, "shrink", "--input", "hack.txt", "--json").finding["original"]
        assert original.read_text() == hack
    assert {path.read_text() for path in original.parent.glob("earlier-*.txt")} == set(hacks[:2])


def test_the_printed_command_runs_the_solver(tmp_path):
    folder = tmp_path / "a 'b' $c"
    run(folder, {"fast.py": WRONG})
    command = duipai(folder, "repro", "--json").json["command"]
    assert subprocess.run(command, shell=True, cwd=folder, capture_output=True).stdout == b"1\n"


def test_a_finding_travels(tmp_path):
    fast = "from library import total\n" + READ + "print(total(a))"
    result = run(tmp_path / "first", {"fast.py": fast, "library.py": "def total(a): return sum(set(a))"})
    mailed = shutil.copytree((tmp_path / "first" / result.finding["input"]).parent, tmp_path / "mail" / "bug")
    shutil.rmtree(tmp_path / "first")

    alone = duipai(write(tmp_path / "empty", {"note": ""}), "repro", mailed)
    assert alone.code == 1
    assert "the finding's own copies were run" in alone.out
    checkout = write(tmp_path / "second", {"fast.py": fast, "library.py": "total = sum", "brute.py": BRUTE})
    mended = duipai(checkout, "repro", mailed)
    assert mended.code == 0
    assert "Changed since the finding was saved: library.py." in mended.out


def test_format_1_opens_and_a_newer_one_is_refused(tmp_path):
    def source(name):
        return {
            "name": name,
            "home": ".",
            "path": name,
            "arguments": [],
            "interpreter": None,
            "command": None,
        }

    rules = {
        "compare": "tokens",
        "tolerance": None,
        "protocol": "testlib",
        "time_limit": 2.0,
        "memory_limit": 1024,
    }
    target = {"name": "sum", "solvers": [source("fast.py")], "reference": source("brute.py"), "languages": {}}
    target |= dict.fromkeys(("generator", "checker", "validator", "interactor", "declaration", "folder"))
    target["rules"] = rules | {"sanitize": False, "input_file": None, "output_file": None}
    record = {"version": 1, "id": "abc123", "problem": "sum", "solver": "fast.py", "verdict": "wrong-answer"}
    record |= dict.fromkeys(("cause", "comment", "family", "shrink_stopped", "explanation", "command"), "")
    record |= {"status": 0, "validity": "generator", "seed": 5, "answer_given": False, "shrink_seconds": 0.1}
    record |= {"found": "2027-01-02T00:00:00+00:00", "root": "../../..", "target": target, "sources": {}}
    folder = "reports/failures/sum-abc123"
    write(tmp_path, {"fast.py": WRONG, "brute.py": BRUTE, f"{folder}/finding.json": json.dumps(record)})
    write(tmp_path / folder, {"input.txt": SMALLEST, "original.txt": SMALLEST})
    assert duipai(tmp_path, "repro", "--json").finding["id"] == "abc123"
    write(tmp_path / folder, {"finding.json": json.dumps(record | {"version": 3})})
    assert "from a newer duipai" in duipai(tmp_path, "repro").err


def test_a_finding_that_cannot_be_saved_is_still_shown(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": WRONG, "reports": "a file"})
    result = duipai(tmp_path, "run")
    assert result.code == 1
    assert SMALLEST in result.out
    assert "cannot save the finding" in result.err


def on_a_terminal(folder, *words):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    environment.pop("NO_COLOR", None)
    said = b""
    with subprocess.Popen([DUIPAI, *words], cwd=folder, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # how a terminal reports its end
            while chunk := os.read(ours, 9999):
                said += chunk
    os.close(ours)
    return said.decode()


def test_a_programs_output_stays_text(tmp_path):
    fast = "import sys\nprint('[bold]x[/red] :smile: \\x1b]0;title\\x07'); print('oops', file=sys.stderr)"
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": fast})
    piped, shown = duipai(tmp_path, "run").out, on_a_terminal(tmp_path, "run")
    assert "[bold]x[/red] :smile: \\x1b]0;title\\x07" in piped
    assert "\x1b" not in piped
    assert "--- stderr\noops" in piped
    assert "\x1b[1;7;31m[bold]x[/red]\x1b[0m" in shown
    assert "\x1b]" not in shown


def test_progress_is_live_on_a_terminal(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": BRUTE})
    assert on_a_terminal(tmp_path, "run", "--time", "1s").count(" a second, ") > 1
