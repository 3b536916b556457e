"""Input formats, and everything derived from one."""
