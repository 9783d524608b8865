from unittest.mock import Mock

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component

from custom_components.permear.models.data import DataProvider
from custom_components.permear.models.gate import Gate
from tests.scripted_model import add_data_model

HIDDEN = "a device you cannot see"


@pytest.fixture
async def gate(hass):
    assert await async_setup_component(hass, "homeassistant", {})
    gate = Gate(hass, HIDDEN)
    stop = gate.start()
    yield gate
    stop()


@pytest.fixture
def add(hass, gate):
    def add(entity_id, name, *, exposed):
        hass.states.async_set(entity_id, "off", {"friendly_name": name})
        async_expose_entity(hass, "conversation", entity_id, exposed)

    return add


@pytest.fixture
async def model(hass):
    return await add_data_model(hass, "First choice")


@pytest.fixture
async def spare(hass):
    return await add_data_model(hass, "Second choice")


@pytest.fixture
def on_fallback():
    return Mock()


@pytest.fixture
def provider(hass, gate, model, spare, on_fallback):
    return DataProvider(hass, gate, model.entity_id, spare.entity_id, on_fallback)
