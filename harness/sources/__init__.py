"""Where inputs come from. Each source is one module, with one line in `choosing.py`."""
