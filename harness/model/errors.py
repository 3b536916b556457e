"""Errors that users see as a message, never as a traceback."""


class DuipaiError(Exception):
    """Nothing trustworthy can be checked. The message names the program or file, and the cause."""


class InvalidInput(DuipaiError):
    """An input breaks its declared format. The message names the line and the field."""


class ClusterError(DuipaiError):
    """A fault of the cluster itself, which every target would meet."""
