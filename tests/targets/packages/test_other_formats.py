from commands import duipai, write
from packages import FIRST, FROM_ZERO, GENERATOR, RIGHT, VALID, caught, contents, verdicts

QUICK = "--json", "--jobs", "1", "--shrink-time", "3"
CHECKER = "import sys; sys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())"
POLYGON = {
    "problem.xml": """
        <problem>
          <judging input-file="" output-file="">
            <testset name="tests">
              <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
              <input-path-pattern>tests/%02d</input-path-pattern>
              <answer-path-pattern>tests/%02d.a</answer-path-pattern>
              <tests><test method="manual"/><test method="generated" cmd="gen 40 7"/></tests>
            </testset>
          </judging>
          <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
          <assets>
            <checker type="testlib"><source path="files/check.py"/></checker>
            <validators><validator><source path="files/val.py"/></validator></validators>
            <solutions>
              <solution tag="wrong-answer"><source path="solutions/ok.py"/></solution>
              <solution tag="main"><source path="solutions/wa.py"/></solution>
              <solution tag="rejected"><source path="solutions/zero.py"/></solution>
            </solutions>
          </assets>
        </problem>
    """,
    "tests/01": b"2\r\n1 2\r\n",
    "files/gen.py": GENERATOR,
    "files/check.py": CHECKER,
    "files/val.py": VALID % (0, 3),
    "solutions/wa.py": RIGHT,
    "solutions/ok.py": FIRST,
    "solutions/zero.py": FROM_ZERO,
}


def test_polygon_goes_by_tags_makes_its_tests_and_scales_its_generator_down(tmp_path):
    before = contents(write(tmp_path / "p", POLYGON))
    result = duipai(tmp_path, "test", "p", *QUICK)
    assert verdicts(result)["wa.py", "tests/02"] == "accepted"
    assert caught(result) == {"ok.py": "wrong-answer"} and result.json["survived"] == ["zero.py"]
    result = duipai(tmp_path, "run", "p", "--plain", "--cases", "64", "--seed", "1", *QUICK)
    assert result.shrunk == "1\n-1\n"
    assert contents(tmp_path / "p") == before


def test_polygon_refuses_an_unknown_tag(tmp_path):
    write(tmp_path, POLYGON | {"problem.xml": POLYGON["problem.xml"].replace("rejected", "odd")})
    result = duipai(tmp_path, "test")
    assert result.code == 2 and "the tag odd" in result.err


def test_library_checker_has_parameters_shared_headers_and_a_grader(tmp_path):
    files = {
        "common/io.h": "#include <cstdio>\n#include <cstdlib>",
        "kind/p/info.toml": """
            timelimit = 2.0
            tests = [{ name = "example.in", number = 1 }, { name = "up.cpp", number = 2 }]
            solutions = [{ name = "f.cpp", function = true, expect = "WA" }]
            checker = "checker.py"
            verifier = "verifier.py"
            params = { TOP = 7 }
        """,
        "kind/p/gen/example_00.in": "1\n3\n",
        "kind/p/gen/up.cpp": """
            #include "io.h"
            #include "../params.h"
            int main(int, char **v) { printf("2\\n%lld %d\\n", TOP, 10 * atoi(v[1])); }
        """,
        "kind/p/sol/correct.cpp": """
            #include "io.h"
            int main() { int m = -99, x; scanf("%d", &x); while (scanf("%d", &x) > 0) m = x > m ? x : m; printf("%d", m); }
        """,
        "kind/p/sol/f.cpp": "int solve(int x) { return x; }",
        "kind/p/grader/grader.cpp": """
            #include "io.h"
            int solve(int); int main() { int n, x; scanf("%d %d", &n, &x); printf("%d", solve(x)); }
        """,
        "kind/p/checker.py": CHECKER,
        "kind/p/verifier.py": VALID % (0, 3),
    }
    before = contents(write(tmp_path, files))
    result = duipai(tmp_path / "kind/p", "test", *QUICK)
    assert result.code == 0 and contents(tmp_path) == before
    assert [test for (_, test), word in verdicts(result).items() if word != "accepted"] == ["up_01"]


def test_a_data_folder_takes_a_solution_from_a_flag(tmp_path):
    data = {"d/max2.in": "2\n1 2\n", "d/max2.out": "2", "d/max10.in": "1\n4\n", "d/max10.ans": "4\n"}
    write(tmp_path, data | {"a.py": FIRST})
    result = duipai(tmp_path, "test", "d", "--fast", "a.py", *QUICK)
    assert list(verdicts(result).items()) == [
        (("a.py", "max2"), "wrong-answer"),
        (("a.py", "max10"), "accepted"),
    ]
    assert result.shrunk == "2\n1 2\n"


def test_hydros_settings(tmp_path):
    settings = "filename: max\nsubtasks: [{id: 1, time: 500ms, memory: 64m, cases: [{input: 1.in, output: 1.out}]}]\n"
    files = {
        "problem.yaml": "title: Largest",
        "testdata/config.yaml": settings,
        "testdata/1.in": "2\n1 2\n",
        "testdata/1.out": "2\n",
        "std.py": "print(max(open('max.in').read().split()[1:]), file=open('max.out', 'w'))",
    }
    result = duipai(write(tmp_path, files), "test", *QUICK)
    assert result.code == 0 and [each["group"] for each in result.json["results"]] == ["subtask 1"]
    result = duipai(write(tmp_path, {"testdata/config.yaml": settings + "checker_type: lemon"}), "test")
    assert result.code == 2 and "lemon" in result.err
