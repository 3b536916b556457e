"""The arguments of functions: the values that each may take, their notation, and what examples suggest."""
