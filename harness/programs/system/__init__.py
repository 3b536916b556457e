"""Every call that differs between operating systems. Lint keeps such calls out of the rest of the harness.

`posix` and `windows` give the same names. `posix` uses `linux` where it can, and `portable` elsewhere.
"""

import sys

from harness.programs.system.portable import Ended, Standard

if sys.platform == "win32":
    from harness.programs.system import windows as _calls
    from harness.programs.system import windows_processes as _processes
    from harness.programs.system.windows_pipes import Inlet, Outlet, Reader, named_pipe, ready
else:
    from harness.programs.system import posix as _calls
    from harness.programs.system import posix_processes as _processes
    from harness.programs.system.posix_pipes import Inlet, Outlet, Reader, named_pipe, ready

__all__ = ["Ended", "Inlet", "Outlet", "Reader", "Standard", "named_pipe", "ready"]

NAME = _calls.NAME  # of the table in languages.toml that changes a language here
CAN_FORK = _calls.CAN_FORK  # and so has named pipes and descriptors that can be replaced
CAN_PRELOAD = _calls.CAN_PRELOAD
EXECUTABLE_SUFFIX = _calls.EXECUTABLE_SUFFIX
PYTHON = _calls.PYTHON  # the usual name of the user's own
TOOL_ENCODING = _calls.TOOL_ENCODING  # of a compiler's messages

core_count = _calls.core_count
scratch_file, link, tool_path = _calls.scratch_file, _calls.link, _calls.tool_path
as_printed, pause_prompt = _calls.as_printed, _calls.pause_prompt
is_executable, shell, shell_line = _calls.is_executable, _calls.shell, _calls.shell_line
crash_name, met_closed_pipe = _calls.crash_name, _calls.met_closed_pipe

Group, Spawner, with_judge_limits = _processes.Group, _processes.Spawner, _processes.with_judge_limits
usage, peak_megabytes, wants_a_core = _processes.usage, _processes.peak_megabytes, _processes.wants_a_core
kill_family = _processes.kill_family
