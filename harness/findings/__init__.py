"""From a confirmed failure to a shrunk, saved finding."""
