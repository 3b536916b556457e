"""Targets, batches, budgets and what they find."""
