"""The longest way through a grid or a matrix: a corridor that turns at every wall."""


def corridor(height: int, width: int, *, sideways: bool) -> list[int]:
    """The cells, in order, of a path along every second row, or along every second column."""
    lines, length = (height, width) if sideways else (width, height)
    path: list[tuple[int, int]] = []
    for line in range(lines):
        along = range(length) if line % 4 < 2 else range(length)[::-1]
        path += [(line, at) for at in (along if line % 2 == 0 else along[-1:])]
    return [line * width + at if sideways else at * width + line for line, at in path]
