"""`infer`: write a declaration of a target's input, for the user to correct."""

from dataclasses import replace
from pathlib import Path

from harness.judging.built import BuiltTarget
from harness.model.errors import DuipaiError
from harness.model.target import Target
from harness.programs.arena import Arena
from harness.sources.inferred import inference_for
from harness.sources.mutated import LARGEST_PARENT, small_tests


def write_declaration(target: Target, folder: Path) -> Path:
    """Returns the new file, which is in `folder`."""
    if target.declaration:
        raise DuipaiError(f"{target.name} already has a declaration, {target.declaration}")
    path = folder / _file_name(target, folder)
    if path.exists():
        raise DuipaiError(f"{path} is in the way; rename or delete it")
    source = inferred_source(target)
    with path.open("x", encoding="utf-8") as file:
        file.write(source)
    return path


def _file_name(target: Target, folder: Path) -> str:
    """A leading underscore gives a file no role, so the guesses do not displace the user's generator."""
    name = "gen.py" if target.name == folder.name else f"{target.name}_gen.py"
    return f"_{name}" if target.generators else name


def inferred_source(target: Target) -> str:
    if not (target.generators or small_tests(target)):
        raise DuipaiError(
            f"{target.name} has no generator, and no sample of up to {LARGEST_PARENT:,} bytes; "
            "save one as samples/1.in, or pass --gen"
        )
    with Arena() as arena:
        inference = inference_for(BuiltTarget(replace(target, solvers=()), arena)).result()
    if inference is None:
        examples = "what the generator prints" if target.generators else "the samples"
        raise DuipaiError(
            f"no layout that duipai knows fits {examples}, so nothing was written. "
            "Check that each is one whole input, or declare the format by hand, as in `duipai new`"
        )
    return inference.declaration
