"""`test`: every solver on every stored test, held to the verdict that it is filed under."""
