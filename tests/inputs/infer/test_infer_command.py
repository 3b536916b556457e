"""`duipai infer` writes a declaration that the next run uses."""

import shlex

from commands import duipai, write
from summing import BRUTE, GEN, READ

WRONG = READ + "print(sum(a) + (n == 2))"
SAMPLES = {"1.in": "3\n5 1 5\n", "1.ans": "11\n", "2.in": "1\n70\n", "2.ans": "70\n"}


def samples(prefix=""):
    return {f"samples/{prefix}{name}": text for name, text in SAMPLES.items()}


def suggested_run(result):
    assert result.code == 0, result.err
    return duipai(result.folder, *shlex.split(result.out.partition("then: duipai")[2]), "--json")


def test_it_writes_gen_py_and_never_overwrites_it(tmp_path):
    write(tmp_path, {"brute.py": BRUTE, "fast.py": WRONG} | samples())
    assert suggested_run(duipai(tmp_path, "infer")).finding["family"] != "inferred"
    text = (tmp_path / "gen.py").read_text() + "# corrected\n"
    (tmp_path / "gen.py").write_text(text)
    again = duipai(tmp_path, "infer")
    assert (again.code, (tmp_path / "gen.py").read_text()) == (2, text)
    assert "already has a declaration" in again.err


def test_a_problem_of_a_contest_gets_its_own_file(tmp_path):
    write(tmp_path, {"A.py": WRONG, "A_brute.py": BRUTE, "B.py": "input()"} | samples("A"))
    assert suggested_run(duipai(tmp_path, "infer", "A.py")).finding["family"] != "inferred"
    assert "# guess" in (tmp_path / "A_gen.py").read_text()


def test_the_users_generator_keeps_its_role(tmp_path):
    write(tmp_path, {"brute.py": BRUTE, "fast.py": WRONG, "gen.py": GEN})
    assert suggested_run(duipai(tmp_path, "infer")).finding["family"] != "generator"
    assert duipai(tmp_path, "run", "--json").finding["family"] == "generator"
    assert "_gen.py is in the way" in duipai(tmp_path, "infer").err


def test_it_says_why_it_cannot(tmp_path):
    write(tmp_path, {"fast.py": WRONG})
    assert "no generator, and no sample" in duipai(tmp_path, "infer").err
    write(tmp_path, {"samples/1.in": "a b\n1\n\n2 3 x\n", "samples/2.in": "7 7 7\nq\n"})
    result = duipai(tmp_path, "infer")
    assert (result.code, "no layout" in result.err, (tmp_path / "gen.py").exists()) == (2, True, False)
