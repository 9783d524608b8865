import pytest
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml

from tests.home import Holding, opens
from tests.scripted_agent import add_agent
from tests.telegram_server import add_bot

from .verbs import hide, use

HABITS = {"binary_sensor.pantry": "light.shelf", "binary_sensor.cellar": "light.stairs"}
PANTRY, CELLAR = HABITS
GARAGE, CARPORT = "binary_sensor.garage", "binary_sensor.carport"


def summaries(home):
    return [text for text in home.messages if text.startswith("This week")]


async def keep_habits(home, *doors, days=6):
    """Someone opens a door and then switches its light on, twice a day and never at the time of the day before."""
    for _ in range(days):
        routine = []
        for position, door in enumerate(doors):
            for hour in (8, 15):
                start = int((hour + (home.now.day * 1.3 + position * 2.6) % 6.5) * 3600)
                routine += [(start, door, "on"), (start + 20, HABITS[door], "on")]
                routine += [(start + 40, door, "off"), (start + 900, HABITS[door], "off")]
        await home.live(days=1, routine=routine)


@pytest.fixture
async def home(bare_home):
    await add_bot(bare_home.hass, bare_home.telegram)
    await bare_home.install()
    for door, light in HABITS.items():
        await bare_home.add(door, "off", "opening")
        await bare_home.add(light, "off")
    return bare_home


async def suggested(home, *doors):
    await keep_habits(home, *doors)
    await home.wait_until("08:01")


async def still_open(home):
    return [suggestion["id"] for suggestion in (await home.call("run_cycle", cycle="systems"))["suggestions"]]


async def test_a_habit_is_suggested_on_sunday_morning_with_its_counts_over_a_restart(home):
    await keep_habits(home, PANTRY)
    await home.wait_until("05:00")
    await home.restart()
    assert not summaries(home)
    await home.wait_until("08:01")
    assert summaries(home) == [
        "This week\n• When Pantry is opened, Shelf is turned on by hand about 20 s later: 12 times out of 12, "
        "on 6 days. An automation could do that."
    ]
    assert not home.hass.states.async_entity_ids("automation")


async def test_a_turn_after_the_summary_has_the_suggestions_that_a_model_may_see(home):
    agent = await add_agent(home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    hide(home, CELLAR)
    await suggested(home, PANTRY, CELLAR)
    assert summaries(home) == [Holding("Cellar")]
    await home.say("Would that save energy?")
    quoted = agent.last.prompt.partition("The resident is answering this message of yours")[2]
    assert "When Pantry is opened, Shelf is turned on" in quoted
    assert "Stairs" not in quoted
    assert "Cellar" not in agent.last.everything


async def test_the_yaml_works_and_once_it_is_taken_up_the_suggestion_goes(home):
    await suggested(home, PANTRY)
    await home.restart()
    await home.press("Show the YAML")
    automation = parse_yaml(home.messages[-1])
    assert automation["actions"][1:] == [{"action": "light.turn_on", "target": {"entity_id": "light.shelf"}}]
    assert await async_setup_component(home.hass, "automation", {"automation": [automation]})
    assert [state.state for state in home.hass.states.async_all("automation")] == ["on"]

    assert await still_open(home) == []
    await home.press("Show the YAML")
    assert home.messages[-1] == "Those suggestions are no longer open."


async def test_a_refused_suggestion_stays_away_and_mutes_nothing_else(home):
    await suggested(home, PANTRY)
    await home.press("No, thanks")
    await home.restart()
    await home.wait_until("00:10")
    await keep_habits(home, PANTRY)
    await home.wait_until("08:01")
    assert summaries(home) == [Holding("I will not suggest that again.")]
    await home.set(PANTRY, "on")
    await home.wait(hours=1)
    assert home.messages[-1] == Holding("Pantry has been open")


async def test_one_of_several_can_be_refused(home):
    await suggested(home, PANTRY, CELLAR)
    summary, (first, second) = home.chat.messages[-1], await still_open(home)
    await home.press("No, thanks")
    question = home.chat.messages[-1]
    assert question.text == Holding("Which should I not suggest again?\n1. When ")
    assert await still_open(home) == [first, second]

    await home.restart()
    await home.press("2")
    await home.press("2")
    assert await still_open(home) == [first]
    assert summary.text.split("\n")[1:] == [Holding("An automation could"), Holding("2. I will not suggest this again")]
    await home.press("Show the YAML")
    assert home.messages[-2:] == [Holding("Paste this"), Holding(first.partition(":")[0])]

    await home.press("1", question)
    assert await still_open(home) == []
    assert not summary.buttons


async def test_an_unanswered_suggestion_is_not_repeated_and_retires_in_14_days(home):
    await suggested(home, PANTRY)
    await home.wait_until("00:10")
    await keep_habits(home, PANTRY, days=12)
    assert await still_open(home)
    await home.live(days=1)
    await home.wait_until("08:01")
    assert await still_open(home) == []
    assert len(summaries(home)) == 1


async def test_what_is_taken_up_before_the_morning_is_not_suggested(home):
    await keep_habits(home, PANTRY)
    [suggestion] = (await home.call("run_cycle", cycle="systems"))["suggestions"]
    assert await async_setup_component(home.hass, "automation", {"automation": [parse_yaml(suggestion["yaml"])]})
    await home.wait_until("08:01")
    assert not summaries(home)


async def test_a_summary_that_reached_nobody_is_made_again(home):
    await keep_habits(home, PANTRY)
    home.telegram.fail()
    await home.wait_until("08:01")
    await home.stop()
    await home.wait(days=3)
    home.telegram.recover()
    await home.start()
    await home.live(days=5)
    assert summaries(home) == [Holding("When Pantry is opened")]


async def test_two_things_that_only_keep_the_same_hours_make_no_summary(home):
    routine = opens(PANTRY, at=["09:00", "17:00"]) + opens("light.shelf", at=["09:01", "17:01"], seconds=900)
    await home.live(days=7, routine=routine)
    assert not summaries(home)


async def repeat(home, *steps, days=6):
    """Take the steps, each so many seconds into the visit, twice a day and never at the time of the day before."""
    for _ in range(days):
        starts = [int((hour + home.now.day * 1.3 % 6.5) * 3600) for hour in (8, 15)]
        await home.live(days=1, routine=[(start + after, *step) for start in starts for after, *step in steps])


async def take_up(home, automation):
    assert await async_setup_component(home.hass, "automation", {"automation": [automation]})
    await home.settle()


SHELF, STAIRS = HABITS.values()
TWO_DOORS = (0, PANTRY, "on"), (8, CELLAR, "on"), (20, SHELF, "on")
ALL_OFF = (40, PANTRY, "off"), (45, CELLAR, "off"), (900, SHELF, "off")


async def test_a_chain_is_one_suggestion_and_refusing_it_brings_no_other(home):
    await home.add("light.desk", "off")
    lights = (35, STAIRS, "on"), (38, "light.desk", "on"), (1500, STAIRS, "off"), (2100, "light.desk", "off")
    await repeat(home, *sorted([*TWO_DOORS, *ALL_OFF, *lights]))
    await home.wait_until("08:01")
    [summary] = summaries(home)
    assert summary.count("An automation could") == 1
    assert len(await still_open(home)) == 1
    await home.press("No, thanks")
    assert await still_open(home) == []


async def test_another_trigger_that_becomes_the_better_one_brings_no_second_suggestion(home):
    await repeat(home, *TWO_DOORS, *ALL_OFF)
    await home.wait_until("08:01")
    [first] = await still_open(home)
    await home.wait_until("00:10")
    await repeat(home, *(step for step in (*TWO_DOORS, *ALL_OFF) if not first.startswith(step[1])))
    await home.wait_until("08:01")
    assert await still_open(home) == [first]
    assert len(summaries(home)) == 1


@pytest.mark.parametrize("door", [PANTRY, CELLAR])
async def test_an_automation_on_either_trigger_takes_the_habit_up(home, door):
    await repeat(home, *TWO_DOORS, *ALL_OFF)
    assert len(await still_open(home)) == 1
    trigger = {"trigger": "state", "entity_id": door, "to": "on"}
    await take_up(home, {"triggers": [trigger], "actions": [{"action": "light.turn_on", "entity_id": SHELF}]})
    assert await still_open(home) == []


@pytest.mark.parametrize(("delay", "said", "seconds"), [(23, "25 s", 25), (70, "1 min", 60), (170, "3 min", 180)])
async def test_the_yaml_waits_as_long_as_the_sentence_says(home, delay, said, seconds):
    await repeat(home, (0, PANTRY, "on"), (delay, SHELF, "on"), (delay + 10, PANTRY, "off"), (900, SHELF, "off"))
    await home.wait_until("08:01")
    assert summaries(home) == [Holding(f"about {said} later")]
    await home.press("Show the YAML")
    assert parse_yaml(home.messages[-1])["actions"][0] == {"delay": {"seconds": seconds}}


async def test_taking_up_one_direction_leaves_the_other_open(home):
    await home.add("media_player.tv", "off", name="TV")
    tv = "media_player.tv"
    await repeat(home, (0, tv, "playing"), (20, SHELF, "on"), (1800, tv, "off"), (1830, SHELF, "off"))
    await home.wait_until("08:01")
    await home.press("Show the YAML")
    [on] = [text for text in home.messages if "light.turn_on" in text]
    await take_up(home, parse_yaml(on))
    assert await still_open(home) == [f"{tv}:off>{SHELF}:off"]
    await home.press("Show the YAML")
    assert home.messages[-2:] == [Holding("Paste this"), Holding("light.turn_off")]


# Engagement


async def alerts_for_a_week(home, *, answer):
    """Two guarded doors are left open daily, for ever longer so that it does not become their habit."""
    routine = [row for door in (GARAGE, CARPORT) for row in opens(door, times_a_day=4)]
    for door in (GARAGE, CARPORT):
        await home.add(door, "off", "garage_door")
    await home.live(days=7, routine=routine)
    for minutes in (100, 100, 100, 270, 270, 270):
        await home.wait_until("09:00")
        for door in (GARAGE, CARPORT):
            await use(home, door, minutes=minutes)
            if answer and door == CARPORT:
                await home.press("Useful")
    await home.wait_until("08:01")


async def priority(home, door):
    await home.wait_until("09:00")
    await use(home, door, minutes=600)
    decisions = (await home.call("explain", entity_id=door))["decisions"]
    return next(decision["priority"] for decision in decisions if decision["kind"] == "left_on")


async def test_what_is_ignored_where_others_are_not_loses_a_step_and_recovers(home):
    await alerts_for_a_week(home, answer=True)
    assert summaries(home) == [
        "This week\n• My alerts about Garage go unanswered, so I will say less about it for a month."
    ]
    assert await priority(home, GARAGE) == 0
    await home.live(days=30, routine=opens(GARAGE, times_a_day=2))
    assert await priority(home, GARAGE) == 1
    assert len(summaries(home)) == 1


async def test_residents_who_answer_nothing_lower_nothing(home):
    await alerts_for_a_week(home, answer=False)
    assert not summaries(home)
    assert await priority(home, GARAGE) == 1


async def test_a_priority_that_a_resident_set_is_never_lowered(home):
    await home.add(GARAGE, "off", "garage_door")
    await home.call("add_rule", text="The garage is important")
    await alerts_for_a_week(home, answer=True)
    assert not summaries(home)
    assert await priority(home, GARAGE) == 2
