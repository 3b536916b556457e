import os
import signal

import pytest

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_settings(tmp_path_factory):
    """The tests neither fill the user's build cache nor read the user's settings."""
    root = tmp_path_factory.getbasetemp()
    shared = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DUIPAI_CACHE", str(shared / "build cache 缓存"))
        patch.setenv("XDG_CONFIG_HOME", str(shared / "config"))
        yield
