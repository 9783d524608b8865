"""Failing a test on any logged error that it did not expect.

PERMEAR logs a fault in one of its parts and goes on. Without this, a detector that crashed would pass every test of
what it stays silent on.
"""

import logging
import re

import pytest

# Home Assistant looks for these programs, which only sound and pictures need.
_NOT_INSTALLED = r"^haffmpeg\.core: FFmpeg fails|Error loading libturbojpeg"


class ErrorLog(logging.Handler):
    """The errors that were logged during one test, by PERMEAR or by Home Assistant."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []
        self.patterns = []

    def emit(self, record):
        self.lines.append(f"{record.name}: {self.format(record)}")

    def take_unexpected(self):
        lines, self.lines = self.lines, []
        return [line for line in lines if not any(re.search(pattern, line) for pattern in self.patterns)]


_LOG = pytest.StashKey[ErrorLog]()


@pytest.fixture
def allow_errors(request):
    """Call it with patterns for "logger: message", where a fixture or only one case of a test causes the errors."""
    return lambda *patterns: request.node.stash[_LOG].patterns.extend(patterns)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    log = item.stash[_LOG] = ErrorLog()
    log.patterns = [_NOT_INSTALLED] + [
        pattern for marker in item.iter_markers("allow_errors") for pattern in marker.args
    ]
    logging.getLogger().addHandler(log)
    try:
        return (yield)
    finally:
        logging.getLogger().removeHandler(log)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    _check(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    yield
    _check(item)


def _check(item):
    if lines := item.stash[_LOG].take_unexpected():
        pytest.fail("Errors were logged:\n" + "\n".join(lines[:5]), pytrace=False)
