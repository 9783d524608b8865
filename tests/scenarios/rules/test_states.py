"""Watches on any state or attribute, in the resident's own wording and urgency."""

from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from tests.home import Holding

from .conftest import ALARM, ASKED, DOOR, HALL, VACUUM, heard, rules, show, watch


async def test_a_change_between_two_active_states_is_told_at_once_and_once(home):
    await home.add(VACUUM, "docked")
    assert await watch(home, VACUUM, state="error") == "I will tell you when Robot is reporting an error."
    await home.set(VACUUM, "cleaning")
    await home.set(VACUUM, "error")
    assert heard(home) == ["Robot is reporting an error." + ASKED]
    await home.wait(minutes=2)
    await home.set(VACUUM, "unavailable")
    await home.restart()
    await home.set(VACUUM, "error")
    await home.wait(minutes=2)
    assert sum(ASKED in text for text in heard(home)) == 1


async def test_a_change_while_it_was_stopped_is_told_and_one_from_before_it_was_taught_is_not(home):
    await home.add(ALARM, "disarmed")
    await watch(home, ALARM, state="disarmed")
    await home.set(ALARM, "armed_home")
    assert heard(home) == []
    await home.stop()
    await home.set(ALARM, "disarmed")
    await home.start()
    assert heard(home) == ["Alarm is disarmed." + ASKED]


async def test_armed_is_any_armed_state_and_active_stays_triggered(home):
    await home.add(ALARM, "disarmed")
    await home.add(DOOR, "off", "door")
    await watch(home, ALARM, active=True)
    text = await watch(home, DOOR, active=True, other_entity_id=ALARM, other_state="armed")
    assert text == "I will tell you when Shed opens while Alarm is armed."
    for state in ("disarmed", "armed_night"):
        await home.wait(minutes=5)
        await home.set(ALARM, state)
        await home.set(DOOR, "on")
        await home.set(DOOR, "off")
    assert heard(home) == ["Shed opened at 00:20." + ASKED]


async def test_leaving_a_zone(home):
    await home.add("zone.office", 0)
    await home.add("person.ana", "Office")
    assert await watch(home, "person.ana", not_state="office") == "I will tell you when Ana stops being at office."
    await home.set("person.ana", "unknown")
    assert heard(home) == []
    await home.set("person.ana", "not_home")
    assert heard(home) == ["Ana is away." + ASKED]


async def test_unavailable_is_told_once_it_is_more_than_a_reload(home):
    await home.add("switch.pump", "on")
    await watch(home, "switch.pump", state="unavailable", standing=True)
    await home.set("switch.pump", "unavailable")
    await home.wait(seconds=20)
    await home.set("switch.pump", "on")
    await home.wait(minutes=5)
    assert heard(home) == []
    await home.set("switch.pump", "unavailable")
    await home.wait(seconds=61)
    assert heard(home) == ["Pump is unavailable." + ASKED]
    await home.set("switch.pump", "on")
    assert heard(home) == [Holding("No longer so")]


async def test_an_enum_state_that_lasts_survives_a_rename(home):
    await home.add("sensor.oven", "ready", "enum", device="Oven")
    await show(home, "sensor.oven", "ready", options=["ready", "pre_heat", "bake"])
    await watch(home, "sensor.oven", state=["pre_heat", "bake"], minutes=30)
    await home.set("sensor.oven", "pre_heat")
    await home.wait(minutes=20)
    await home.rename("sensor.oven", "sensor.range")
    await home.set("sensor.range", "bake")
    await home.wait(minutes=9)
    assert heard(home) == []
    await home.wait(minutes=2)
    assert heard(home) == ["Oven is “bake”." + ASKED]


async def test_a_thermostats_temperature_follows_the_systems_unit(home):
    await show(home, HALL, "heat", current_temperature=21)
    text = await watch(home, HALL, attribute="current_temperature", above=25)
    assert text == "I will tell you when Hall (temperature) goes above 25 °C."
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await show(home, HALL, "heat", current_temperature=70)
    assert (heard(home), (await rules(home))[0]["above"]) == ([], 77)
    await show(home, HALL, "heat", current_temperature=78)
    assert heard(home) == ["Hall (temperature) is at 78 °F. You asked to hear when it goes above 77 °F."]


async def test_an_attribute_that_is_already_past_its_limit_is_told_once(home):
    await show(home, VACUUM, "docked", battery_level=10)
    await watch(home, VACUUM, attribute="battery_level", below=20)
    await home.restart()
    await show(home, VACUUM, "docked", battery_level=9)
    assert heard(home) == ["Robot (battery) is at 10 %. You asked to hear when it goes below 20 %."]


async def test_an_attribute_of_the_other_entity(home):
    await show(home, HALL, "heat", hvac_action="idle")
    await home.add(DOOR, "on", "window")
    fields = {"other_entity_id": HALL, "other_attribute": "hvac_action", "other_state": "heating"}
    text = await watch(home, DOOR, active=True, standing=True, **fields)
    assert text == "I will tell you when Shed is open while Hall (activity) is heating."
    await home.wait(minutes=5)
    await home.restart()
    assert heard(home) == []
    await show(home, HALL, "heat", hvac_action="heating")
    await home.wait(seconds=1)
    assert heard(home) == ["Shed has been open for 5 min." + ASKED]


async def test_the_residents_wording_is_sent_as_text_beside_another_watch(home):
    await home.add("sensor.sauna", 50, "temperature", unit="°C")
    await watch(home, "sensor.sauna", above=52, message="<b>{name}</b> is *ready*")
    await watch(home, "sensor.sauna", above=53, someone_home=True)
    for value in (52.5, 53.5):
        await home.set("sensor.sauna", value)
    assert heard(home) == ["<b>{name}</b> is *ready*", Holding("goes above 53 °C")]


async def test_urgency_decides_the_sound_and_low_waits_for_its_owners_briefing(family):
    home = family
    for name, urgency in (("one", "low"), ("two", "normal"), ("three", "urgent")):
        await home.add(f"switch.{name}", "off")
        await home.wait(seconds=1)
        await watch(home, f"switch.{name}", state="on", after="23:00", urgency=urgency, context=home.ben.context)
        await home.set(f"switch.{name}", "on")
    assert (len(home.ben.phone.texts), len(home.ben.phone.sounded)) == (2, 1)
    await home.add("sensor.remote", 3, "battery", unit="%")
    await home.wait_until("08:05")
    assert any("• One is on." in text for text in home.ben.phone.texts)
    assert home.ana.phone.texts[-1] == "Morning briefing\n• Remote is almost flat, at 3 %."
