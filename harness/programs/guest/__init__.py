"""Code that runs inside users' programs. It imports nothing from the harness."""
