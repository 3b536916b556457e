"""Runs a search's batches on a Dask cluster."""
