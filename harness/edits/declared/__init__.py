"""Edits an input through its declared format."""
