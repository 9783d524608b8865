"""Learning from Home Assistant's real recorder, and replay's agreement with a running Home Assistant."""

import asyncio
import csv
import json
import logging
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_purge_done

from custom_components.permear.ha.recorder import learning
from custom_components.permear.replay.cli import main
from tests.home import ZONE, Holding, opens, reads
from tests.telegram_server import add_bot
from tests.test_config_flow import save_page

from .pasts import on_days, record

FRIDGE, FRONT, RAIN = "binary_sensor.fridge", "binary_sensor.front_door", "binary_sensor.rain"
LEAK, SMOKE, FREEZER, BATTERY = "binary_sensor.sink", "binary_sensor.smoke", "sensor.freezer", "sensor.lock_battery"
ENTITIES = {
    FRIDGE: ("off", "opening", None),
    FRONT: ("off", "door", None),
    RAIN: ("off", "moisture", None),
    LEAK: ("off", "moisture", None),
    SMOKE: ("off", "smoke", None),
    FREEZER: ("-19.0", "temperature", "°C"),
    BATTERY: ("80", "battery", "%"),
}
ROUTINE = opens(FRIDGE, times_a_day=5) + opens(FRONT, at=["07:45", "17:30"]) + reads(FREEZER, -19, -18, hours_apart=3)


@pytest.fixture
async def home(recorder_mock, bare_home):
    """With a recorder and a bot, and no PERMEAR yet."""
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)  # the pytest plugin has it print each query
    await add_bot(bare_home.hass, bare_home.telegram)
    for entity_id, (state, device_class, unit) in ENTITIES.items():
        await bare_home.add(entity_id, state, device_class, unit=unit)
    return bare_home


async def summary(home, entity_id):
    return (await home.call("explain", entity_id=entity_id))["summary"]


async def test_day_one_is_quiet_and_the_habits_are_there(home):
    await record(home, on_days(home, range(10), ROUTINE), home.now + timedelta(days=10))
    await home.install()
    assert await summary(home, FRIDGE) == Holding("I have watched Fridge for 10 days.")
    await home.live(days=1, routine=ROUTINE)
    assert home.messages == []

    await home.wait_until("07:55")
    await home.set(FRIDGE, "on")
    await home.wait(minutes=30)
    assert home.messages == [Holding("It usually shuts within 10 s.")]


@pytest.mark.parametrize("turn", [0, 3, len(ENTITIES) - 1])
async def test_a_leak_while_the_habits_are_passed_on_is_told_once_and_costs_none_of_them(home, monkeypatch, turn):
    pass_on, turns = learning.pass_on, []

    def pass_one_on(watcher, teacher, _):
        if len(turns) == turn:
            home.hass.states.async_set(LEAK, "on", home.hass.states.get(LEAK).attributes)
        pass_on(watcher, teacher, 1)
        home.hass.loop.call_soon(turns.append, None)  # counts only if the event loop gets a turn

    monkeypatch.setattr(learning, "pass_on", pass_one_on)
    await record(home, on_days(home, range(10), ROUTINE), home.now + timedelta(days=10))
    await home.install()
    await home.wait(minutes=1)
    assert home.messages == [Holding("Leak! Sink turned wet")]
    for entity_id in (FRIDGE, FRONT, FREEZER):
        assert await summary(home, entity_id) == Holding("for 10 days.")


async def test_a_door_that_has_no_rows_because_nobody_uses_it_is_known_from_day_one(home):
    await home.add("binary_sensor.cellar_door", "off", "door", device="contact")
    await home.wait(minutes=1)
    await record(home, on_days(home, range(10), ROUTINE), home.now + timedelta(days=10))
    purge = {"entity_id": "binary_sensor.cellar_door"}
    await home.hass.services.async_call("recorder", "purge_entities", purge, blocking=True)
    await async_wait_purge_done(home.hass)
    await home.install()
    await home.wait_until("03:20")
    await home.set("binary_sensor.cellar_door", "on")
    assert home.messages == [Holding("Cellar door opened at 03:20")]


async def wet_on_many_days(home):
    rows = on_days(home, range(8), opens(RAIN, at=["15:00"], seconds=3600) + opens(SMOKE, at=["18:00"]))
    rows += on_days(home, [2], opens(LEAK, at=["09:00", "11:00", "13:00", "15:00", "17:00"], seconds=600))
    await record(home, rows, home.now + timedelta(days=9))
    await home.install()
    await home.wait(minutes=5)


async def shower(home):
    await home.set(RAIN, "on")
    await home.wait(hours=1)
    await home.set(RAIN, "off")
    await home.wait(hours=1)


async def test_a_moisture_sensor_wet_on_many_days_is_told_with_a_question(home):
    await wet_on_many_days(home)
    for entity_id in (RAIN, LEAK, SMOKE):
        await home.set(entity_id, "on")
    assert home.messages[1:] == ["Leak! Sink turned wet at 00:15.", "Smoke! Smoke went off at 00:15."]
    assert home.messages[0].startswith("Leak! Rain turned wet at 00:15.\n")
    assert "Is it a real hazard?" in home.messages[0]
    assert home.repairs["not_a_hazard"].translation_placeholders == {"sensors": "Rain"}


async def test_it_is_told_once_a_day_and_what_is_still_wet_the_next_day_is_told_then(home):
    await wet_on_many_days(home)
    await shower(home)
    await home.restart()
    await home.set(RAIN, "on")
    await home.wait_until("23:59")
    assert len(home.messages) == 1
    await home.wait(minutes=15)
    assert home.messages[1:] == [Holding("Leak! Rain turned wet yesterday at 02:15.")]


async def test_a_doubted_alarm_is_repeated_only_once_it_is_confirmed(home):
    await wet_on_many_days(home)
    await home.set(RAIN, "on")
    await home.wait(minutes=20)
    assert home.messages == [Holding("Is it a real hazard?")]
    await save_page(home, "hazards")
    await home.wait(minutes=1)
    assert home.messages[1:] == [Holding("Reminder: Leak!")]


@pytest.mark.parametrize(("answer", "told"), [("A real hazard", 3), ("Not a hazard", 1), ("options", 3)])
async def test_an_admins_answer_ends_the_question(home, answer, told):
    await wet_on_many_days(home)
    await home.chat_as_admin()
    await shower(home)
    if answer == "Not a hazard":
        await home.call("add_rule", kind="not_a_hazard", entity_id=RAIN)
    else:
        await (save_page(home, "hazards") if answer == "options" else home.press(answer))
    await shower(home)
    await home.wait(hours=24)
    await shower(home)
    assert (len(home.told), "not_a_hazard" in home.repairs) == (told, False)
    assert Holding("Is it a real hazard?") not in home.told[1:]


@pytest.mark.parametrize("is_alive", [False, True])
async def test_alerts_begin_even_if_the_recorder_never_answers(home, is_alive):
    await record(home, on_days(home, range(9), ROUTINE), home.now + timedelta(days=9))
    recorder = get_instance(home.hass)
    with (
        patch.object(recorder, "async_block_till_done", asyncio.Event().wait),
        patch.object(recorder, "is_alive", lambda: is_alive),
    ):
        home.entry = MockConfigEntry(domain="permear")
        home.entry.add_to_hass(home.hass)
        assert await home.hass.config_entries.async_setup(home.entry.entry_id)
        await home.hass.async_block_till_done()
        await home.tick(home.now + timedelta(seconds=40))
    await home.set(FRIDGE, "on")
    await home.wait(minutes=30)
    assert home.messages == [Holding("Fridge has been open")]


@pytest.mark.parametrize("power_cut", [False, True])
async def test_time_between_the_recorders_runs_teaches_nothing(home, power_cut):
    start = dt_util.as_utc(home.now)
    down, up = start + timedelta(days=5), start + timedelta(days=9)

    def write_runs():
        with session_scope(hass=home.hass) as session:
            session.query(RecorderRuns).update({"start": up})
            session.add(RecorderRuns(start=start, end=up if power_cut else down, closed_incorrect=power_cut))

    await record(home, on_days(home, [*range(5), *range(9, 12)], ROUTINE), start + timedelta(days=12))
    await get_instance(home.hass).async_add_executor_job(write_runs)
    await home.install()
    assert await summary(home, FRIDGE) == Holding("for 8 days. It was used on 8 of those days.")


async def test_a_state_keeps_the_time_that_the_recorder_gives_it(home):
    rows = on_days(home, range(9), ROUTINE) + on_days(home, [8], [(20 * 3600, FRIDGE, "on")])
    await record(home, rows, home.now + timedelta(days=9))
    home.hass.states.async_set(FRIDGE, "unavailable", home.hass.states.get(FRIDGE).attributes)
    await home.set(FRIDGE, "on")
    await home.install()
    await home.wait(minutes=1)
    assert home.messages == [Holding("Fridge has been open since 20:00.")]


@pytest.mark.allow_errors("Could not read the recorder")
async def test_the_home_is_watched_even_if_the_recorder_cannot_be_read(home, caplog):
    with patch("custom_components.permear.ha.recorder.history.session_scope", side_effect=OSError):
        await home.install()
    assert "Could not read the recorder's history" in caplog.text
    await home.live(days=1, routine=opens(FRIDGE, at=["08:30"], seconds=3600))
    assert home.messages == [Holding("Fridge was open for 60 min.")]


async def test_a_running_home_assistant_and_replay_say_the_same_at_the_same_times(home, tmp_path, capsys):
    start, learn_days = home.now, 10
    installed = start + timedelta(days=learn_days)
    warm = [(13 * 3600 + 600 * step, FREEZER, f"{-16 + step * 0.7:.1f}") for step in range(12)]
    rows = sorted(
        on_days(home, range(13), ROUTINE)
        + on_days(home, range(0, 13, 2), opens(RAIN, at=["15:00"], seconds=3600))
        + on_days(home, [10], [*opens(FRIDGE, at=["20:30"], seconds=3000), (16 * 3600, BATTERY, "15")])
        + on_days(home, [11], [*opens(FRONT, at=["02:40"]), *warm])
        + on_days(home, [12], opens(LEAK, at=["05:05"], seconds=900))
    )
    first = [(start, entity_id, state) for entity_id, (state, _, _) in ENTITIES.items()]
    with (tmp_path / "history.csv").open("w", newline="") as file:
        lines = [(entity_id, state, at.isoformat()) for at, entity_id, state in first + rows]
        csv.writer(file).writerows([("entity_id", "state", "last_changed"), *lines])
    entities = {
        entity_id: {"name": home.hass.states.get(entity_id).name, "device_class": device_class, "unit": unit}
        for entity_id, (_, device_class, unit) in ENTITIES.items()
    }
    (tmp_path / "home.json").write_text(json.dumps({"time_zone": ZONE, "entities": entities}))

    await record(home, [row for row in rows if row[0] < installed], installed)
    alerts = home.listen_for_alerts()
    await home.install()
    for moment, entity_id, state in rows:
        if moment >= installed:
            await home.wait(seconds=(moment - home.now).total_seconds())
            await home.set(entity_id, state)

    capsys.readouterr()
    files = [str(tmp_path / "history.csv"), "--home", str(tmp_path / "home.json")]
    assert await home.hass.async_add_executor_job(main, ["replay", *files, f"--learn-days={learn_days}", "--json"]) == 0
    replayed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    kinds = {kind for alert in alerts for kind in alert.attributes["kinds"]}
    assert kinds >= {"left_on", "low_battery", "odd_hour", "out_of_range", "hazard"}
    assert [[*message.edits, message.text][0] for message in home.chat.messages] == [said["text"] for said in replayed]
    assert [(_second(a.state), a.attributes["event_type"], a.attributes["entities"]) for a in alerts] == [
        (_second(said["at"]), said["channel"], said["entities"])
        for said in replayed
        if not said["text"].startswith("Reminder")
    ]


def _second(stamp):
    return round(datetime.fromisoformat(stamp).timestamp())


@pytest.mark.parametrize("how", ["options", "exposure"])
async def test_an_entity_that_is_included_later_has_its_past_too(home, how):
    heater = "binary_sensor.heater"
    await home.add(heater, "off", "running")
    await record(home, on_days(home, range(10), opens(heater, seconds=600)), home.now + timedelta(days=10))
    await home.install()
    assert await summary(home, heater) == Holding("I do not watch")
    if how == "options":
        await home.configure(include_entities=[heater])
    else:
        async_expose_entity(home.hass, "conversation", heater, True)
        await home.wait(seconds=2)
    await home.coordinator.feed.learning
    assert await summary(home, heater) == Holding("I have watched Heater for 10 days.")
    await home.live(days=1, routine=opens(heater, seconds=600))
    assert home.messages == []
