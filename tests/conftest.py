import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_settings(tmp_path_factory):
    """The tests neither fill the user's build cache nor read the user's settings."""
    root = tmp_path_factory.getbasetemp()
    shared = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DUIPAI_CACHE", str(shared / "build cache 缓存"))
        patch.setenv("XDG_CONFIG_HOME", str(shared / "config"))
        yield
