"""Edits an input from its text alone."""
