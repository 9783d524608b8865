from tests.home import Holding, opens
from tests.storage.notes import add_note

from .verbs import (
    COMINGS,
    DRYER,
    DRYING,
    PUMP,
    SHED,
    calls,
    enter_at_night,
    hide,
    sensor,
    settle_in,
    two_close_calls,
    use,
    use_model,
)

LINE = "Dryer has been on since 09:10 yesterday. It is usually off again within 30 min."
PHRASED = "Dryer has been on since 09:10 yesterday, though it is usually off again within 30 min."


def tiers(home):
    attributes = sensor(home, "memory").attributes
    return {tier: attributes[tier] for tier in ("ephemeral", "active", "stable", "faded") if attributes[tier]}


async def notes(home):
    return [note.text for note in await home.coordinator.storage.observations.all()]


async def held_overnight(home, phrasing=None):
    await settle_in(home)
    model = await use_model(home) if phrasing else None
    if model:
        model.answer = {"verdicts": [{"id": 0, "tell": False}], "message": phrasing}
    await home.set(DRYER, "on")
    await home.wait_until("05:00")
    await home.restart()
    await home.wait_until("07:59")
    assert not home.messages
    return model


async def briefed_on_a_hidden_battery(home):
    await settle_in(home)
    await home.add("sensor.vault_battery", 80, "battery", unit="%")
    hide(home, "sensor.vault_battery")
    model = await use_model(home)
    model.answer = {"verdicts": [{"id": 0, "tell": False}], "message": PHRASED, "facts": []}
    await home.set(DRYER, "on")
    await home.set("sensor.vault_battery", 13)
    await home.wait_until("08:01")
    return model


async def test_the_briefing_waits_on_disk_until_eight(home):
    await held_overnight(home)
    await home.wait(minutes=2)
    assert home.messages == [f"Morning briefing\n• {LINE}"]


async def test_so_does_its_phrasing_and_the_morning_needs_no_model(home):
    model = await held_overnight(home, PHRASED)
    model.calls.clear()
    await home.wait(minutes=2)
    assert home.messages == [f"Morning briefing\n{PHRASED}"]
    assert not model.calls


async def test_one_that_is_caught_up_in_the_afternoon_does_not_call_itself_the_mornings(home):
    await held_overnight(home, PHRASED)
    await home.stop()
    await home.wait_until("14:30")
    await home.start()
    await home.wait(minutes=20)
    assert home.messages == [Holding("Briefing\n• Dryer has been on since 09:10 yesterday.")]


async def test_nor_does_one_that_telegram_takes_only_in_the_afternoon(home):
    await held_overnight(home, PHRASED)
    home.telegram.fail()
    await home.wait_until("14:30")
    home.telegram.recover()
    await home.wait(minutes=20)
    assert home.messages == [Holding("Briefing\n• Dryer has been on since 09:10 yesterday.")]


async def test_a_models_nothing_to_report_never_replaces_the_briefing(home):
    model = await held_overnight(home, "A calm night, with no news.")
    await home.wait(minutes=2)
    assert calls(model, "briefing")
    assert home.messages == [f"Morning briefing\n• {LINE}"]


async def test_a_phrased_briefing_is_not_sent_once_it_is_no_longer_true(home):
    await held_overnight(home, PHRASED)
    await home.set(DRYER, "off", automated=True)
    await home.wait(hours=1)
    assert not home.messages


async def test_a_line_on_what_is_not_exposed_stays_as_written_and_the_rest_is_phrased(home):
    model = await briefed_on_a_hidden_battery(home)
    [call] = calls(model, "briefing")
    assert (call.data["lines"], call.data["names"]) == ([LINE], ["Dryer"])
    assert not any(secret in prompt for prompt in model.prompts for secret in ("Vault", "13 %"))
    [briefing] = home.messages
    heading, *lines = briefing.split("\n")
    assert heading == "Morning briefing"
    assert sorted(lines) == [PHRASED, Holding("• Vault")]
    assert "13 %" in briefing


async def test_a_turn_after_that_briefing_has_the_lines_that_a_model_may_see(home, agent):
    await briefed_on_a_hidden_battery(home)
    await home.say("Could that be expensive?")
    quoted = agent.last.prompt.partition("The resident is answering this message of yours")[2]
    assert f"briefing: {LINE} (You cannot see the rest.)" in quoted
    assert not any(secret in agent.last.everything.lower() for secret in ("vault", "13 %", "battery"))


async def test_what_repeats_is_promoted_and_the_sensors_show_it_as_sleep_ends(home):
    await home.add(DRYER, "off")
    await home.wait_until("03:00:01")
    seen = []
    for _ in range(10):
        await home.live(days=1, routine=DRYING)
        seen.append((*tiers(home), sensor(home, "threshold").state))
    assert seen[:8] == [("ephemeral", "2.0")] * 2 + [("active", "4.0")] * 5 + [("active", "3.8")]
    assert [tier for tier, _ in seen[8:]] == ["active", "stable"]


async def test_a_night_with_no_speech_and_no_briefing_calls_no_model(home):
    await home.add(DRYER, "off")
    await home.live(days=1, routine=DRYING)
    model = await use_model(home)
    await home.live(days=3, routine=DRYING)
    assert tiers(home) == {"active": 1}
    assert not model.calls


async def test_an_earlier_releases_note_goes_when_its_memory_is_pruned(home):
    state = home.coordinator.engine.state
    note = await add_note(home.coordinator.storage.database, DRYER, "morning", "The dryer ran at 10:00.")
    state.mention(f"observation:{note}", home.now.timestamp())
    await home.call("run_cycle", cycle="sleep")
    assert await notes(home) == ["The dryer ran at 10:00."]

    state.memories.drop(f"observation:{note}")
    await home.call("run_cycle", cycle="sleep")
    assert await notes(home) == []


async def test_a_restart_while_the_model_thinks_loses_no_night_and_counts_none_twice(home):
    await home.add(DRYER, "off")
    await home.live(days=3, routine=DRYING)
    model = await use_model(home)
    model.fails = True
    await home.say("The boiler filter is model AB-7734.")
    model.fails, model.hangs = False, True
    model.asked.clear()
    home.freezer.tick(3 * 3600)
    home.catch_up()
    await model.asked.wait()
    await home.restart()
    assert tiers(home) == {"active": 1}
    assert (await home.coordinator.storage.records.events_after(0))[0] == []


async def test_speech_that_no_model_could_read_at_the_time_is_read_in_sleep(home):
    said = "The boiler filter is model AB-7734."
    model = await use_model(home)
    model.fails = True
    await home.say(said)
    assert sensor(home, "memory").attributes["facts"] == 0

    fact = {"text": said, "category": "device", "cues": "", "replaces": 0}
    model.fails, model.answer = False, lambda call: {"facts": [fact | {"source": call.data["said"][0]["id"]}]}
    await home.wait_until("03:00:01")
    assert sensor(home, "memory").attributes["facts"] == 1
    assert [fact["text"] for fact in (await home.call("recall", query="filter"))["facts"]] == [said]


async def test_what_residents_speak_of_gains_a_step_and_happening_often_gains_none(home):
    await settle_in(home)
    await home.call("remember", text="The shed holds the good bicycles.")
    await home.wait_until("09:05")
    await two_close_calls(home)
    await home.wait_until("13:01")
    priorities = [(await home.call("explain", entity_id=e))["decisions"][0]["priority"] for e in (SHED, DRYER)]
    assert priorities == [1, 0]


async def test_an_old_memory_is_never_told_as_the_news_of_a_quiet_day(home):
    await home.add(DRYER, "off")
    model = await use_model(home)
    model.answer = {"message": "The dryer ran at 10:00."}
    await home.live(days=2, routine=DRYING)
    await home.wait_until("09:00")
    home.chat.messages.clear()
    model.calls.clear()
    await home.live(days=7)
    assert not home.messages
    assert not model.calls


async def test_what_was_held_before_a_long_downtime_is_not_briefed_after_it(home):
    await home.configure(sensitivity="quiet")
    assert (await home.call("submit", message="The post has come.", priority=0))["verdict"] == "brief"
    await home.stop()
    await home.wait(days=3, hours=7)
    await home.start()
    await home.wait(hours=2)
    assert not home.messages


async def test_its_own_messages_are_neither_speech_nor_maturity(home):
    model = await use_model(home)
    for day in "abcd":
        await home.call("submit", message=f"Bin {day} goes out on Mondays.", priority=2)
        await home.live(days=1)
    assert len(home.messages) == 4
    assert not model.calls
    assert await home.coordinator.storage.turns.unextracted() == []
    assert sensor(home, "threshold").attributes["maturity"] == 0


async def test_no_prompt_of_a_week_names_an_unexposed_entity(home):
    secrets = {"binary_sensor.vault": "opening", "switch.still": None, "binary_sensor.hatch": "door"}
    for entity_id, device_class in secrets.items():
        await home.add(entity_id, "off", device_class)
        hide(home, entity_id)
    await home.configure(include_entities=list(secrets))
    await settle_in(home)
    model = await use_model(home)
    model.answer = lambda call: {
        "verdicts": [{"id": item["id"], "tell": False} for item in call.data.get("items", ())],
        "facts": [],
        "message": "Fine.",
    }
    await home.say("The pump is older than the house.")
    await home.call("submit", message="Vault and switch.still need a look.", priority=0)
    await two_close_calls(home)
    await use(home, "binary_sensor.vault")
    await enter_at_night(home)
    routine = [row for entity_id in (*secrets, PUMP) for row in opens(entity_id, at=["11:00"], seconds=300)]
    await home.live(days=3, routine=routine + COMINGS)
    await home.set(DRYER, "off")
    await home.live(days=1, routine=routine + COMINGS + DRYING)
    await home.wait_until("09:10")
    for entity_id in ("binary_sensor.vault", PUMP):
        await home.set(entity_id, "on")
    await home.live(days=2, routine=COMINGS)

    assert {task.removeprefix("permear_") for task in model.tasks} >= {"verdicts", "facts", "reflex"}
    assert Holding("Vault") in home.messages
    for prompt in model.prompts:
        assert not any(name in prompt.lower().rpartition("\n")[2] for name in ("vault", "still", "hatch")), prompt
