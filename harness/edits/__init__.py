"""Views of an input, and the edits that shrinking and mutation make through them."""
