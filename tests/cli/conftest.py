import pytest
from commands import write

SUM = {
    "generators/sum.py": """
        from harness.inputs import declare

        @declare
        def problem(f):
            f.integer("a", -5, 1000, brute=9)
            f.integer("b", 0, 1000, brute=9)

        problem.literal("two-zeros", "0 0", answer=0)
    """,
    "solvers/sum/brute.py": "print(sum(map(int, input().split())))\n",
    "solvers/sum/fast.py": "a, b = map(int, input().split(' '))\nprint(a + b)\n",
    "solvers/sum/bugs/carry.py": "a, b = map(int, input().split())\nprint(a + b + (a > 2 and b > 3))\n",
    "solvers/sum/samples/1.in": "500 600\n",
    "solvers/sum/samples/1.ans": "1100\n",
}


@pytest.fixture
def workspace(tmp_path):
    return write(tmp_path / "my work 题", SUM)


@pytest.fixture
def failing(workspace):
    """The workspace, with its bug as the solution."""
    folder = workspace / "solvers/sum"
    (folder / "bugs/carry.py").replace(folder / "fast.py")
    (folder / "samples/1.in").unlink()
    return workspace


@pytest.fixture
def loose(tmp_path):
    generator = "from random import randint\nprint(randint(0, 999), randint(0, 999))\n"
    files = {"gen.py": generator, "brute.py": SUM["solvers/sum/brute.py"]}
    return write(tmp_path / "loose", files | {"fast.py": SUM["solvers/sum/bugs/carry.py"]})
