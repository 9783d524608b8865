"""What Systems makes of generated days."""

import random
from copy import deepcopy
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from custom_components.permear.core.clock import DAY, HOUR, MINUTE
from custom_components.permear.core.entity import Cause, Entity, Event
from custom_components.permear.core.sequences.events import Events
from custom_components.permear.core.sequences.habit_pairs import Tallies, pairs, tally
from custom_components.permear.storage.tables.codec import Codec

ZONE = ZoneInfo("Europe/Lisbon")
START = 20_500 * DAY
DOOR, LAMP = "binary_sensor.door", "light.lamp"
CODEC = Codec(Tallies)


def run(entity_id, at, seconds, states=("on", "off"), cause=Cause.PERSON):
    return [Event(at, entity_id, states[0], cause), Event(at + seconds, entity_id, states[1], cause)]


def habit(trigger=DOOR, action=LAMP, delay=(10, 60), share=1, **how):
    def routine(rng, midnight):
        at = midnight + rng.uniform(16, 20) * HOUR
        follows = run(action, at + rng.uniform(*delay), rng.uniform(1, 3) * HOUR, **how)
        return run(trigger, at, rng.uniform(10, 40) * MINUTE) + (follows if rng.random() < share else [])

    return routine


def noise(entity_ids, hours=range(7, 23, 2), within=HOUR):
    return lambda rng, midnight: [
        event
        for entity_id in entity_ids
        for hour in hours
        for event in run(entity_id, midnight + hour * HOUR + rng.uniform(0, within), rng.uniform(1, 50) * MINUTE)
    ]


def live(*routines, days=range(21), tallies=None, described=(), seed=0):
    rng, tallies = random.Random(seed), tallies or Tallies()
    for day in days:
        events = [event for routine in routines for event in routine(rng, START + day * DAY)]
        entities = {event.entity_id: Entity(event.entity_id, "") for event in events}
        tallies = tally(tallies, Events(events), entities | {each.entity_id: each for each in described}, ZONE)
    return tallies


def best(tallies):
    return [group.pairs[0] for group in pairs(tallies)]


def found(tallies):
    return [pair.id for pair in best(tallies)]


def test_a_habit_is_found_with_its_counts():
    [pair] = best(live(habit(), days=range(10)))
    assert pair.id == f"{DOOR}:on>{LAMP}:on"
    assert (pair.times, pair.out_of, pair.days) == (10, 10, 10)
    assert 10 < pair.delay < 60


def test_a_habit_is_found_among_busy_lights_that_follow_nothing():
    lights = [f"light.other_{number}" for number in range(30)]
    assert found(live(habit(), noise(lights), days=range(14))) == [f"{DOOR}:on>{LAMP}:on"]


@pytest.mark.parametrize("within", [HOUR, 10 * MINUTE, 3 * MINUTE])
def test_things_that_merely_share_a_time_of_day_are_no_habit(within):
    lights = [f"light.other_{number}" for number in range(6)]
    assert found(live(noise(lights, hours=[7, 19], within=within), days=range(28))) == []


@pytest.mark.parametrize(
    "routine",
    [habit(cause=Cause.AUTOMATION), habit(delay=(0, 1.5)), habit(delay=(600, 900)), habit(share=0.35)],
    ids=["by an automation", "by a link between devices", "much later", "only now and then"],
)
def test_what_needs_no_automation_is_not_proposed(routine):
    assert f"{DOOR}:on>{LAMP}:on" not in found(live(routine, days=range(28)))


def test_one_busy_weekend_is_no_habit():
    def weekend(rng, midnight):
        starts = [midnight + (hour + rng.random()) * HOUR for hour in range(0, 21, 3)]
        return [event for at in starts for event in run(DOOR, at, 900) + run(LAMP, at + 20, 1800)]

    assert found(live(weekend, days=range(3))) == []
    assert found(live(weekend, days=range(4))) == [f"{DOOR}:on>{LAMP}:on"]


def test_a_trigger_does_not_count_while_the_lamp_is_on_already():
    def evening(rng, midnight):
        events = habit()(rng, midnight)
        return events + run(DOOR, events[0].at + 45 * MINUTE, 10)

    [pair] = best(live(evening))
    assert pair.times == pair.out_of == 21


def test_of_two_directions_only_the_stronger_is_proposed():
    def morning(rng, midnight):
        return habit(LAMP, "switch.radio")(rng, midnight - 14 * HOUR) if midnight > START + 8 * DAY else []

    assert found(live(morning)) == [f"{LAMP}:on>switch.radio:on"]
    assert found(live(habit("switch.radio", LAMP), morning)) == [f"switch.radio:on>{LAMP}:on"]


def test_an_action_with_two_triggers_is_proposed_once():
    def arrival(rng, midnight):
        events = habit()(rng, midnight)
        return events + run("binary_sensor.hall", events[0].at + 4, 900)

    assert [pair.action for pair in best(live(arrival))] == [LAMP]


def chain(*entity_ids, gap):
    def routine(rng, midnight):
        at = midnight + rng.uniform(8, 20) * HOUR
        return [e for n, each in enumerate(entity_ids) for e in run(each, at + n * gap, rng.uniform(1, 3) * HOUR)]

    return routine


@pytest.mark.parametrize("gap", [20, 200], ids=["all within the window", "only neighbours within the window"])
def test_a_chain_is_one_habit(gap):
    [group] = pairs(live(chain(DOOR, LAMP, "switch.radio", "fan.hood", gap=gap)))
    assert {pair.action for pair in group.pairs} == {LAMP, "switch.radio", "fan.hood"}


def test_doing_and_undoing_are_two_habits_even_after_one_trigger():
    def evening(rng, midnight):
        at, length = midnight + rng.uniform(8, 18) * HOUR, rng.uniform(2, 4) * HOUR
        return run("event.button", at, length) + run(LAMP, at + 10, length)

    assert sorted(pair.action_state for pair in best(live(evening))) == ["off", "on"]


def test_a_pair_that_an_automation_took_over_stays_part_of_its_habit():
    def automated(rng, midnight):
        at = midnight + rng.uniform(8, 20) * HOUR
        return run(DOOR, at, 900) + run(LAMP, at + 1, HOUR, cause=Cause.AUTOMATION)

    before = live(chain(DOOR, "binary_sensor.hall", LAMP, gap=20), days=range(10))
    [group] = pairs(live(automated, days=range(10, 24), tallies=before))
    assert [pair.trigger for pair in group.pairs] == ["binary_sensor.hall"]
    assert [pair.trigger for pair in group.former] == [DOOR]


def test_two_entities_of_one_device_are_no_pair():
    assert found(live(habit(), described=[Entity(each, "", device="one") for each in (DOOR, LAMP)])) == []


@pytest.mark.parametrize(
    ("action", "device_class", "states", "proposed"),
    [
        ("lock.front", None, ("locked", "unlocked"), ["locked"]),
        ("lock.front", None, ("unlocked", "locked"), []),
        ("cover.garage", "garage", ("closed", "open"), ["closed"]),
        ("cover.garage", "garage", ("opening", "closed"), []),
        ("cover.unknown", None, ("opening", "closed"), []),
        ("cover.blind", "blind", ("opening", "closed"), ["open"]),
        ("valve.main", None, ("open", "closed"), []),
        ("media_player.tv", None, ("playing", "standby"), ["on"]),
        ("siren.hall", None, ("on", "off"), []),
    ],
)
def test_only_safe_actions_are_proposed(action, device_class, states, proposed):
    tallies = live(habit(action=action, states=states), described=[Entity(action, "", device_class)])
    assert [pair.action_state for pair in best(tallies)] == proposed


def test_a_habit_that_stopped_ages_out():
    assert live(noise(["light.other"]), days=range(21, 49), tallies=live(habit())).candidates == []


def test_a_renamed_entity_keeps_its_counts():
    before = live(habit(), days=range(10))
    after = live(habit(action="light.new"), days=range(10, 12), tallies=before.renamed(LAMP, "light.new"))
    assert [(pair.id, pair.times) for pair in best(after)] == [(best(before)[0].renamed(LAMP, "light.new").id, 12)]


def test_tallies_survive_a_restart_and_are_never_changed_in_place():
    before = live(habit())
    copy, loaded = deepcopy(before), CODEC.decode(CODEC.encode(before))
    assert live(habit(), days=[21], tallies=before) == live(habit(), days=[21], tallies=loaded)
    assert before == copy == loaded == tally(loaded, Events(), {}, ZONE)


def test_the_tallies_of_a_large_home_stay_small():
    lights = [f"light.a_long_name_for_number_{number}" for number in range(600)]
    assert len(CODEC.encode(live(noise(lights, hours=[8]), days=range(32)))) < 400_000


def test_a_slow_follower_is_a_habit_only_if_it_seldom_fails():
    assert found(live(habit(delay=(170, 290)))) == [f"{DOOR}:on>{LAMP}:on"]
    assert found(live(habit(delay=(170, 350)), days=range(28))) == []
    assert found(live(habit(share=0.72), days=range(28))) == [f"{DOOR}:on>{LAMP}:on"]


def test_the_order_in_which_events_arrive_makes_no_difference():
    def busy(rng, midnight):
        return habit()(rng, midnight) + noise([f"light.other_{number}" for number in range(9)])(rng, midnight)

    in_order = live(lambda *day: sorted(busy(*day), key=lambda event: event.at))
    assert f"{DOOR}:on>{LAMP}:on" in found(in_order)
    assert live(lambda *day: busy(*day)[::-1]) == in_order


def test_a_state_of_several_words_can_be_a_trigger():
    def laundry(rng, midnight):
        at = midnight + rng.uniform(9, 18) * HOUR
        return run("sensor.washer", at, HOUR, states=("Cycle is done", "Off")) + run(LAMP, at + 30, 2 * HOUR)

    assert found(live(laundry)) == [f"sensor.washer:Cycle is done>{LAMP}:on"]


def test_the_hour_that_comes_twice_when_summer_time_ends_is_counted_twice():
    change = datetime(2026, 10, 25, 1, tzinfo=UTC).timestamp()  # 02:00 becomes 01:00
    events = [
        event
        for at in (change - 20 * MINUTE, change + 10 * MINUTE)
        for event in run(DOOR, at, MINUTE) + run(LAMP, at + 30, 5 * MINUTE)
    ]
    tallies = live(lambda *_: events, days=[0])
    [counts] = [
        each.counts for each in tallies.candidates if (each.trigger, each.action) == ((DOOR, "on"), (LAMP, "on"))
    ]
    assert [(count.times, count.out_of, count.delay) for count in counts] == [(2, 2, 60)]
