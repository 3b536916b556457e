"""Shrinks a generated input by editing the generator's draws."""
