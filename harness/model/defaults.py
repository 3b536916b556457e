"""Defaults and choices that the flags' help names. Nothing is imported here, so that help is instant."""

DEFAULT_SECONDS = 2.0
DEFAULT_MEGABYTES = 1024
DEFAULT_SEARCH_SECONDS = 10.0
DEFAULT_SHRINK_SECONDS = 30.0
DEFAULT_NIGHT_HOURS = 8
MOST_TABLE_CELLS = 10_000
BY_VALUE = ("values", "any-order", "any-order-nested")  # each frees the order of one more level of lists
COMPARISONS = ("tokens", "ignore-case", "lines", "exact", *BY_VALUE)
PROTOCOLS = ("testlib", "kattis", "cms")
