"""Native programs that depend on a fresh process get the verdict of one, on the fastest sound rung."""

import pytest
from summing import CPP_HEAD, SMALLEST, cpp, run, run_solvers

RESET = {
    "globals": cpp(
        "s += total(); big[s * 997]++; cout << s * big[s * 997] - seed + 7; seed++;",
        "long long s; int seed = 7, big[5000000];",
    ),
    "heap": cpp(
        "int *p = (int *)calloc(99999, 4); p[5000] += total(); v.push_back(1); cout << p[5000] * v.size();",
        "vector<int> v;",
    ),
    "constructors": cpp("", "long long total(); struct A { long long s = total(); ~A() { cout << s; } } a;"),
    "statics": cpp(
        "static int k = 0; thread_local int t = 0; cout << total() + k++ + t++ + errno; errno = 5;"
    ),
    "exit": cpp('s = total(); atexit([] { printf("%lld", s); }); exit(0);', "long long s;"),
    "raw-exit": cpp(
        "cout << total() << endl; cout << 1; syscall(SYS_exit_group, 0);",
        "#include <unistd.h>\n#include <sys/syscall.h>",
    ),
    "unsynced": cpp("ios::sync_with_stdio(0); cin.tie(0); cout << total(); cout << hex;"),
    "descriptors": cpp(
        "char b[999] = {}, *p; read(0, b, 998); close(0); long s = 0; for (long n = strtol(b, &p, 10); n--;) s += strtol(p, &p, 10);"
        'int fd = dup(1); close(1); dprintf(fd, "%ld", s + fd);',
        "#include <unistd.h>",
    ),
    "fread": cpp(
        'fread(b, 1, sizeof b, stdin); int n = get(), s = 0; while (n--) s += get(); printf("%d", s); fclose(stdin); fclose(stdout);',
        "char b[1 << 22], *p = b; int get() { int x = 0; while (*p < 48) p++; while (*p >= 48) x = x * 10 + *p++ - 48; return x; }",
    ),
    "library-state": cpp("cout << total() + rand() - 1804289383 + fegetround(); fesetround(FE_UPWARD);"),
    "huge-block": cpp("int *p = (int *)calloc(100000000, 4); p[77777777] += total(); cout << p[77777777];"),
    "exceptions": cpp("try { throw total(); } catch (long long s) { cout << s; }"),
    "clock": cpp(
        "int rounds = 0; while (clock() < CLOCKS_PER_SEC / 500) rounds++; cout << total() * (rounds > 0);"
    ),
    "freopen": cpp('freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); cout << total();'),
    "fstream": cpp(
        'ifstream in("input.txt"); ofstream out("output.txt"); cin.rdbuf(in.rdbuf()); out << total();'
    ),
}
FORK = {
    "threads": cpp("long long s; thread t([&] { s = total(); }); t.join(); cout << s;"),
    "children": cpp(
        "if (!fork()) cout << total(); else wait(0);", "#include <unistd.h>\n#include <sys/wait.h>"
    ),
    "signals": cpp("cout << total() + (signal(SIGUSR1, SIG_IGN) != SIG_DFL);"),
    "mmap": cpp(
        "char *p = (char *)mmap(0, 4096, PROT_READ, MAP_PRIVATE, 0, 0); long s = 0; for (long n = strtol(p, &p, 10); n--;) s += strtol(p, &p, 10); cout << s;",
        "#include <sys/mman.h>",
    ),
}


@pytest.mark.parametrize(("programs", "rung"), [(RESET, "reset"), (FORK, "fork")], ids=["reset", "fork"])
def test_right_programs_agree(tmp_path, programs, rung):
    solvers = {f"{name}.cpp": text for name, text in programs.items()}
    result = run_solvers(tmp_path, solvers, cases=400)
    assert (result.code, result.json["cases"]) == (0, 400), result.out
    assert {name: result.ran_as[name] for name in solvers} == dict.fromkeys(solvers, rung)
    assert result.json["problems"][0]["notes"] == []


def test_a_bug_that_leftover_state_would_hide_is_found(tmp_path):
    hidden = cpp(
        "long long s = total(); cout << (s == 150 && !ready[99999] ? 0 : s); ready[99999] = 1;",
        "int ready[100000];",
    )
    result = run(tmp_path, {"fast.cpp": hidden}, cases=20000)
    assert result.finding["verdict"] == "wrong-answer"
    assert sum(map(int, result.shrunk.split()[1:])) == 150


def test_failing_only_when_warm_is_not_blamed(tmp_path):
    result = run(tmp_path, {"fast.cpp": cpp('cout << total() + !!getenv("LD_BIND_NOW");')})
    assert (result.code, result.json["cases"], result.ran_as["fast.cpp"]) == (0, 300, "fresh")


def test_failing_only_when_fresh_is_caught_by_the_audit(tmp_path):
    result = run(tmp_path, {"fast.cpp": cpp('cout << total() + !getenv("LD_BIND_NOW");')})
    assert (result.finding["verdict"], result.shrunk) == ("wrong-answer", "1\n1\n")


def test_a_deep_recursion_has_a_judges_stack(tmp_path):
    deep = (
        "long long down(int d) { volatile char pad[1000]; pad[0] = 0; return d ? down(d - 1) + pad[0] : 0; }"
    )
    assert run(tmp_path, {"fast.cpp": cpp("cout << total() + down(100000);", deep)}, cases=10).code == 0


@pytest.mark.parametrize("seeding", ["srand(time(0));", "srand(7);", ""])
def test_a_c_generator_follows_the_seed(tmp_path, seeding):
    gen = f'#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() {{ {seeding} printf("2\\n%d %d\\n", rand() % 9999, rand() % 9999); }}'
    result = run(tmp_path, {"gen.c": gen, "fast.py": "input(); print(sum(map(int, input().split())))"})
    assert (result.code, result.json["distinct"], result.json["problems"][0]["notes"]) == (0, 300, [])


def test_a_generator_that_writes_a_named_file(tmp_path):
    gen = (
        CPP_HEAD
        + 'int main() { freopen("cows.txt", "w", stdout); int n = rand() % 5 + 1; cout << n << "\\n"; while (n--) cout << rand() % 9 + 1 << " \\n"[!n]; }'
    )
    fast = 'print(sum(set(map(int, open("cows.txt").read().split()[1:]))))'
    assert run(tmp_path, {"gen.cpp": gen, "fast.py": fast}).shrunk == SMALLEST
