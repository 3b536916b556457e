"""What every catalogue problem must have.

The plugin runs the searches, for the files in solvers/. With `duipai_examples` it also holds each
bug's shrunk input to the size of the example that is required here.
"""

import pytest
from commands import ROOT

from harness.cli.pytest_checks import example_of, is_too_slow
from harness.inputs.families import SHAPE_WEIGHTS
from harness.inputs.loading import load_problem
from harness.targets.workspace import Workspace, stored_tests

CATALOGUE = Workspace(ROOT)


def test_bugs_are_held_to_their_examples(pytestconfig):
    assert pytestconfig.getini("duipai_examples")


def test_every_declaration_has_its_solvers():
    declared = sorted(path.stem for path in ROOT.glob("generators/[!_]*.py"))
    assert declared == CATALOGUE.problems()
    assert len(declared) >= 22


@pytest.mark.parametrize("name", CATALOGUE.problems())
def test_problem_is_complete(name):
    assert {"brute.py", "fast.py"} <= {source.name for source in CATALOGUE.programs(name, {})}
    assert any(test.answer for test in stored_tests(CATALOGUE.folder(name)))
    families = load_problem(CATALOGUE.declaration(name)).families.keys()
    assert {"random", "dense", "sparse"} <= families
    assert len(families - SHAPE_WEIGHTS.keys()) >= 2
    wrong = [bug.path for bug in CATALOGUE.programs(name, {}, "bugs") if not is_too_slow(bug.path)]
    assert len(wrong) >= 2
    assert [bug.name for bug in wrong if not example_of(bug)] == []
