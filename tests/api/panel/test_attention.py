"""Today, decisions and entities."""

import pytest

from tests.home import Holding, opens, reads

from .conftest import RefusedError

FRIDGE, FREEZER, SMOKE = "binary_sensor.fridge", "sensor.freezer", "binary_sensor.smoke"


@pytest.fixture
async def lived_in(home):
    """Five ordinary days, and then a fridge that is left open."""
    await home.add(FRIDGE, "off", "opening", name="Kühlraum", area="Kitchen")
    await home.add(FREEZER, "-19", "temperature", unit="°C")
    await home.live(days=5, routine=opens(FRIDGE, at=["08:10", "12:40"]) + reads(FREEZER, -19, -18, hours_apart=6))
    await home.wait_until("08:10")
    await home.set(FRIDGE, "on")
    await home.wait(minutes=30)
    return home


async def test_today_shows_the_funnel_and_a_message_once_its_problem_is_over(lived_in, connect):
    panel = await connect()
    today = await panel("today")
    assert (today["health"], today["watched"], today["threshold_range"]) == ("ok", 2, [2, 4])
    assert (today["funnel"]["changes"], today["funnel"]["told"], today["funnel"]["messages"]) == (1, 1, 1)
    assert [item["text"] for item in (await panel.board())["problems"]["items"]] == [Holding("open for 30 min")]
    assert today["open"]["items"] == []
    assert lived_in.messages[-1] not in [message["text"] for message in today["messages"]]
    await lived_in.set(FRIDGE, "off")
    await lived_in.wait(minutes=5)
    assert (await (await connect())("today"))["messages"][0]["text"] == lived_in.messages[-1]


async def test_today_lists_a_low_problem_once(home, connect):
    await home.add("sensor.lock_battery", "12", "battery", unit="%")
    await home.wait_until("05:00")
    panel = await connect()
    assert [item["text"] for item in (await panel.board())["low"]["items"]] == [Holding("12 %")]
    today = await panel("today")
    assert today["held"]["items"] == today["open"]["items"] == []


async def test_decisions_are_searched_in_any_case_and_give_their_axes_and_reason(lived_in, connect):
    panel = await connect()
    told = (await panel("decisions/list", search="KÜHL kitchen", verdict="tell"))["items"][0]
    assert (told["kind"], told["novelty"], told["anomaly"], told["user_match"]) == ("left_on", 2, 1, 0)
    assert told["total"] == 3 + told["priority"]
    assert told["reason"] == "That was enough to tell you."
    assert await panel.listed("decisions", "reason", verdict="drop") == [Holding("I said nothing")] * len(
        silences := await panel.listed("decisions", verdict="drop")
    )
    assert silences
    assert (await panel.listed("decisions", language="de"))[0] == Holding("offen")
    for search in ("*", "?", "[x-z]", "%", "' OR 1 --", "null"):
        assert await panel.listed("decisions", search=search) == []


async def test_an_entity_has_plots_of_what_is_usual_with_today_over_them(lived_in, connect):
    panel = await connect()
    plots = (await panel("entities/get", entity_id=FRIDGE))["plots"]
    monday, sunday = plots["week"]["weekdays"][0], plots["week"]["weekdays"][6]
    assert [hour for hour, count in enumerate(monday["hours"]) if count] == [8, 12]
    assert (monday["days"], sunday["days"]) == (1, 0)
    assert [hour for hour, used in enumerate(plots["week"]["today"]) if used] == [8]
    assert [(bucket["length"], bucket["share"]) for bucket in plots["durations"]["buckets"]] == [("16 s", 1)]

    levels = (await panel("entities/get", entity_id=FREEZER))["plots"]["levels"]
    assert (levels["unit"], levels["usual"][14], levels["today"][14]) == ("°C", [-18, -18], None)


async def test_a_priority_is_set_and_cleared_but_not_for_a_hazard(home, connect):
    await home.add(FRIDGE, "off", "opening")
    await home.add(SMOKE, "off", "smoke")
    panel = await connect()
    for priority in (0, 2, None):
        await panel("entities/set_priority", entity_id=FRIDGE, priority=priority)
        assert (await panel("entities/get", entity_id=FRIDGE))["priority"] == priority
    assert await panel.listed("rules") == []
    with pytest.raises(RefusedError, match="hazard sensor"):
        await panel("entities/set_priority", entity_id=SMOKE, priority=0)


async def test_watching_is_switched_through_the_options_and_holds_by_the_next_request(home, connect):
    await home.add(FRIDGE, "off", "opening")
    panel = await connect()
    await panel("entities/set_watched", entity_id=FRIDGE, watched=False)
    assert await panel.listed("entities", "entity_id") == []
    assert await panel.listed("entities", "entity_id", watched=False, search="fri") == [FRIDGE]
    await panel("entities/set_watched", entity_id=FRIDGE, watched=True)
    assert await panel.listed("entities", "entity_id") == [FRIDGE]
    assert home.entry.options == {"include_entities": [FRIDGE], "exclude_entities": []}
    with pytest.raises(RefusedError):
        await panel("entities/set_watched", entity_id="sensor.permear_health", watched=True)


async def test_erasing_an_entity_is_final_and_spares_its_rules_and_the_others(lived_in, connect):
    panel = await connect()
    await panel("entities/set_priority", entity_id=FRIDGE, priority=2)
    assert FRIDGE in await panel.listed("memories", "entity_id")
    await panel("entities/erase", entity_id=FRIDGE)
    assert await panel.listed("entities", "days") == [5, 0]
    await lived_in.restart()
    fridge = await panel("entities/get", entity_id=FRIDGE)
    assert (fridge["watched"], fridge["days"], fridge["priority"], fridge["plots"]["durations"]) == (True, 0, 2, None)
    assert await panel.listed("decisions", entity_id=FRIDGE) == []
    assert FRIDGE not in await panel.listed("memories", "entity_id")
