"""`check(fast, naive)`: compares two Python functions or classes inside the caller's own process."""
