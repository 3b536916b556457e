"""A declaration's families, as a generator: `make_inputs.py DECLARATION SEED < REQUEST`."""

from harness.scripts.serving import make_input

make_input()
