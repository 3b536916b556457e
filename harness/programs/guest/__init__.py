"""Code that runs inside users' programs, or starts them."""
