import os
import shutil
import subprocess
import sys

import pytest
from commands import duipai, write
from summing import BRUTE, CPP_HEAD, CPP_SUM, GEN, SMALLEST, WRONG, cpp, run, run_solvers, verdicts

JAVA = """
import java.io.*;
import java.util.*;
/* public class Decoy */
class Helper { static long total; }
public class Main {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        %s
    }
}
"""
JAVA_SUM = "for (int n = in.nextInt(); n > 0; n--) Helper.total += in.nextInt();"
WRONG_IN = {
    "gcc": (
        "a.c",
        '#include <stdio.h>\nint n, x, s, seen[100];\nint main() { for (scanf("%d", &n); n--;) scanf("%d", &x), s += seen[x]++ ? 0 : x; printf("%d", s); }',
    ),
    "javac": (
        "a b.java",
        JAVA
        % "Set<Integer> s = new HashSet<>(); for (int n = in.nextInt(); n > 0; n--) s.add(in.nextInt()); for (int x : s) Helper.total += x; System.out.println(Helper.total);",
    ),
    "rustc": (
        "a-b.rs",
        'fn main() { let t = std::io::read_to_string(std::io::stdin()).unwrap(); let s: std::collections::HashSet<u32> = t.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect(); println!("{}", s.iter().sum::<u32>()); }',
    ),
    "go": (
        "a.go",
        'package main\nimport "fmt"\nfunc main() { var n, x, s int; seen := map[int]bool{}; fmt.Scan(&n); for ; n > 0; n-- { fmt.Scan(&x); if !seen[x] { s += x }; seen[x] = true }; fmt.Println(s) }',
    ),
    "node": (
        "a.js",
        'console.log([...new Set(require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).slice(1))].reduce((s, x) => s + +x, 0))',
    ),
    "python3": ("a.py", WRONG),
    "g++": (
        "a.cc",
        CPP_HEAD
        + "#include <windows.h>\n#define int long long\nsigned main() { int n, x, t = 0; set<int> s; cin >> n; while (n--) cin >> x, s.insert(x); for (int y : s) t += y; cout << t; }",
    ),
}
FEW_VALUES = GEN.replace("99", "4")


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs(tool)) for tool in WRONG_IN])
def test_a_bug_is_found_in_a_file_saved_on_windows(tmp_path, tool):
    name, text = WRONG_IN[tool]
    comment = ("# " if tool == "python3" else "// ").encode() + "求和".encode("gbk")
    saved = b"\xef\xbb\xbf" + (comment + b"\n" + text.encode()).replace(b"\n", b"\r\n")
    result = run(tmp_path / "我的 题目", {name: saved, "gen.py": FEW_VALUES}, "--fast", name)
    assert (result.finding["verdict"], result.shrunk) == ("wrong-answer", SMALLEST)


@needs("javac")
def test_java_runs_warm_however_it_ends(tmp_path):
    solvers = {
        "exits.java": JAVA
        % (
            JAVA_SUM
            + "try { System.out.println(Helper.total); System.exit(0); } finally { System.out.println(1); }"
        ),
        "closes.java": JAVA
        % (
            JAVA_SUM
            + "PrintWriter w = new PrintWriter(new FileOutputStream(FileDescriptor.out)); w.print(Helper.total); w.close(); in.close();"
        ),
        "thread.java": JAVA
        % f'new Thread(null, () -> {{ {JAVA_SUM} System.out.print(Helper.total); }}, "", 1 << 26).start();',
        "settings.java": JAVA
        % (
            JAVA_SUM
            + 'System.out.print(Helper.total + Integer.getInteger("extra", 0) + String.format("%.1f", 0.5).indexOf(44) + 1);'
            + 'System.setProperty("extra", "1"); Locale.setDefault(Locale.GERMANY);'
        ),
        "throws.java": JAVA % "int[] a = new int[in.nextInt()]; a[99] = 1;",
        "hoards.java": JAVA % "long[] a = new long[30_000_000];",
    }
    result = run_solvers(
        tmp_path, solvers, "--memory-limit", 64, "--shrink-time", 1, "--time-limit", 10, cases=100
    )
    assert verdicts(result) == {
        "throws.java": ("runtime-error", "java.lang.ArrayIndexOutOfBoundsException"),
        "hoards.java": ("memory-limit", "java.lang.OutOfMemoryError"),
    }
    assert {result.ran_as[name] for name in solvers.keys() - verdicts(result).keys()} == {"reset"}


def test_old_and_new_cpp_compile(tmp_path):
    solvers = {
        "old.cpp": '#include <cstdio>\nchar b[99]; int x, s; int main() { gets(b); while (scanf("%d", &x) > 0) s += x; printf("%d", s); }',
        "clash.cpp": '#include <string>\n#include <cstdio>\nusing namespace std;\nint data, size; int main() { scanf("%*d"); while (scanf("%d", &data) > 0) size += data; printf("%d", size); }',
        "new.cpp": '#include <bit>\n#include <cstdio>\nint x, s; int main() { scanf("%*d"); while (scanf("%d", &x) > 0) s += x; printf("%d", s + std::popcount(0u)); }',
    }
    assert run_solvers(tmp_path, solvers).code == 0


def test_executables_and_commands(tmp_path):
    write(
        tmp_path,
        {"s.c": WRONG_IN["gcc"][1], "w.py": WRONG, "run.sh": "./built\n", "w.awk": "NR == 2 { print $1 }"},
    )
    subprocess.run(["gcc", "s.c", "-o", "built"], cwd=tmp_path, check=True)
    commands = ["./built", f"{sys.executable} w.py", "cat | ./built", "run.sh", "awk -f w.awk"]
    result = run(tmp_path, {"gen.py": FEW_VALUES}, *(word for each in commands for word in ("--fast", each)))
    assert [(tmp_path / each["input"]).read_text() for each in result.json["findings"]] == [SMALLEST] * 5
    assert (result.ran_as["built"], result.ran_as["w.py"]) == ("reset", "reset")


def test_a_generator_that_cannot_be_hooked_still_shrinks(tmp_path):
    gen = 'BEGIN { srand(ARGV[1]); n = 1 + int(rand() * 40); print n; while (n--) printf "%d%s", 1 + int(rand() * 9), n ? " " : "\\n" }'
    result = run(tmp_path, {"g.awk": gen, "fast.py": WRONG}, "--gen", "awk -f g.awk")
    assert result.shrunk == SMALLEST


def test_the_cache_notices_every_change(tmp_path):
    source = '#include "k.h"\n#include <stdio.h>\nint x, s; int main() { scanf("%*d"); while (scanf("%d", &x) > 0) s += x; printf("%d", s + K + FLAG); }'
    files = {
        "fast.c": source,
        "k.h": '#include "deep/j.h"',
        "deep/j.h": "#define K 0\n#ifndef FLAG\n#define FLAG 0\n#endif",
    }
    assert run(tmp_path, files, cases=5).code == 0
    header = tmp_path / "deep" / "j.h"
    before = header.stat()
    header.write_text(header.read_text().replace("K 0", "K 1"))
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert duipai(tmp_path, "run", "--cases", 5).code == 1
    write(tmp_path, {"duipai.toml": '[languages.c]\nflags = ["-DFLAG=-1"]'})
    assert duipai(tmp_path, "run", "--cases", 5).code == 0


def test_an_unchanged_source_is_not_compiled_again(tmp_path):
    write(tmp_path, {"cc": f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\nexec g++ "$@"\n'})
    (tmp_path / "cc").chmod(0o755)
    settings = f'[languages.cpp]\ncompiler = "{tmp_path}/cc"\nheader = ""'
    for _ in range(2):
        assert (
            run(
                tmp_path,
                {
                    "duipai.toml": settings,
                    "fast.cpp": "#include <iostream>\nusing std::cin;\n"
                    + CPP_SUM
                    + "int main() { std::cout << total(); }",
                },
                cases=5,
            ).code
            == 0
        )
    assert (tmp_path / "calls").read_text().count("fast.cpp") == 1


def test_the_precompiled_header_changes_no_result(tmp_path):
    assert run(tmp_path, {"fast.cpp": cpp("cout << total();")}, cases=5).code == 0
    debugging = "#define _GLIBCXX_DEBUG\n" + cpp(
        "vector<int> v(1); v.pop_back(); cout << total() + 0 * v[0];"
    )
    solvers = {"twice.cpp": CPP_HEAD + cpp("cout << total();"), "debug.cpp": debugging}
    assert verdicts(run_solvers(tmp_path, solvers, cases=5)) == {"debug.cpp": ("runtime-error", "SIGABRT")}


def test_a_user_adds_a_language(tmp_path):
    settings = '[languages.awk]\nsuffixes = [".awk"]\nrun = ["awk", "-f", "{source}"]'
    assert run(tmp_path, {"duipai.toml": settings, "fast.awk": "NR == 2 { print $1 }"}).shrunk == SMALLEST
    write(tmp_path, {"duipai.toml": '[languages.cpp]\nflag = ["-O3"]'})
    assert "has no key `flag`" in duipai(tmp_path, "run").err


def test_without_a_compiler_python_works_and_the_rest_is_named(tmp_path):
    nothing = {"PATH": str(tmp_path / "nothing")}
    result = duipai(tmp_path, "run", "chain", "--cases", 100, env=nothing)
    assert result.code == 0
    assert "Skipped: blossom.cpp needs g++, which is not installed." in result.out
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.cpp": cpp("")})
    result = duipai(tmp_path, "run", env=nothing)
    assert (result.code, result.err) == (2, "error: fast.cpp needs g++, which is not installed\n")


@needs("pypy3")
def test_pypy_runs_warm(tmp_path):
    files = {"right.py": "print(sum(map(int, open(0).read().split()[1:])))", "wrong.py": WRONG}
    flags = ["--gen", "pypy3 gen.py", "--fast", "pypy3 right.py", "--fast", "pypy3 wrong.py"]
    result = run(tmp_path, files | {"gen.py": FEW_VALUES}, *flags, cases=30)
    assert (result.finding["solver"], result.shrunk) == ("wrong.py", SMALLEST)
    assert set(result.ran_as.values()) == {"reset"}
