"""Runs one command, and turns whatever stops it into a message and an exit code."""

import argparse
import io
import os
import sys
from importlib import import_module

from harness.cli import commands as flags
from harness.model.errors import DuipaiError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

INTERRUPTED, BROKEN_PIPE = 130, 141


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> "NoReturn":
        raise DuipaiError(f"{message}; see `{self.prog} --help`")


def dispatch(name: str, words: list[str], commands: dict[str, str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = _execute(name, words, commands)
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # the reader has gone, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except KeyboardInterrupt:
        return _fail("interrupted", words, INTERRUPTED)
    except DuipaiError as error:
        return _fail(str(error), words, 2)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), words, 2)
    except Exception as error:  # Python's own exit code, 1, would claim a finding
        if os.environ.get("DUIPAI_DEBUG"):
            raise
        return _fail(f"internal error: {error!r}; DUIPAI_DEBUG=1 shows where", words, 2)


def _execute(name: str, words: list[str], commands: dict[str, str]) -> int:
    if name == "--version":
        from importlib.metadata import version

        print(f"duipai {version('duipai')}")
        return 0
    if name not in commands:
        from harness.model.spelling import suggestion

        raise DuipaiError(
            f"there is no command {name}{suggestion(name, commands) or '; see `duipai --help`'}"
        )
    add_flags = getattr(flags, f"{name}_flags")
    parser = Parser(prog=f"duipai {name}", description=add_flags.__doc__, allow_abbrev=False)
    add_flags(parser)
    arguments = parser.parse_intermixed_args(words)
    import signal

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code: int = import_module(f"harness.cli.{name}").execute(arguments)
    return code


def _fail(message: str, words: list[str], code: int) -> int:
    import json

    from harness.reporting.text import printable

    if code != INTERRUPTED:
        print(f"error: {printable(message)}", file=sys.stderr)
    if "--json" in words:
        empty = {"cases": 0, "distinct": 0, "seconds": 0, "findings": [], "leads": []}
        print(json.dumps({"status": "error", **empty, "message": message}))
    return code
