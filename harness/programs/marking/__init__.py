"""Copies of a program that mark each block of code that runs."""
