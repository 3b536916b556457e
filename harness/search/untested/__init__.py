"""Finds what a search did not test: sizes, values and lines."""
