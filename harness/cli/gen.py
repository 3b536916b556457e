"""Print an input. The same flags and seed give the same input."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli import options, picking
from harness.judging.built import OWN_GENERATOR, declared_problem
from harness.model.errors import DuipaiError
from harness.model.failure import Origin, Role
from harness.model.run import SEED_MASK
from harness.model.spec import ProgramSpec
from harness.model.spelling import suggestion
from harness.model.target import Target
from harness.search.pool import WorkerPool
from harness.targets.choosing import choose_one

if TYPE_CHECKING:
    from harness.inputs.problem import Problem


def execute(arguments: Namespace) -> int:
    seed = options.seed_of(arguments)
    with redirect_stdout(sys.stderr):  # a declaration may print
        text = _generate(arguments, seed)
    sys.stdout.buffer.write(text)
    if arguments.seed is None and sys.stderr.isatty():
        sys.stdout.flush()
        print(f"(--seed {seed})", file=sys.stderr)
    return 0


def _generate(arguments: Namespace, seed: int) -> bytes:
    target = choose_one(arguments.target, options.flags_of(arguments), Path.cwd(), frozenset({"generators"}))
    name, generator = arguments.family, next(iter(target.generators), None)
    is_sized = arguments.max or bool(arguments.size)
    if generator:
        if name not in (None, OWN_GENERATOR):
            raise DuipaiError(f"{generator.name} has no families; only a declared format does")
    else:
        problem = declared_problem(target)
        assert problem
        name = name or ("random" if "random" in problem.families else next(iter(problem.families), ""))
        literals = {literal.name: literal.text for literal in problem.literals}
        known = [*problem.families, *literals]
        name = name if name in known else name.replace("_", "-")
        if name not in known:
            raise DuipaiError(
                f"{target.name} has no family {name}{suggestion(name, known)} (known: {', '.join(known)})"
            )
        if name not in problem.families:
            if is_sized:
                raise DuipaiError(f"{name} is one hand-made case, so it has one size")
            return literals[name]
        if (path := problem.families[name].path) is None:
            level, bounds = _sizes(problem, arguments)
            try:
                if is_sized:
                    return problem.generate_sized(name, seed, level, bounds)
                return problem.generate(name, seed, level)
            except DuipaiError as error:
                sizes = ", ".join(f"{field} = {size}" for field, size in bounds.items())
                raise DuipaiError(
                    f"{name} makes no input with {sizes}: {error}" if sizes else error
                ) from None
        generator = ProgramSpec.of_file(path)
    if is_sized:
        raise DuipaiError(
            f'{generator.name} picks its own sizes; if it takes one, pass --gen "{generator.name} 1000"'
        )
    return _run_generator(target, generator, seed & SEED_MASK)


def _sizes(problem: "Problem", arguments: Namespace) -> tuple[int, dict[str, int]]:
    """The lowest level that reaches every size that is asked for, and those sizes."""
    bounds = {name or problem.size_name: size for name, size in arguments.size}
    top = problem.levels - 1
    level = top if arguments.max else problem.brute_level
    for name, size in bounds.items():
        needed = problem.level_within({name: size - 1}) + 1
        if needed > top:
            raise DuipaiError(f"{name} = {size} is beyond the official limits: {problem.describe(top)}")
        level = max(level, needed)
        if not problem.is_one_number(name):
            print(f"({name} holds many values, so {size} is only their limit)", file=sys.stderr)
    return level, bounds


def _run_generator(target: Target, generator: ProgramSpec, seed: int) -> bytes:
    """Under the hooks of a search, so that a finding's seed gives its original input."""
    alone = replace(picking.reduced_to(target), generators=(generator,), declaration=target.declaration)
    with WorkerPool(alone, 1) as pool:
        results = pool.call(
            lambda worker: worker.maker.make(Origin(generator=OWN_GENERATOR), [seed], fresh=True)
        ).result()
        if fault := results.fault:
            raise DuipaiError(picking.describe_fault(pool.built, Role.GENERATOR, generator.name, fault, seed))
    if not results.outputs[0].strip():
        raise DuipaiError(f"the generator {generator.name} printed nothing")
    return results.outputs[0]
