"""Code that several of the catalogue's solvers import."""
