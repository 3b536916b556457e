"""What must hold on Linux, macOS and Windows alike. .ci/wine runs this file under Wine."""

import json
import sys

import psutil
import pytest
from commands import duipai, write
from summing import BRUTE, GEN, READ, SMALLEST, WRONG, run, run_solvers, verdicts

ON_WINDOWS = sys.platform == "win32"
C_HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
CLOCK_SEEDED = (
    C_HEAD
    + r"""
    int between(int lo, int hi) { return lo + rand() % (hi - lo + 1); }
    int read, write;
    int main(void) {
        srand(time(0));
        int n = between(1, 30);
        printf("%d\n", n);
        for (int i = 1; i <= n; i++) printf("%d%c", between(1, 9), i < n ? ' ' : '\n');
        return rand() > RAND_MAX;
    }
"""
)


def c_solver(main):
    total = (
        'int total(void) { int n, x, s = 0; for (scanf("%d", &n); n--; s += x) scanf("%d", &x); return s; }'
    )
    depth = "int depth(int n) { volatile int pad[50]; pad[0] = n; return n ? depth(n - 1) + pad[0] - n : 0; }"
    return f"{C_HEAD}{total}\n{depth}\nint main(void) {{ {main} return 0; }}\n"


def test_a_clock_seeded_generator_is_shrunk_by_its_draws(tmp_path):
    result = run(
        tmp_path / "我的 题目", {"生成.c": CLOCK_SEEDED, "gen.py": "", "fast.py": WRONG}, "--gen", "生成.c"
    )
    assert (result.folder / result.finding["input"]).read_bytes() == SMALLEST.encode()
    assert result.finding["validity"] == "generator"
    assert result.ran_as["fast.py"] == "reset"


def test_native_solvers_get_a_judges_stack_files_and_words(tmp_path):
    solvers = {
        "right.c": c_solver(
            'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'
            'printf("%d\\n", total() + depth(500000)); fflush(stdout);'
        ),
        "pauses.cpp": c_solver('auto s = total(); printf("%d\\n", s); system("pause");'),
        "crashes.c": c_solver("*(volatile int *)0 = total();"),
    }
    result = run_solvers(tmp_path, solvers, "--shrink-time", 0, "--time-limit", 10, cases=3)
    cause = "access violation" if ON_WINDOWS else "SIGSEGV"
    assert verdicts(result) == {"crashes.c": ("runtime-error", cause)}


def test_limits_end_a_whole_tree(tmp_path):
    child = f"import os; open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    solvers = {
        "spawns.py": f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])",
        "hoards.py": "a = b'x' * (200 << 20)\nwhile True: pass",
    }
    flags = "--time-limit", 1.5, "--memory-limit", 100, "--shrink-time", 0
    found = verdicts(run_solvers(tmp_path, solvers, *flags, cases=1))
    assert {name: verdict for name, (verdict, _) in found.items()} == {
        "spawns.py": "timeout",
        "hoards.py": "memory-limit",
    }
    with pytest.raises(psutil.NoSuchProcess):  # which a zombie is too
        assert psutil.Process(int((tmp_path / "pid").read_text())).exe()


def test_a_dialogue(tmp_path):
    files = {
        "gen.py": "import random; print(random.randint(1, 4))",
        "talk.py": "import sys; n = int(open(sys.argv[1]).read()); print(n, flush=True); sys.exit(int(input()) != n)",
        "fast.py": "print(min(int(input()), 2))",
    }
    write(tmp_path, files)
    result = duipai(tmp_path, "run", "--json", "--seed", 1, "--interactor", "talk.py", "--cases", 30)
    assert (result.finding["verdict"], result.shrunk) == ("wrong-answer", "3\n")


def test_a_finding_from_another_system_replays(tmp_path):
    write(tmp_path / "elsewhere", {"gen.py": GEN})
    files = {"src/fast.py": WRONG, "brute.py": BRUTE}
    result = run(
        tmp_path / "there", files, "--fast", "src/fast.py", "--gen", tmp_path / "elsewhere" / "gen.py"
    )
    folder = (result.folder / result.finding["input"]).parent
    record = json.loads((folder / "finding.json").read_bytes())
    assert "\\" not in record["root"] + "".join(record["sources"])

    # As if the other kind of system had saved it, with a source outside the project and its own Python.
    (outside,) = (name for name in record["sources"] if name.endswith("gen.py"))
    foreign, copy = ("/home/me", "_root/home/me") if ON_WINDOWS else ("D:/oi", "_root/D/oi")
    record["target"]["solvers"][0]["interpreter"] = f"{foreign}/python3"
    text = json.dumps(record, ensure_ascii=False).replace(outside.removesuffix("/gen.py"), foreign)
    write(folder, {"finding.json": text, f"sources/{copy}/gen.py": GEN})
    (tmp_path / "here").mkdir()
    folder.rename(tmp_path / "here" / "finding")
    replayed = duipai(tmp_path / "here", "repro", "finding", env={"PYTHONIOENCODING": "ascii"})
    assert replayed.code == 1, replayed.err
    assert "own copies were run" in replayed.out
    write(tmp_path / "here", {"src/fast.py": READ + "print(sum(a))"})
    assert duipai(tmp_path / "here", "repro", "finding").code == 0
