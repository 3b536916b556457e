"""The kinds of value that a format can hold. Each can be drawn, picked, read and shown."""
