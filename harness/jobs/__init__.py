"""What the commands do, apart from showing it."""
