"""A small problem for the engine's tests: add up n numbers."""

from commands import duipai, write

GEN = """
import random
n = random.randint(1, 8)
print(n)
print(*[random.randint(1, 99) for _ in range(n)])
"""
READ = "n = int(input()); a = list(map(int, input().split()))\n"
BRUTE = READ + "print(sum(a))\n"
WRONG = READ + "print(sum(set(a)))\n"
SMALLEST = "2\n1 1\n"
CPP_HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n"
CPP_SUM = (
    "long long total() { int n; cin >> n; long long s = 0, x; while (n--) cin >> x, s += x; return s; }\n"
)


def cpp(main, before=""):
    """A C++ solver that can call total()."""
    return f"{CPP_HEAD}{before}\n{CPP_SUM}int main() {{ {main} }}\n"


def run(folder, files, *flags, cases=300):
    """Run with the usual generator and brute force, unless `files` has its own."""
    stems = {name.partition(".")[0] for name in files}
    usual = {f"{stem}.py": text for stem, text in (("gen", GEN), ("brute", BRUTE)) if stem not in stems}
    write(folder, usual | files)
    return duipai(folder, "run", "--json", "--seed", 1, "--cases", cases, *flags)


def run_solvers(folder, solvers, *flags, cases=300):
    return run(folder, solvers, *(word for name in solvers for word in ("--fast", name)), *flags, cases=cases)


def verdicts(result):
    return {each["solver"]: (each["verdict"], each["cause"]) for each in result.json["findings"]}
