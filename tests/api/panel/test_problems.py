"""What the card and Today are pushed, and their buttons."""

import pytest
from homeassistant.auth.const import GROUP_ID_READ_ONLY, GROUP_ID_USER
from homeassistant.core import CoreState
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send

from custom_components.permear.api.panel.board import MOST_LISTED
from custom_components.permear.coordinator import SIGNAL_CHANGED
from tests.home import Holding, opens

from .conftest import RefusedError

LEAK, SMOKE, FRIDGE, DOOR = (f"binary_sensor.{name}" for name in ("leak", "smoke", "fridge", "front_door"))


def texts(board, group="problems"):
    return [problem["text"] for problem in board[group]["items"]]


def buttons(problem):
    return [each["button"] for each in problem["buttons"]]


async def first(panel, group="problems"):
    return (await panel.board())[group]["items"][0]


async def leave_open(home, entity_id, device_class):
    await home.add(entity_id, "off", device_class)
    await home.live(days=5, routine=opens(entity_id, at=["08:10", "12:40"]))
    await home.wait_until("08:10")
    await home.set(entity_id, "on")
    await home.wait(minutes=70)


@pytest.fixture
async def leaking(home):
    await home.add(LEAK, "off", "moisture", area="Cellar")
    await home.set(LEAK, "on")
    return home


async def test_a_resident_is_pushed_a_leak_who_has_it_and_its_end(home, connect):
    await home.add(LEAK, "off", "moisture")
    ana, ben = await connect("Ana", GROUP_ID_USER), await connect("Ben", GROUP_ID_USER)
    await ben("problems/subscribe")
    [quiet] = await ben.pushed()
    assert (quiet["sight"], quiet["watched"], texts(quiet)) == ("clear", 1, [])
    assert quiet["words"]["urgency"]["critical"] == "Critical"

    await home.set(LEAK, "on")
    await home.wait(seconds=1)
    [leak] = (await ben.pushed())[-1]["problems"]["items"]
    assert (leak["urgency"], leak["entity_id"], buttons(leak)) == ("critical", LEAK, ["take", "snooze", "why"])

    await ana("problems/press", problem_id=leak["id"], button="take")
    await home.wait(seconds=1)
    assert (await ben.pushed())[-1]["problems"]["items"][0]["status"] == "Ana is on it."

    await home.set(LEAK, "off")
    await home.wait(seconds=1)
    assert texts((await ben.pushed())[-1]) == []
    with pytest.raises(RefusedError, match="no longer open"):
        await ben("problems/press", problem_id=leak["id"], button="take")


async def test_a_snooze_says_until_when_in_the_users_language(leaking, connect):
    panel = await connect("Ana", GROUP_ID_USER)
    await panel("problems/press", problem_id=(await first(panel))["id"], button="snooze")
    leak = await first(panel)
    assert leak["status"] == "Ana has snoozed this until 01:10."
    await panel("problems/press", problem_id=leak["id"], button="until_morning")
    [leak] = (await panel.board(language="de"))["problems"]["items"]
    assert (leak["status"], leak["buttons"][0]["label"]) == (Holding("bis 07:00"), "Ich kümmere mich")


@pytest.mark.parametrize("button", ["mute", "normal", "not_a_hazard"])
async def test_no_button_silences_a_leak(leaking, connect, button):
    panel = await connect()
    assert (await panel("problems/press", problem_id=(await first(panel))["id"], button=button))["text"] is None
    assert (await panel.listed("rules"), (await first(panel))["state"]) == ([], "told")


async def test_a_read_only_user_can_only_ask_why(leaking, connect):
    panel = await connect("Guest", GROUP_ID_READ_ONLY)
    leak = await first(panel)
    assert buttons(leak) == ["why"]
    assert (await panel("problems/press", problem_id=leak["id"], button="why"))["text"] == Holding("Leak: ")
    with pytest.raises(RefusedError, match="read-only"):
        await panel("problems/press", problem_id=leak["id"], button="take")


async def test_only_an_admin_is_offered_to_quieten_a_way_in(home, connect):
    await leave_open(home, DOOR, "door")
    admin, resident = await connect(), await connect("Ben", GROUP_ID_USER)
    assert buttons(await first(admin)) == ["take", "snooze", "why", "normal", "mute"]
    door = await first(resident)
    assert buttons(door) == ["take", "snooze", "why"]
    with pytest.raises(RefusedError, match="only an admin"):
        await resident("problems/press", problem_id=door["id"], button="mute")


@pytest.mark.parametrize(("button", "confirmation"), [("mute", "I will not tell you"), ("normal", "has been open")])
async def test_a_button_that_makes_a_rule_is_confirmed_and_undone(home, connect, button, confirmation):
    await leave_open(home, FRIDGE, "opening")
    admin, ana, ben = await connect(), await connect("Ana", GROUP_ID_USER), await connect("Ben", GROUP_ID_USER)
    fridge = {"problem_id": (await first(ana))["id"]}
    assert await ana("problems/press", **fridge, button=button) == {"text": Holding(confirmation), "can_undo": True}
    assert (texts(await ana.board()), await admin.listed("rules", "author")) == ([], ["Ana"])
    with pytest.raises(RefusedError, match="someone else"):
        await ben("problems/press", **fridge, button="undo")
    await ana("problems/press", **fridge, button="undo")
    assert await admin.listed("rules") == []
    with pytest.raises(RefusedError, match="nothing to undo"):
        await ana("problems/press", **fridge, button="undo")


async def test_muting_a_low_problem_sends_nothing_and_is_undone_even_after_a_reload(home, connect):
    await home.add("sensor.lock_battery", "12", "battery", unit="%")
    await home.wait_until("05:00")
    panel = await connect("Ana", GROUP_ID_USER)
    battery = {"problem_id": (await first(panel, "low"))["id"]}
    assert (await panel("problems/press", **battery, button="mute"))["text"] == Holding("runs low")
    await home.restart()
    assert texts(await panel.board(), "low") == []
    await panel("problems/press", **battery, button="undo")
    assert (texts(await panel.board(), "low"), home.messages) == ([Holding("12 %")], [])


async def test_many_low_problems_are_cut_short_and_leave_room_for_a_fire(home, connect):
    for number in range(MOST_LISTED + 5):
        await home.add(f"sensor.battery_{number}", "5", "battery", unit="%")
    await home.wait_until("05:00")
    await home.add(SMOKE, "on", "smoke")
    board = await (await connect()).board()
    assert (len(texts(board, "low")), board["low"]["total"]) == (MOST_LISTED, MOST_LISTED + 5)
    assert texts(board) == [Holding("Smoke")]


async def test_a_length_of_time_moves_on_with_no_change(home, connect):
    await leave_open(home, FRIDGE, "opening")
    panel = await connect()
    await panel("problems/subscribe")
    assert texts((await panel.pushed())[-1]) == [Holding("for 70 min")]
    await home.wait(seconds=40)
    assert texts((await panel.pushed())[-1]) == [Holding("for 71 min")]


@pytest.mark.parametrize("way", ["cleared", "excluded", "deleted"])
async def test_an_alarm_whose_sensor_is_gone_is_listed_nowhere(leaking, connect, way):
    panel = await connect()
    await panel("problems/subscribe")
    assert texts((await panel.pushed())[-1]) == [Holding("Leak")]
    if way == "cleared":
        await leaking.set(LEAK, "off")
    elif way == "excluded":
        await panel("entities/set_watched", entity_id=LEAK, watched=False)
    else:
        er.async_get(leaking.hass).async_remove(LEAK)
        leaking.hass.states.async_remove(LEAK)
    await leaking.settle()
    await leaking.wait(seconds=1)
    assert texts((await panel.pushed())[-1]) == []
    today = await panel("today")
    assert today["open"]["items"] == today["held"]["items"] == []


async def test_the_subscription_says_when_permear_stops_and_goes_on_when_it_is_back(leaking, connect):
    panel = await connect("Ana", GROUP_ID_USER)
    await panel("problems/subscribe")
    await leaking.stop()
    await leaking.wait(seconds=1)
    assert (await panel.pushed())[-1]["sight"] == "not_running"
    opened_meanwhile = await (await connect()).board(language="de")
    assert opened_meanwhile["words"]["sight"][opened_meanwhile["sight"]] == "PERMEAR läuft nicht"
    await leaking.start()
    await leaking.wait(seconds=1)
    assert texts((await panel.pushed())[-1]) == [Holding("Leak")]


async def test_it_says_at_once_what_it_cannot_see(home, connect):
    panel = await connect()
    assert (await panel.board())["sight"] == "nothing_watched"
    for entity_id, device_class in ((SMOKE, "smoke"), (FRIDGE, "opening"), (DOOR, "door")):
        await home.add(entity_id, "off", device_class)
    await panel("problems/subscribe")
    for entity_id, sight, watched in ((SMOKE, "partly_blind", 2), (FRIDGE, "blind", 1)):
        await home.set(entity_id, "unavailable")
        await home.wait(seconds=1)
        board = (await panel.pushed())[-1]
        assert (board["sight"], board["watched"], board["notes"]) == (sight, watched, ["Unavailable: Smoke"])
    home.hass.set_state(CoreState.starting)
    assert (await panel.board())["sight"] == "starting"


@pytest.mark.allow_errors("A part has failed")
async def test_a_list_that_cannot_be_made_is_not_an_empty_one(leaking, connect, monkeypatch):
    monkeypatch.setattr("custom_components.permear.api.panel.board.describe_problem", lambda *_: 1 / 0)
    assert (await (await connect()).board())["sight"] == "failing"


async def test_a_storm_of_changes_is_one_push_and_none_comes_after_unsubscribing(home, connect):
    panel = await connect()
    subscription = (await panel.send("changes"))["id"]
    assert await panel.pushed() == [{}]
    for _ in range(100):
        async_dispatcher_send(home.hass, SIGNAL_CHANGED)
    assert await panel.pushed() == []
    await home.wait(seconds=3)
    assert await panel.pushed() == [{}]
    await panel.unsubscribe(subscription)
    async_dispatcher_send(home.hass, SIGNAL_CHANGED)
    await home.wait(seconds=40)
    assert await panel.pushed() == []


async def test_a_board_that_has_not_changed_is_not_sent_again(leaking, connect):
    panel = await connect()
    await panel("problems/subscribe")
    assert len(await panel.pushed()) == 1
    async_dispatcher_send(leaking.hass, SIGNAL_CHANGED)
    await leaking.wait(seconds=3)
    assert await panel.pushed() == []


async def test_a_sensor_is_marked_and_cleared_and_only_an_admin_is_led_to_it(leaking, connect):
    await leaking.add(SMOKE, "off", "smoke")
    admin, resident = await connect(), await connect("Ben", GROUP_ID_USER)
    assert (await first(admin))["sensors"] == [{"entity_id": LEAK, "name": "Leak"}]
    assert (await first(resident))["sensors"] == []
    assert (await admin("entities/get", entity_id=SMOKE))["hazard"] is None
    await admin("rules/add", kind="not_a_hazard", entity_id=LEAK)
    assert texts(await admin.board()) == []
    await admin("rules/remove", rule_id=(await admin("entities/get", entity_id=LEAK))["hazard"]["rule_id"])
    await leaking.wait(seconds=20)  # PERMEAR has only just started, and lets sensors settle first
    assert texts(await admin.board()) == [Holding("Leak")]


async def test_an_admin_answers_for_one_doubted_sensor_and_the_other_stays_doubted(home, connect):
    for entity_id in (LEAK, "binary_sensor.rain"):
        await home.add(entity_id, "off", "moisture")
        home.coordinator.engine.rulebook.doubt(entity_id)
    await home.set(LEAK, "on")
    admin, resident = await connect(), await connect("Ben", GROUP_ID_USER)
    assert "real_hazard" in buttons(await first(admin))
    leak = await first(resident)
    assert buttons(leak) == ["take", "snooze", "why"]
    assert leak["is_doubted"]
    await admin("entities/confirm_hazard", entity_id=LEAK)
    assert (await admin("entities/get", entity_id=LEAK))["hazard"] == {"is_doubted": False, "rule_id": None}
    assert await admin.listed("quietened", "entity_id") == ["binary_sensor.rain"]
    assert not (await first(admin))["is_doubted"]
