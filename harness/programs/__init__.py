"""Building and running users' programs."""
