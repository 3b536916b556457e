"""From one input to one verdict."""
