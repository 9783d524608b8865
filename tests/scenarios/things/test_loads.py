"""What a plug shows: appliances that stop, stick or finish."""

import math

import pytest

from .story import MINUTE, SECOND, at

WASH = ((3, 20), (15, 2000), (50, 130), (10, 400))


def fridge(story, name="sensor.n5", watts=80, device_class="power", unit="W", **details):
    story.cycle(
        story.add(name, "1" if unit == "W" else "0", device_class, unit, **details), watts, 15 * MINUTE, 30 * MINUTE
    )
    return name


def test_a_fridge_that_keeps_cycling_is_no_news(story):
    fridge(story)
    assert story.tell() == []


def test_a_fridge_that_stops_is_told_before_the_food_spoils(story):
    story.stick(fridge(story, "sensor.fridge"), at(16, 1), 1)
    [line] = story.tell()
    assert line.text.startswith("Fridge seems to have stopped cooling: it has not run since")
    assert (line.at < at(16, 3.6), line.urgency) == (True, "urgent")


def test_a_load_that_only_behaves_like_one_is_worded_plainly_and_wakes_nobody_as_soon(story):
    story.stick(fridge(story), at(16, 1), 1)
    [line] = story.tell()
    assert line.text.startswith("N5 has not run since")
    assert line.text.endswith("It usually runs again within 40 min.")
    assert at(16, 3.8) < line.at < at(16, 5)


@pytest.mark.parametrize(
    ("watts", "length", "every"), [(600, 8 * SECOND, 0.1), (30, 40 * SECOND, 1), (200, 20 * MINUTE, 9)],
    ids=["a motor that fails to start", "its light", "its defrost heater"],
)  # fmt: skip
def test_a_dead_compressor_is_told_once_whatever_else_draws_power(story, watts, length, every):
    story.stick(plug := fridge(story, "sensor.freezer"), at(16, 10), 1)
    for count in range(1, int(50 / every)):
        story.pulse(plug, at(16, 10) + count * every, length, (watts, 1))
    [line] = story.tell()
    assert line.at < at(16, 14)


def test_a_fridge_that_never_rests_can_wait_for_the_day(story):
    story.stick(fridge(story), at(16, 20), 80)
    [line] = story.tell()
    assert (line.at, line.urgency) == (at(17, 8), "normal")
    assert "running without a break" in line.text


def test_a_standby_of_its_own_does_not_hide_a_fridges_rests(story):
    plug = story.add("sensor.n5", "0.026", "power", "kW")
    story.every_day(plug, range(24), 20 * MINUTE, (0.16, 0.026), stray=0.05)
    story.stick(plug, at(16, 10), 0.026)
    assert [line.text[:14] for line in story.tell()] == ["N5 has not run"]


def test_a_stopped_fridge_and_its_warming_are_one_message(story):
    story.stick(fridge(story, "sensor.fridge", device="f"), at(16, 9), 1)
    inside = story.add("sensor.inside", "4", "temperature", "°C", device="f")
    story.curve(inside, lambda t: min(18, 4 + 0.5 * math.sin(8 * t) + max(0, t - at(16, 10))))
    assert [line.text[:28] for line in story.tell()] == ["Fridge seems to have stopped"]


def test_the_plugs_own_thermometer_is_not_the_fridges(story):
    fridge(story, "sensor.fridge", device="f")
    story.curve(story.add("sensor.fridge_plug", "34", "temperature", "°C", device="f"), lambda t: 34 + math.sin(t))
    assert story.tell() == []


def test_a_fridge_whose_plug_and_thermometer_vanish_together_has_lost_power(story):
    story.resident()
    story.curve(story.add("sensor.room", "20", "temperature", "°C"), lambda t: 20 + math.sin(t) / 2)
    story.curve(inside := story.add("sensor.n6", "4", "temperature", "°C"), lambda t: 4 + math.sin(8 * t) / 2)
    for part in (fridge(story, "sensor.fridge"), inside):
        story.stick(part, at(18, 1), "unavailable")
    assert (
        story.tell()[0].text
        == "Fridge may have lost power: its plug and a thermometer have been unreachable for 45 min."
    )


def test_a_kettle_that_keeps_heating_is_told_at_once(story):
    story.every_day(kettle := story.add("sensor.n7", "0", "power", "W"), [7, 16], 3 * MINUTE, (2100, 0))
    story.stick(kettle, at(17, 23.5), 2100)
    [line] = story.tell()
    assert line.text == "N7 has been running without a break for 20 min. It usually stops within 3 min."


def test_an_iron_that_is_left_on_is_told_though_its_thermostat_rests(story):
    iron = story.add("sensor.iron", "0", "power", "W")
    for day, rounds in [*((day, 8) for day in range(0, 16, 2)), (17, 150)]:
        story.trace(iron, at(day, 18), *[(1, 1800), (2, 0)] * rounds)
    assert [line.text[:33] for line in story.tell()] == ["Iron has been in use for 90 min. "]


def test_a_pump_that_runs_dry_is_told(story):
    story.cycle(pump := story.add("sensor.n8", "1", "power", "W"), 550, MINUTE, 1)
    story.stick(pump, at(17, 2), 500)
    assert [(line.at, line.urgency) for line in story.tell()] == [(at(17, 2.75), "urgent")]


def test_a_long_evening_of_television_is_no_news(story):
    story.every_day(television := story.add("sensor.n9", "0", "power", "W"), [20], 1.5, (90, 0))
    story.pulse(television, at(16, 8), 11, (90, 0))
    assert story.tell() == []


def sunshine(story, name, sky):
    panels = story.add(name, "0", "power", "W")
    story.curve(panels, lambda t: sky(t // 24) * max(0, 2500 * math.sin((t % 24 - 6) / 12 * math.pi)), digits=0)
    return panels


@pytest.mark.parametrize("last", [0, "unavailable", 812])
def test_solar_power_that_yields_nothing_for_a_day_is_in_the_briefing(story, last):
    story.stick(sunshine(story, "sensor.solar", lambda day: 1), at(15, 17), last)
    assert ("briefing", at(17, 8), True) in [(x.channel, x.at, "yielded nothing" in x.text) for x in story.tell()]


def test_dull_days_are_no_fault(story):
    sunshine(story, "sensor.n3", lambda day: 0.04 if day > 14 else 1)
    assert story.tell() == []


@pytest.mark.parametrize(
    "steps",
    [WASH, (*WASH, *[(3, 2), (0.3, 150)] * 25), ((3, 20), (12, 2000), (14, 130), (16, 2), *WASH[1:])],
    ids=["plain", "anti-crease turns", "a soak"],
)
def test_a_wash_is_told_once_as_it_ends(story, steps):
    washer = story.add("sensor.washer_current_consumption", "0", "power", "W")
    story.rules = [{"kind": "finished", "entity_id": washer}]
    for day in range(1, 18, 2):
        story.trace(washer, at(day, 10), *steps)
    work = sum(minutes for minutes, _ in steps[: steps.index(WASH[-1]) + 1]) * MINUTE
    lines = story.tell()
    assert [(line.text, line.urgency) for line in lines] == [("Washer has finished.", "normal")] * 2
    assert all(0 < line.at - at(day, 10) - work < 13 * MINUTE for line, day in zip(lines, (15, 17), strict=True))


def test_a_second_load_is_told_too_and_a_drain_is_not(story):
    relay = story.add("switch.washer", "on", device="w")
    washer = story.add("sensor.washer", "0", "power", "W", device="w")
    story.rules = [{"kind": "finished", "entity_id": relay}]
    story.trace(washer, story.trace(washer, at(16, 10), *WASH) + 0.3, *WASH)
    story.trace(washer, at(17, 10), (3, 40))
    assert [line.text for line in story.tell()] == ["Washer has finished."] * 2


def test_an_appliance_that_reports_its_own_state_is_taken_at_its_word(story):
    story.pulse(story.add("binary_sensor.dryer", "off", "running"), at(16, 10), 2)
    story.pulse(story.add("sensor.dishwasher", "ready"), at(17, 10), 2, ("run", "finished"))
    story.rules = [{"kind": "finished", "entity_id": each} for each in ("binary_sensor.dryer", "sensor.dishwasher")]
    assert [line.text for line in story.tell()] == ["Dryer has finished.", "Dishwasher has finished."]


def test_finished_is_off_until_asked_for_and_is_offered_once(story):
    story.days, washer = 36, story.add("sensor.washer", "0", "power", "W")
    for day in range(0, 36, 2):
        story.trace(washer, at(day, 10), *WASH)
    [offer] = story.tell_all()
    assert offer.text.startswith("This week\n• I can tell you when Washer has finished.")


@pytest.mark.parametrize(("days", "said"), [(range(7), "every day"), (range(5), "on weekdays")])
def test_a_timer_that_stops_is_told_though_its_runs_differ_in_length(story, days, said):
    story.days, pump = 22, story.add("switch.n4", "off")
    for day in range(17):
        if day % 7 in days:
            story.pulse(pump, at(day, 10), story.chance.uniform(0.2, 2))
    [line] = story.tell()
    assert line.text == f"N4 was due to come on at 10:00, and has not. It normally does by 10:30 {said}."


def test_a_weekday_timer_may_rest_at_the_weekend(story):
    story.days = 23
    story.every_day(story.add("switch.n4", "off"), [10], 1, days=[day for day in range(23) if day % 7 < 5], stray=0)
    assert story.tell() == []


@pytest.mark.parametrize(("stops", "count"), [(False, 0), (True, 1)])
def test_a_fridge_that_never_pauses_is_told_only_if_it_stops(story, stops, count):
    story.curve(plug := story.add("sensor.fridge", "30", "power", "W"), lambda t: 30 + 4 * math.sin(t))
    if stops:
        story.stick(plug, at(17, 9), 2)
    assert ["stopped cooling" in line.text for line in story.tell()] == [True] * count


def test_a_spare_freezer_that_has_never_run_has_not_stopped(story):
    story.add("sensor.freezer", "0", "power", "W")
    assert story.tell() == []


def test_an_oven_that_is_left_on_does_not_wait_for_the_morning(story):
    oven = story.add("sensor.n2", "0", "power", "W")
    for day, rounds in [*((day, 10) for day in range(0, 16, 2)), (17, 150)]:
        story.trace(oven, at(day, 19), (11, 2600), *[(3.5, 45), (1.5, 2600)] * rounds)
    assert [(line.at, line.urgency) for line in story.tell()] == [(at(17, 23), "urgent")]


@pytest.mark.parametrize(("stops", "texts"), [(False, []), (True, ["N3 has not run since Tuesday."])])
def test_solar_power_that_shows_only_as_a_total_is_watched_too(story, stops, texts):
    total = story.add("sensor.n3", "0", "energy", "kWh", state_class="total_increasing")
    story.curve(total, lambda t: t // 24 * 10 + min(max(t % 24 - 7, 0), 10), step=0.25)
    if stops:
        story.clear(total, at(16))
    assert [line.text for line in story.tell()] == texts
