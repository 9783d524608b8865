"""Levels that creep, that pass a limit, or that are not true."""

import math

import pytest

from .story import MINUTE, at


def daily(t):
    return math.sin((t % 24 - 10) / 12 * math.pi)


def test_a_freezer_that_warms_a_little_each_day_is_told_while_the_food_is_frozen(story):
    story.days, freezer = 30, story.add("sensor.n1", "-20", "temperature", "°C")
    story.curve(freezer, lambda t: -20 + math.sin(7 * t) + max(0, t - at(14)) / 24 * 0.4)
    [line] = story.tell()
    assert line.text.startswith("N1 has crept up from about -19.")


def test_what_a_freezer_usually_stays_between_holds_its_readings(story):
    freezer = story.add("sensor.freezer", "-19", "temperature", "°C")
    story.curve(freezer, lambda t: -19 + 2 * math.sin(9 * t) if t < at(17, 9) else -11, step=5 * MINUTE)
    assert story.tell()[0].text.endswith("It usually stays between -21 and -17 °C.")


def test_a_boiler_that_loses_its_pressure_is_in_the_briefing(story):
    story.days, gauge = 40, story.add("sensor.n2", "1.6", "pressure", "bar")
    story.curve(gauge, lambda t: 1.6 + 0.05 * daily(t) - max(0, t - at(14)) / 24 * 0.03, step=1, digits=2)
    assert [(line.channel, line.text[:18]) for line in story.tell()] == [("briefing", "N2 has crept down ")]


@pytest.mark.parametrize(("level", "count"), [(lambda t: 60 + t / 14, 1), (lambda t: 91 + daily(t), 0)])
def test_a_disk_is_told_when_it_fills_and_not_for_being_full(story, level, count):
    story.curve(story.add("sensor.disk_use", "60", unit="%"), level, step=1)
    assert ["is filling up" in line.text for line in story.tell()] == [True] * count


def rooms(story, floor, unit="°C"):
    def degrees(t):
        value = min(20 + daily(t) / 2, max(floor, 20 - 1.6 * (t - at(17, 21))) if at(17, 21) < t < at(18, 7) else 99)
        return value if unit == "°C" else value * 1.8 + 32

    for number in range(3):
        story.curve(
            story.add(f"sensor.n{number}", f"{degrees(0):.1f}", "temperature", unit, area=f"A{number}"), degrees
        )


@pytest.mark.parametrize("unit", ["°C", "°F"])
def test_a_house_that_will_be_near_frost_by_morning_does_not_wait_for_it(story, unit):
    rooms(story, 6, unit)
    [line] = story.tell()
    assert line.text.startswith("The heating seems to have stopped: 3 rooms have been cooling")
    assert (line.at < at(18, 5), line.urgency) == (True, "urgent")


def test_a_new_night_setting_wakes_nobody(story):
    rooms(story, 15)
    assert story.tell() == []


def test_frost_indoors_needs_no_learning_and_frost_outdoors_is_none(story):
    story.resident()
    for name in ("bedroom", "garden"):
        story.clear(sensor := story.add(f"sensor.{name}", "9", "temperature", "°C"), 0)
        story.curve(sensor, lambda t: 9 - (t - at(18, 0)) * 2, at(18, 0), at(18, 4))
    assert [(line.at < at(18, 3), line.text[:30]) for line in story.tell()] == [
        (True, "Risk of frost indoors: Bedroom")
    ]


@pytest.mark.parametrize(("unit", "level", "wait"), [("ppm", 400, 0), ("ppm", 60, 10 * MINUTE), ("mg/m³", 300, 0)])
def test_carbon_monoxide_in_numbers_is_a_hazard(story, unit, level, wait):
    story.pulse(story.add("sensor.n3", "0", "carbon_monoxide", unit), at(16, 3), 1, (level, 0))
    story.rules = [{"kind": "less", "entity_id": "sensor.n3"}]
    [line] = story.tell()
    assert (line.text, line.urgency) == (f"Carbon monoxide! N3 is at {level} {unit}.", "critical")
    assert line.at == pytest.approx(at(16, 3) + wait)


def test_the_towns_air_in_micrograms_is_no_hazard(story):
    story.curve(story.add("sensor.n3", "250", "carbon_monoxide", "μg/m³"), lambda t: 250 + 60 * daily(t), step=1)
    assert story.tell() == []


@pytest.mark.parametrize(
    ("device_class", "unit", "code"),
    [
        ("temperature", "°C", 85),
        ("temperature", "°C", -127),
        ("temperature", "°C", 0),
        ("humidity", "%", 0),
        ("pm25", "μg/m³", 65535),
    ],
)
def test_a_code_for_no_reading_is_no_level(story, device_class, unit, code):
    story.curve(sensor := story.add("sensor.n4", "21", device_class, unit), lambda t: 21 + daily(t))
    story.stick(sensor, at(16, 12), code)
    assert [(x.channel, x.text) for x in story.tell()] == [
        ("briefing", "N4 has given no true reading since 12:00 yesterday.")
    ]


def test_a_probe_that_climbs_to_85_is_believed(story):
    story.curve(probe := story.add("sensor.tank", "60", "temperature", "°C"), lambda t: 60 + daily(t))
    story.curve(probe, lambda t: min(85, 60 + 30 * (t - at(18, 9))), at(18, 9))
    assert story.tell()[0].text.startswith("Tank is at 85 °C")


def test_a_cell_that_swings_is_told_only_once_it_stays_down(story):
    story.days, cell = 27, story.add("sensor.cell", "85", "battery", "%")
    story.every_day(cell, [13], 2, (8, 85), days=range(1, 15, 2))
    story.stick(cell, at(16, 13), 9)
    assert [(line.at, line.is_reminder) for line in story.tell()] == [(at(18, 8), False), (at(25, 8), True)]


def test_radon_that_stays_high_for_a_day_is_in_the_briefing(story):
    story.set(story.add("sensor.n6", "1.5", "radon", "pCi/L"), at(16, 12), 12)
    assert [(line.at, line.text) for line in story.tell()] == [
        (at(18, 8), "N6 is at 12 pCi/L, above its limit of 8.11 pCi/L.")
    ]


def test_a_freezer_that_comes_back_at_exactly_zero_has_thawed(story):
    story.curve(freezer := story.add("sensor.freezer", "-18", "temperature", "°C"), lambda t: -18 + math.sin(7 * t))
    story.stick(freezer, at(17, 1), "unavailable")
    story.set(freezer, at(17, 6), 0)
    assert story.tell()[0].text.startswith("Freezer is at 0 °C")


def test_a_rooms_name_does_not_make_a_room_of_what_gets_hot_each_evening(story):
    probe = story.add("sensor.living_room_insert", "21", "temperature", "°C")
    story.curve(probe, lambda t: 21 + 45 * max(0, 1 - abs(t % 24 - 20) / 2))
    assert story.tell() == []


def test_a_residents_own_limit_is_no_frost_and_frost_is_still_told(story):
    room = story.add("sensor.bedroom", "19", "temperature", "°C")
    story.rules = [{"kind": "limit", "entity_id": room, "expectation": "below", "limit": 18}]
    story.curve(room, lambda t: max(3, min(19 + daily(t) / 2, 19 - (t - at(18, 1)))))
    lines = [(line.urgency, line.text) for line in story.tell() if "has been low" not in line.text]
    assert [urgency for urgency, _ in lines] == ["normal", "urgent"]
    assert ("below its limit of 18 °C" in lines[0][1], "frost" in lines[1][1]) == (True, True)


def test_a_cellar_that_warms_in_spring_wakes_nobody(story):
    story.days, cellar = 34, story.add("sensor.n7", "8", "temperature", "°C")
    story.curve(cellar, lambda t: 8 + daily(t) / 5 + max(0, t - at(14)) / 24 * 0.3, step=0.5)
    assert "alert" not in [line.channel for line in story.tell()]


def test_a_limit_on_a_group_helper_holds(story):
    member = story.add("sensor.n1", "50", "humidity", "%")
    story.set(mean := story.add("sensor.mean", "50", "humidity", "%", members=[member]), at(18, 12), 58)
    story.rules = [{"kind": "limit", "entity_id": mean, "expectation": "above", "limit": 55}]
    assert [line.text for line in story.tell()] == ["Mean is at 58 %, above its limit of 55 %."]


@pytest.mark.parametrize(("start", "count"), [(58, 1), (40, 0)])
def test_humidity_that_creeps_up_is_told_only_once_it_is_damp(story, start, count):
    story.days, wall = 60, story.add("sensor.n8", str(start), "humidity", "%")
    story.curve(wall, lambda t: start + daily(t) + max(0, t - at(14)) / 24 * 0.6, step=1)
    assert [(line.channel, line.text[:16]) for line in story.tell() if not line.is_reminder] == [
        ("briefing", "N8 has crept up ")
    ] * count
