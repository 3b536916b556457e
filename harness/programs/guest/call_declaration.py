"""A declaration's generator or checker function, as a program. Unlike its neighbours it uses the harness."""

from harness.programs.declared import serve

serve()
