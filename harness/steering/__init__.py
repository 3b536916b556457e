"""Pushes an unmodified generator towards the inputs that it can print but almost never does."""
