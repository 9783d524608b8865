"""A long import shows how far it is, and one that is cut short can be run again."""

import asyncio
from datetime import timedelta

import pytest
from homeassistant.components import persistent_notification
from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import async_fire_time_changed_exact

from custom_components.permear.facts.store import Facts
from tests.home import Holding

TEXTS = [f"Box {number} holds the k{number}x cables" for number in range(250)]
EXPORT = {"format": "permear", "version": 5, "facts": [{"text": text} for text in TEXTS]}


@pytest.fixture
def slow_disk(home, monkeypatch):
    """Each commit of facts takes four seconds. Before each, the next of the steps that a test has put here is run."""
    steps, remember_all = [], Facts.remember_all

    async def slowly(*arguments):
        home.freezer.tick(timedelta(seconds=4))
        async_fire_time_changed_exact(home.hass)
        await asyncio.sleep(0)
        if steps and asyncio.iscoroutine(step := steps.pop(0)()):
            await step
        return await remember_all(*arguments)

    monkeypatch.setattr(Facts, "remember_all", slowly)
    return steps


async def stored(home):
    return [fact["text"] for fact in (await home.call("export"))["facts"]]


async def test_a_quick_import_shows_nothing(home):
    await home.call("import", data=EXPORT)
    assert home.notifications == []


async def test_a_long_one_counts_in_one_notification_and_ends_with_its_outcome(home, slow_disk):
    await home.call("remember", text=TEXTS[0])
    seen = []
    slow_disk += [lambda: seen.append(home.notifications)] * 3
    await home.call("import", data=EXPORT)
    assert seen == [[f"Importing: storing fact {done} of 249…"] for done in (0, 100, 200)]
    assert home.notifications == [
        "The import has finished. Facts added: 249, known already: 1, left out: 0. Rules added: 0."
    ]


async def test_once_dismissed_it_comes_back_only_with_the_outcome(home, slow_disk):
    seen = []
    slow_disk += [lambda: persistent_notification.async_dismiss(home.hass, "permear_import")]
    slow_disk += [lambda: seen.extend(home.notifications)] * 2
    await home.call("import", data=EXPORT)
    assert (seen, home.notifications) == ([], [Holding("has finished")])


async def test_one_that_a_reload_cuts_short_says_so_and_a_second_run_adds_the_rest(home, slow_disk):
    await home.add("sensor.nox", 100, "nitrogen_dioxide", name="NOx", unit="ppm")
    await home.call("remember", text="200 ppm is normal for NOx")
    export = EXPORT | {"rules": [{"kind": "baseline", "entity_id": "sensor.nox", "normal_max": 100}]}
    slow_disk += [lambda: None, lambda: home.hass.config_entries.async_reload(home.entry.entry_id)]
    with pytest.raises(HomeAssistantError):
        await home.call("import", data=export)
    await home.settle()
    assert home.notifications == [Holding("cut short. Facts added so far: 100.")]
    assert await stored(home) == ["100 ppm is normal for NOx", *TEXTS[:100]]

    await home.call("import", data=export)
    assert home.notifications == [Holding("Facts added: 150, known already: 100")]
    assert await stored(home) == ["100 ppm is normal for NOx", *TEXTS]
