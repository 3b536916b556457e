import shutil

from commands import ROOT, duipai, write


def regressions(workspace):
    return {path.name: path.read_text() for path in workspace.glob("solvers/sum/regressions/*")}


def test_a_promoted_finding_outlives_the_reports(failing):
    duipai(failing, "run")
    assert duipai(failing, "promote", "--name", "carry").code == 0
    assert "Already kept" in duipai(failing, "promote").out
    assert regressions(failing) == {"carry.in": "3 4\n", "carry.ans": "7\n"}
    shutil.rmtree(failing / "reports")
    assert duipai(failing, "run", "--cases", 1, "--json").shrunk == "3 4\n"


def test_nothing_is_overwritten(failing):
    duipai(failing, "run")
    write(failing, {"solvers/sum/regressions/old.in": "1 1\n"})
    assert "already exists" in duipai(failing, "promote", "--name", "old").err
    assert "cannot be a name" in duipai(failing, "promote", "--name", "../x").err
    assert regressions(failing) == {"old.in": "1 1\n"}


def test_the_answer_is_that_of_the_corrected_reference(failing):
    folder = failing / "solvers/sum"
    right = (folder / "brute.py").read_text()
    write(folder, {"brute.py": (folder / "fast.py").read_text(), "fast.py": right})
    finding = duipai(failing, "run", "--json").finding
    write(folder, {"brute.py": right})
    assert "another answer" in duipai(failing, "promote", finding["id"]).out
    assert regressions(failing)[f"{finding['id']}.ans"] == "7\n"


def test_a_loose_finding_needs_a_problem(loose, workspace):
    folder = (loose / duipai(loose, "run", "--json").finding["input"]).parent
    result = duipai(loose, "promote")
    assert result.code == 2
    assert "--to NAME" in result.err
    assert duipai(workspace, "promote", folder, "--to", "sum").code == 0
    assert len(regressions(workspace)) == 2


def test_the_catalogue_is_never_written_to(workspace):
    write(workspace, {"mine.py": "print('Yes')\n"})
    before = list(ROOT.glob("solvers/nim/regressions/*"))
    assert duipai(workspace, "run", "nim", "--fast", "mine.py").code == 1
    result = duipai(workspace, "promote")
    assert result.code == 2
    assert "built in" in result.err
    assert list(ROOT.glob("solvers/nim/regressions/*")) == before
