"""Where a search's batches run: on the local crew, or on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from harness.model.errors import ClusterError
from harness.search.pool import Executor, WorkerPool


@contextmanager
def executor_for(address: str | None, pool: WorkerPool) -> Iterator[Executor]:
    """On entry every worker has built the crew's target; on exit they let it go."""
    if address is None:
        yield pool
        return
    if not find_spec("distributed"):
        raise ClusterError("--scheduler needs Dask: in duipai's clone, run pip install '.[cluster]'")
    from harness.search.cluster.client import Cluster

    cluster = Cluster(address, pool)
    try:
        cluster.open()
        yield cluster
    finally:
        cluster.close()
