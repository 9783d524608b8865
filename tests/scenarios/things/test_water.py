"""What a meter shows: bursts and trickles."""

import pytest

from .story import MINUTE, at

USES = [(7, 8, 9), (7.5, 1, 7), (12, 1, 7), (18.5, 3, 6), (20, 1, 7), (22, 1, 7)]


def meter(story, *extra, unit="L", litres=1, digits=0, minutes_apart=1):
    """Each extra draw is a moment, its minutes and its litres a minute."""
    entity_id = story.add("sensor.water", "5", "water", unit, state_class="total_increasing")
    rates = {}
    for start, minutes, rate in [*((at(day, use[0]), *use[1:]) for day in range(story.days) for use in USES), *extra]:
        for minute in range(round(start * 60), round(start * 60) + minutes):
            rates[minute] = rates.get(minute, 0) + rate
    total, shown = 5.0, None
    for minute in range(1, story.days * 1440):
        total += rates.get(minute, 0) / litres
        if minute % minutes_apart == 0 and (reading := f"{total:.{digits}f}") != shown:
            story.set(entity_id, minute * MINUTE, shown := reading)
    return entity_id


@pytest.mark.parametrize(
    "form", [{}, {"unit": "m³", "litres": 1000, "digits": 2, "minutes_apart": 5}, {"unit": "gal", "litres": 3.785}]
)
def test_a_burst_pipe_is_critical_and_told_once(story, form):
    meter(story, (at(16, 2), 600, 18), **form)
    [line] = story.tell()
    assert (line.urgency, line.at < at(16, 2.75)) == ("critical", True)
    assert line.text.startswith("Water is gushing! Water has run at about 1")


def test_a_bath_after_a_shower_is_no_burst(story):
    meter(story, (at(16, 7.13), 18, 12))
    assert story.tell() == []


@pytest.mark.parametrize(("rate", "within"), [(0.5, 3), (0.04, 12), (0.012, 30)])
def test_a_leak_is_told_the_sooner_the_faster_it_is(story, rate, within):
    meter(story, (at(16, 9), 3000, rate))
    [line] = story.tell()
    assert (line.at <= at(16, 9 + within), "has not come to rest" in line.text) == (True, True)


def test_a_total_that_drops_out_or_is_misread_is_no_burst(story):
    water = meter(story)
    story.set(water, at(15, 7.06), 0)
    story.set(water, at(16, 7.06), 90000)
    story.set(water, at(17, 3), 0)
    assert story.tell() == []


def test_a_garden_that_is_watered_each_night_is_a_habit(story):
    meter(story, *((at(day, 4), 60, 14) for day in range(19)))
    assert story.tell() == []


def test_a_flow_that_flickers_all_day_is_one_leak(story):
    flow = story.add("sensor.n1", "0", "volume_flow_rate", "L/min")
    story.every_day(flow, [7, 12, 19], 3 * MINUTE, (7, 0))
    story.curve(flow, lambda t: story.chance.random() < 0.4, at(16, 9), at(17, 9), MINUTE)
    story.set(flow, at(17, 9), 0)
    assert [("has not come to rest" in line.text, line.at < at(16, 20)) for line in story.tell()] == [(True, True)]


def test_a_heating_circuits_first_cold_day_is_no_burst(story):
    story.stick(story.add("sensor.n1", "0", "volume_flow_rate", "m³/h"), at(16, 6), 0.9)
    assert "critical" not in [line.urgency for line in story.tell()]


def test_a_residents_limit_takes_the_place_of_the_learned_one(story):
    water = meter(story, (at(16, 14), 120, 15))
    story.rules = [{"kind": "limit", "entity_id": water, "expectation": "draws", "limit": 3000}]
    story.rules += [{"kind": "limit", "entity_id": water, "expectation": "trickles", "limit": 240}]
    assert story.tell() == []


def test_a_shower_that_home_assistant_did_not_see_end_is_no_burst(story):
    story.every_day(flow := story.add("sensor.n1", "0", "volume_flow_rate", "L/min"), [7, 19], 5 * MINUTE, (9, 0))
    story.set(flow, at(16, 12), 9)
    story.downtime = [(at(16, 12.05), at(16, 13.5))]
    story.pulse(flow, at(16, 13.49), 3 * MINUTE, (6, 0))
    assert story.tell() == []
