"""A detector can go by attributes, by other entities, or by the whole home."""

import pytest

from custom_components.permear.core.clock import HOUR
from custom_components.permear.core.detectors import DETECTORS
from custom_components.permear.core.detectors.base import Detector, HomeDetector
from custom_components.permear.core.entity import Signal
from custom_components.permear.core.finding import Finding, Lane, Loss
from custom_components.permear.core.kinds import Kind
from tests.core.engine.conftest import Bench

HEATING, WINDOW = "climate.heating", "binary_sensor.window"
TOLD = "Heating has been on for 1 s."


class HeatsWithTheWindowOpen(Detector):
    kind = Kind.LEFT_ON
    attributes = frozenset({"hvac_action"})

    def check(self, track, house):
        window = house.look_at(track, WINDOW)
        if window and window.status.active and track.attributes.get("hvac_action") == "heating":
            found = self.found(track, phrase="on", since=house.clock.now, lane=Lane.AT_ONCE, priority=1)
            return track.findings.get(self.kind) or found
        return None


@pytest.fixture(autouse=True)
def _detector(monkeypatch):
    monkeypatch.setitem(DETECTORS, Signal.APPLIANCE, (HeatsWithTheWindowOpen(),))


def test_it_is_asked_when_the_other_entity_comes_changes_or_goes():
    bench = Bench()
    bench.add(HEATING, "heat", attributes={"hvac_action": "heating", "preset": "eco"})
    assert bench.engine.watcher.tracks[HEATING].attributes == {"hvac_action": "heating"}
    bench.add(WINDOW, "on", "window")
    assert bench.texts == [TOLD]
    bench.set(WINDOW, "off")
    bench.set(WINDOW, "on")
    assert [message.is_over for message in bench.sent] == [True, False]
    bench.engine.unwatch(WINDOW)
    bench.wait(1)
    assert bench.sent[1].is_over


async def test_a_change_of_an_attribute_alone_reaches_it_from_home_assistant(home):
    await home.add(WINDOW, "on", "window")
    for action, expected in (("idle", []), ("heating", [TOLD])):
        home.hass.states.async_set(HEATING, "heat", {"friendly_name": "Heating", "hvac_action": action})
        await home.wait(seconds=1)
        assert home.messages == expected


def test_a_detector_of_the_whole_home_has_its_findings_opened_and_ended(monkeypatch):
    class AllOpen(HomeDetector):
        kind = Kind.OUTAGE

        def check(self, house, found_before):
            details = {"name": "Doors", "phrase": "integration", "evidence": Loss(2), "priority": 2}
            finding = Finding(kind=self.kind, subject="doors", since=house.clock.now, lane=Lane.AT_ONCE, **details)
            return [finding] if all(track.status.active for track in house.tracks.values()) else []

    monkeypatch.setattr("custom_components.permear.core.engine.watcher.HOME_DETECTORS", [AllOpen()])
    bench = Bench()
    for name in ("one", "two"):
        bench.add(f"binary_sensor.{name}", "on", "window")
    bench.wait(9 * HOUR)
    bench.set("binary_sensor.two", "off")
    bench.wait(HOUR)
    assert [message.is_over for message in bench.sent] == [True]
