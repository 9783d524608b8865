"""Fixtures for every test."""

import pytest

# Imported before any test runs, or the pytest plugin's own package of this name hides ours.
import custom_components  # noqa: F401

from .telegram_server import telegram  # noqa: F401


@pytest.fixture(autouse=True)
def _custom_integrations(request):
    """Let Home Assistant find PERMEAR, without starting one for the tests that need none."""
    if "hass" in request.fixturenames:
        request.getfixturevalue("enable_custom_integrations")
