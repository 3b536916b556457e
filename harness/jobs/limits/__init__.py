"""Time and memory as size grows."""
