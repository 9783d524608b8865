"""Fixtures for every test."""

from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.setup import async_setup_component

# Imported before any test runs, or the pytest plugin's own package of this name hides ours.
import custom_components  # noqa: F401

from .embedding_models import english, multilingual, multilingual_tokenizer  # noqa: F401
from .home import START, ZONE, Home
from .push_relay import relay  # noqa: F401
from .scripted_agent import add_agent, add_resident
from .telegram_server import add_bot, telegram  # noqa: F401


@pytest.fixture(autouse=True)
def _custom_integrations(request):
    """Let Home Assistant find PERMEAR, without starting one for the tests that need none."""
    if "hass" in request.fixturenames:
        if "recorder_mock" in request.fixturenames:  # it refuses to be set up after `hass`
            request.getfixturevalue("recorder_mock")
        request.getfixturevalue("enable_custom_integrations")


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    """The disk that PERMEAR measures, so that no test depends on how full this machine's is."""
    usage = SimpleNamespace(total=64 * 10**9, free=40 * 10**9)
    monkeypatch.setattr("custom_components.permear.ha.upkeep.disk_usage", lambda path: usage)
    return usage


@pytest.fixture
async def bare_home(freezer, hass, telegram, tmp_path):  # noqa: F811
    """A Home Assistant with no bot and no PERMEAR yet, on a Monday at ten past midnight."""
    hass.config.config_dir = str(tmp_path)
    await hass.config.async_set_time_zone(ZONE)
    freezer.move_to(datetime.fromisoformat(START).replace(tzinfo=ZoneInfo(ZONE)))
    assert await async_setup_component(hass, "homeassistant", {})
    home = Home(hass, freezer, telegram)
    yield home
    telegram.recover()
    for entry in hass.config_entries.async_entries("permear"):
        if entry.state is ConfigEntryState.LOADED:
            await hass.config_entries.async_unload(entry.entry_id)


@pytest.fixture
async def home(bare_home):
    """The same with a Telegram bot, and PERMEAR newly installed."""
    await add_bot(bare_home.hass, bare_home.telegram)
    await bare_home.install()
    return bare_home


@pytest.fixture
async def agent(home):
    """The conversation provider, with Assist and PERMEAR ticked."""
    agent = await add_agent(home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    return agent


@pytest.fixture
async def ana(home):
    return await add_resident(home, "Ana", admin=True)


@pytest.fixture
async def ben(home):
    return await add_resident(home, "Ben")
