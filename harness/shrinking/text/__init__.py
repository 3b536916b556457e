"""Shrinks an input from its text alone, by inferring its layout and the rules that it follows."""

from harness.shrinking.text.schedule import shrink_text

__all__ = ["shrink_text"]
