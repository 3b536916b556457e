"""Writes the source of a declaration from examples whose layout is known."""
