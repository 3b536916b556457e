"""Programs of our own, which the workers run as they run a user's."""
