"""Parses users' Python, from any thread."""

import ast
import threading
import warnings
from pathlib import Path

# Targets are built in threads, and neither warning filters nor Python 3.11's parser are safe in several.
_PARSING = threading.Lock()


def parse(text: bytes, path: Path) -> ast.Module:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(text, str(path))
