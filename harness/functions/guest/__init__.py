"""The parts of the drivers that run inside a user's program."""
