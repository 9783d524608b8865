import asyncio

import pytest
from pytest_homeassistant_custom_component.common import async_fire_time_changed_exact

from custom_components.permear.delivery.notify import notify_targets_for


def target_for(hass, name):
    [target] = notify_targets_for(hass, name)
    return target


@pytest.fixture
def wait(hass, freezer):
    """Let so many seconds pass, without waiting for calls that hang."""

    async def wait(seconds):
        for _ in range(seconds):
            await asyncio.sleep(0)
            freezer.tick(1)
            async_fire_time_changed_exact(hass)
            await hass.async_block_till_done()

    return wait
