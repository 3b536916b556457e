"""Shrinks an input through its declared format."""
