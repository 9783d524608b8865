"""The preview, on Home Assistant's real recorder."""

import asyncio
import gc
import logging
from datetime import timedelta

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component

from custom_components.permear.core.watching.habits import Habits
from custom_components.permear.ha.actors import caller_of
from custom_components.permear.replay.player import Player
from tests.ha.recorder.test_history import on_days, record
from tests.home import Holding, opens
from tests.telegram_server import add_bot
from tests.test_config_flow import save_page

from .conftest import RefusedError

FRIDGE, SINK = "binary_sensor.fridge", "binary_sensor.sink"


@pytest.fixture
async def new_home(recorder_mock, bare_home):
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)
    await add_bot(bare_home.hass, bare_home.telegram)
    await bare_home.add(FRIDGE, "off", "opening")
    return bare_home


@pytest.fixture
async def recorded(new_home):
    """Ten days, on the ninth of which the fridge stood open for an hour."""
    rows = on_days(new_home, range(10), opens(FRIDGE, times_a_day=2))
    rows += on_days(new_home, [8], opens(FRIDGE, at=["15:00"], seconds=3600))
    await record(new_home, rows, new_home.now + timedelta(days=10))
    return new_home


async def ending(panel):
    events = []
    while not events or "percent" in events[-1]:
        events.append((await panel.socket.receive_json())["event"])
    return events


async def test_it_says_what_each_sensitivity_would_have_sent_and_sends_nothing(recorded):
    await recorded.install()
    preview = await recorded.call("preview")
    assert (preview["days_learned"], preview["days_judged"], preview["changes"]) == (5, 5, 22)
    times = []
    for level in ("sensitive", "balanced", "quiet"):
        [message] = preview["sensitivities"][level]["messages"]
        assert message["text"] == Holding("Fridge has been open for")
        times.append(message["at"])
    assert times[0] < times[1] < times[2]
    assert recorded.messages == []

    shorter = await recorded.call("preview", days=1)
    assert (shorter["days_learned"], shorter["days_judged"], shorter["sensitivities"]["quiet"]["count"]) == (9, 1, 0)


async def test_it_follows_the_homes_rules(recorded):
    await recorded.install()
    await recorded.call("add_rule", kind="mute", entity_id=FRIDGE, finding="left_on")
    assert (await recorded.call("preview"))["sensitivities"]["sensitive"]["count"] == 0


async def test_a_watch_that_was_taught_today_is_tried_on_the_past_days(recorded):
    await recorded.install()
    await recorded.call("add_rule", kind="watch", entity_id=FRIDGE, active=True)
    assert (await recorded.call("preview"))["sensitivities"]["quiet"]["count"] > 10


@pytest.fixture
def habits_in_memory():
    """Counts those made since the test began. The garbage collector is off."""

    def count():
        return sum(type(thing) is Habits for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    of_other_tests = count()
    yield lambda: count() - of_other_tests
    gc.enable()


async def test_what_it_and_set_up_learned_is_freed_without_waiting_for_a_garbage_collection(recorded, habits_in_memory):
    await recorded.install()
    await recorded.call("preview")
    assert habits_in_memory() == len(recorded.coordinator.engine.watcher.tracks)


@pytest.mark.parametrize("step", ["run_to", "install"])
async def test_so_is_that_of_one_cancelled_while_a_thread_is_at_work(recorded, habits_in_memory, monkeypatch, step):
    await recorded.install()
    app, work, loop = recorded.coordinator.app, getattr(Player, step), asyncio.get_running_loop()

    async def cancel():
        task.cancel()
        for _ in range(10):  # enough for it to end, if it does not wait for the thread
            await asyncio.sleep(0)

    def cancel_and_go_on(player, argument):
        monkeypatch.setattr(Player, step, work)
        asyncio.run_coroutine_threadsafe(cancel(), loop).result()
        try:
            return work(player, argument)
        finally:
            loop.call_soon_threadsafe(worked.set)

    monkeypatch.setattr(Player, step, cancel_and_go_on)
    worked, task = asyncio.Event(), app.previews.start(await caller_of(recorded.hass, None), app.view.words, 10)
    await worked.wait()
    await asyncio.wait([task])
    assert task.cancelled()
    assert habits_in_memory() == len(app.view.tracks)


async def test_the_panel_gets_progress_and_then_the_result_in_its_users_language(recorded, connect):
    await recorded.install()
    panel = await connect()
    await panel("preview", language="de")
    *progress, last = await ending(panel)
    assert [event["percent"] for event in progress] == sorted({event["percent"] for event in progress})
    assert progress[-1] == {"percent": 100}
    assert last == {"is_done": True}
    assert texts(await panel("preview/last", language="de")) == [Holding("offen")]


def texts(preview):
    return [message["text"] for message in preview["sensitivities"]["balanced"]["messages"]]


@pytest.fixture
async def leaky(new_home):
    """Ten days, on each of which the sink was wet at 15:00."""
    await new_home.add(SINK, "off", "moisture")
    rows = on_days(new_home, range(10), opens(SINK, at=["15:00"], seconds=60))
    await record(new_home, rows, new_home.now + timedelta(days=10))
    await new_home.install()
    return new_home


async def test_the_last_result_outlasts_a_change_of_options_and_is_worded_for_each_reader(leaky, connect):
    assert await (await connect())("preview/last") is None
    made, first = leaky.now.timestamp(), await leaky.call("preview")
    await leaky.wait(hours=2)
    await leaky.configure(agent_name="Jeeves")

    panel = await connect("Other admin")
    assert await panel("preview/last") == first | {"made": made}
    assert texts(first)[0] == Holding("Leak! Sink turned wet at 15:00.")
    assert texts(await panel("preview/last", hour12=True))[0] == Holding("3:00 PM")
    assert texts(await panel("preview/last", language="pt-BR"))[0] == Holding("às 15:00")


async def test_a_sensitivity_is_chosen_from_it_and_is_then_marked_as_the_homes(recorded, connect):
    await recorded.install(agent_name="Jeeves")
    assert (await recorded.call("preview"))["sensitivity"] == "balanced"
    panel = await connect()
    await panel("preview/use_sensitivity", sensitivity="quiet")
    assert (await panel("preview/last"))["sensitivity"] == "quiet"
    assert recorded.entry.options == {"agent_name": "Jeeves", "sensitivity": "quiet"}


async def test_only_the_latest_messages_are_kept_and_all_are_counted(leaky, connect, monkeypatch):
    monkeypatch.setattr("custom_components.permear.app.last_preview._MOST_LISTED", 2)
    await leaky.call("preview")
    listed = (await (await connect())("preview/last"))["sensitivities"]["balanced"]
    assert listed["count"] > len(listed["messages"]) == 2


@pytest.mark.parametrize("erased", ["everything", "the entity", "the entry"])
async def test_the_last_result_goes_with_what_it_was_made_from(recorded, connect, erased):
    await recorded.install()
    await recorded.call("preview")
    panel = await connect()
    assert await panel("preview/last")
    if erased == "everything":
        await save_page(recorded, "erase", confirm=True)
    elif erased == "the entity":
        await panel("entities/erase", entity_id=FRIDGE)
    else:
        await recorded.hass.config_entries.async_remove(recorded.entry.entry_id)
        await recorded.install()
    assert await panel("preview/last") is None


async def test_the_request_is_acknowledged_before_any_progress_however_quick_the_work(home, connect, monkeypatch):
    async def half_done_at_once(previews, words, days, progress):
        progress(0.5)
        await asyncio.Event().wait()

    monkeypatch.setattr("custom_components.permear.app.operations.preview.Previews._preview", half_done_at_once)
    socket = (await connect()).socket
    await socket.send_json_auto_id({"type": "permear/preview"})
    assert [(await socket.receive_json())["type"] for _ in range(2)] == ["result", "event"]


@pytest.fixture
def stalled(monkeypatch):
    """A recorder that takes for ever over the first query."""
    return lambda: monkeypatch.setattr(
        "custom_components.permear.ha.recorder.history.downtime", lambda *_: asyncio.Event().wait()
    )


async def test_one_runs_at_a_time_until_it_is_cancelled_or_permear_stops(recorded, connect, stalled):
    await recorded.install()
    stalled()
    first, second = await connect(), await connect()
    subscription = (await first.send("preview"))["id"]
    with pytest.raises(RefusedError, match="already running"):
        await second("preview")
    await first.socket.send_json_auto_id({"type": "unsubscribe_events", "subscription": subscription})
    assert (await first.socket.receive_json())["success"]
    await recorded.settle()

    await second("preview")
    await recorded.stop()
    assert await ending(second) == [{"error": Holding("stopped or reloaded")}]


async def test_one_asked_for_in_the_same_instant_as_a_cancellation_runs_and_is_then_the_only_one(
    recorded, connect, stalled
):
    await recorded.install()
    stalled()
    panel = await connect()
    subscription = (await panel.send("preview"))["id"]
    # A busy Home Assistant reads both at once, as it does the items of a list.
    await panel.socket.send_json(
        [
            {"id": 50, "type": "unsubscribe_events", "subscription": subscription},
            {"id": 51, "type": "permear/preview"},
        ]
    )
    answers = [await panel.socket.receive_json() for _ in range(2)]
    assert [(answer["id"], answer["success"]) for answer in answers] == [(50, True), (51, True)]
    await recorded.hass.async_block_till_done()
    with pytest.raises(ServiceValidationError, match="already running"):
        await recorded.call("preview")
    await recorded.stop()


async def test_it_is_not_offered_without_a_frontend(recorded):
    await recorded.install()
    assert recorded.notifications == []


async def test_with_too_little_history_it_is_not_offered_and_says_why(new_home):
    assert await async_setup_component(new_home.hass, "frontend", {})
    await new_home.install()
    assert new_home.notifications == []
    with pytest.raises(ServiceValidationError, match="at least two days"):
        await new_home.call("preview")


async def test_without_a_recorder_it_says_so(home):
    with pytest.raises(ServiceValidationError, match="needs Home Assistant's recorder"):
        await home.call("preview")
