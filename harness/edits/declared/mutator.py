"""Mutates the inputs of a declared problem."""

from collections.abc import Iterator
from functools import partial
from random import Random

from harness.edits.declared.view import DeclaredView
from harness.edits.mutation import walk_from
from harness.inputs.problem import Problem
from harness.model.errors import InvalidInput


class DeclaredMutator:
    def __init__(self, problem: Problem, level: int | None = None) -> None:
        """Every mutant is valid, and fits the `level` if there is one."""
        self._problem, self._level = problem, level

    def mutants(self, parent: bytes, random: Random) -> Iterator[bytes]:
        """A parent that breaks the format has none."""
        try:
            parent = self._problem.canonical(parent, any_layout=True)
        except InvalidInput:
            return iter(())
        return walk_from(parent, partial(DeclaredView, self._problem, level=self._level), random)
