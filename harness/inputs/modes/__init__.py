"""The ways to run a declaration: each answers its calls with values from a different source."""
