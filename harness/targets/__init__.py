"""From what the user has on disk to a target."""
