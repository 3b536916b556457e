"""A declaration's checker function, as a program: `call_checker.py DECLARATION INPUT OUTPUT ANSWER`."""

from harness.scripts.serving import check

check()
