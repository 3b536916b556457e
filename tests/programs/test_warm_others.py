"""JavaScript, Kotlin and Java 25 run warm, and C++ does on a system with nothing from Linux."""

import shutil
import subprocess

import pytest
from commands import duipai, write
from summing import BRUTE, CPP_HEAD, SMALLEST, cpp, run, run_solvers, verdicts

READ = 'const a = require("fs").readFileSync(%s, "utf8").trim().split(/\\s+/).slice(1).map(Number), sum = a.reduce((s, x) => s + x);\n'
WARM_JS = {
    "global": READ % '"/dev/stdin"'
    + "total = (globalThis.total ?? 0) + sum; if (require.main === module) console.log(total);",
    "exits": READ % 0 + "try { process.stdout.write(`${sum}`); process.exit(); } finally { console.log(1); }",
    "lines": 'let seen = 0; require("readline").createInterface({ input: process.stdin }).on("line", (line) => {'
    'if (seen++) { console.log(eval(line.replaceAll(" ", "+"))); process.exit(0); } });',
    "events": 'let t = ""; process.stdin.setEncoding("utf8"); process.stdin.on("data", (d) => t += d).on("end", async () => {'
    'await 0; console.log(eval(t.split("\\n")[1].replaceAll(" ", "+"))); });',
}
OTHER_JS = {
    "timer": READ % 0 + "setInterval(() => { console.log(sum); process.exit(); }, 1);",
    "late-prototype": READ % 0 + "if (a.length < 8) Array.prototype.zero = 0; console.log(sum + a.zero);",
    "late-global": READ % 0 + "if (a.length < 8) zero = 0; console.log(sum + zero);",
    "rejects": READ % 0 + "console.log(sum); (async () => a[0] > 50 && a[9].x)();",
}


def says(*command):
    return (
        shutil.which(command[0]) and subprocess.run(command, input=b"", capture_output=True).returncode == 0
    )


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_javascript_gets_a_fresh_processs_verdict(tmp_path):
    solvers = {f"{name}.js": text for name, text in (WARM_JS | OTHER_JS).items()}
    result = run_solvers(tmp_path, solvers, "--shrink-time", 0, cases=30)
    assert verdicts(result) == {
        "late-prototype.js": ("wrong-answer", ""),
        "late-global.js": ("runtime-error", "ReferenceError"),
        "rejects.js": ("runtime-error", "TypeError"),
    }
    assert {result.ran_as[f"{name}.js"] for name in WARM_JS} == {"reset"}


@pytest.mark.skipif(not shutil.which("kotlinc"), reason="kotlinc is not installed")
def test_kotlin_runs_warm(tmp_path):
    source = 'package a.b\nval seen = HashSet<Int>()\nfun main() { readln(); readln().split(" ").forEach { seen += it.toInt() }; println(seen.sum()); kotlin.system.exitProcess(0) }'
    result = run(tmp_path, {"fast.kt": source})
    assert (result.shrunk, result.ran_as["fast.kt"]) == (SMALLEST, "reset")


@pytest.mark.skipif(not says("javac", "--release", "25", "--version"), reason="Java 25 is not installed")
def test_java_without_a_class_runs_warm(tmp_path):
    source = 'record Unused() {}\nint total;\nvoid main() { IO.readln(); for (var x : IO.readln().split(" ")) total += Integer.parseInt(x); IO.println(total); }'
    result = run(tmp_path, {"fast.java": source})
    assert (result.code, result.ran_as["fast.java"]) == (0, "reset")


def test_an_unknown_suffix_shows_the_settings_to_add(tmp_path):
    result = run(tmp_path, {"a.awk": "NR == 2 { print $1 }"}, "--fast", "a.awk")
    settings = result.err[result.err.index("[languages.") : result.err.index("compile =")]
    write(tmp_path, {"duipai.toml": settings + 'run = ["awk", "-f", "{source}"]'})
    assert run(tmp_path, {}, "--fast", "a.awk").shrunk == SMALLEST


@pytest.mark.skipif(
    not says("clang++", "-stdlib=libc++", "-include", "cstddef", "-fsyntax-only", "-x", "c++", "-"),
    reason="clang and libc++ are not installed",
)
def test_clang_and_libcxx_need_nothing_from_linux(tmp_path):
    gen = CPP_HEAD + (
        "int main() { mt19937 r(chrono::steady_clock::now().time_since_epoch().count());"
        'int n = uniform_int_distribution<int>(1, 20)(r); cout << n << "\\n";'
        'while (n--) cout << r() % 9 + 1 << " \\n"[!n]; }'
    )
    files = {
        "duipai.toml": '[languages.cpp]\ncompiler = "clang++"\nflags = ["-stdlib=libc++"]',
        "gen.cpp": gen,
        "brute.py": BRUTE,
        "fast.cpp": cpp(
            "cout << (s > 9 ? 0 : s) + runs++ + __gcd(-4, 2) % 2;",
            "long long total(); int runs, s = total();",
        ),
    }
    write(tmp_path, files)
    result = duipai(tmp_path, "run", "--json", "--seed", 1, env={"DUIPAI_PORTABLE": "1"})
    assert (len(result.shrunk.split()), result.finding["validity"]) == (3, "generator")
    assert (result.ran_as["gen.cpp"], result.ran_as["fast.cpp"]) == ("fork", "fork")
