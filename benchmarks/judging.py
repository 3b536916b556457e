"""Throughput with checkers, interactors, sanitizers, large inputs and Java."""

import shutil
from collections.abc import Iterator

from benchmarks import loops
from benchmarks.loops import USUAL_LOOP, Row

SECONDS = 4
CHECKERS = {
    "check_cpp": """#include <bits/stdc++.h>
        int main(int, char **v) {
            std::ifstream in(v[1]), out(v[2]), ans(v[3]); int n; std::string a, b;
            in >> n; out >> a; ans >> b; return a != b;
        }""",
    "check_py": """import sys
given, output, answer = (open(path).read().split() for path in sys.argv[1:])
sys.exit(output != answer)""",
}
GUESSING = {
    "gen_cpp": """#include <bits/stdc++.h>
        int main(int, char **v) { std::cout << std::mt19937(atoi(v[1]))() % 1000 + 1; }""",
    "judge_cpp": """#include <bits/stdc++.h>
        int main(int, char **v) {
            int secret, guess; std::ifstream(v[1]) >> secret;
            for (int i = 0; i < 10 && std::cin >> guess; i++) {
                std::cout << (guess == secret ? '=' : secret < guess ? '<' : '>') << std::endl;
                if (guess == secret) return 0;
            }
            return 1;
        }""",
    "fast_cpp": """#include <bits/stdc++.h>
        int main() {
            for (int low = 1, high = 1000;;) {
                int middle = (low + high) / 2; char reply;
                std::cout << middle << std::endl; std::cin >> reply;
                if (reply == '=') return 0;
                reply == '<' ? high = middle - 1 : low = middle + 1;
            }
        }""",
}
LARGE = {
    "gen_cpp": """#include <bits/stdc++.h>
        int main(int, char **v) {
            std::mt19937 r(atoi(v[1])); int n = 1000000; printf("%d\\n", n);
            while (n--) printf("%d ", (int)(r() % 1000000000));
        }""",
    "brute_cpp": """#include <bits/stdc++.h>
        int main() {
            int n, x; long long s = 0;
            for (scanf("%d", &n); n--;) scanf("%d", &x), s += x;
            printf("%lld\\n", s);
        }""",
    "fast_cpp": """#include <bits/stdc++.h>
        int main() {
            std::ios::sync_with_stdio(false); int n; std::cin >> n; std::vector<int> a(n);
            for (int &x : a) std::cin >> x;
            std::cout << std::accumulate(a.begin(), a.end(), 0LL) << "\\n";
        }""",
}


def checkers() -> Iterator[Row]:
    for name in ("cpp", "mixed", "python"):
        with loops.scratch(*loops.workload(name), **CHECKERS) as folder:
            tokens = loops.our_rate(folder, SECONDS)
            for checker, language in (("check.cpp", "C++"), ("check.py", "Python")):
                checked = loops.our_rate(folder, SECONDS, "--checker", checker)
                yield loops.versus(
                    f"`{name}` with a {language} checker, against tokens", checked, tokens, 0.5
                )


def measure() -> Iterator[Row]:
    loops.warm_the_header()
    loops.warm_the_header("--sanitize")
    yield from checkers()
    with loops.scratch(**GUESSING) as folder:
        step = "{gen} $i > in && {{ {fast} < pipe | {judge} in out > pipe; }}".format(
            **loops.commands(folder)
        )
        ours = loops.our_rate(folder, SECONDS, "--interactor", "judge.cpp")
        yield loops.versus("Interactive: ten questions", ours, loops.bash_rate(step, SECONDS), 2)
    with loops.scratch(*loops.workload("cpp")) as folder:
        step = USUAL_LOOP.format(
            **loops.commands(folder, "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS")
        )
        theirs = loops.bash_rate(f"export ASAN_OPTIONS=detect_leaks=0; {step}", SECONDS)
        yield loops.versus("`cpp` with --sanitize", loops.our_rate(folder, SECONDS, "--sanitize"), theirs, 2)
    with loops.scratch(**LARGE) as folder:
        theirs = loops.bash_rate(USUAL_LOOP.format(**loops.commands(folder)), SECONDS)
        yield loops.versus("10 MB inputs, all C++", loops.our_rate(folder, SECONDS), theirs, 2)
    if not shutil.which("javac"):
        yield "Java solution", "", "skipped: no javac", True
        return
    sources = (
        loops.HERE / "corpus" / "project-schedule" / name for name in ("gen.py", "brute.py", "fixed.java")
    )
    with loops.scratch(*sources) as folder:
        theirs = loops.bash_rate(USUAL_LOOP.format(**loops.commands(folder)), SECONDS)
        yield loops.versus("Java solution", loops.our_rate(folder, SECONDS), theirs, 10)
