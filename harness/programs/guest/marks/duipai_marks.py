"""The bytes that a marked script sets as it runs. The folder goes on its path, so nothing else is here."""

import mmap
import os

with open(os.environ["DUIPAI_MARKS"], "r+b") as file:
    marks = mmap.mmap(file.fileno(), 0)
