import os
import signal

import pytest
from debian_fixtures import gnugo, records  # noqa: F401


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and the tests that send one would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("unsanitized") and "asan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("not run under AddressSanitizer")
