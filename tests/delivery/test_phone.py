"""Phones, through Home Assistant's real mobile_app."""

from dataclasses import replace
from unittest.mock import ANY, AsyncMock

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import device_registry as dr
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.permear.core.roles.shape import Urgency
from custom_components.permear.delivery.target import Button, Notification
from custom_components.permear.ha.calls import DeliveryError
from custom_components.permear.ha.notifiers import phones_of
from tests.delivery.conftest import target_for
from tests.push_relay import MOST_BYTES, add_phone

AWKWARD = "door_1 *a* <b> [x {{ 1 }} &amp;"
BUTTONS = tuple(Button(label, f"{label[0]}:1") for label in ("On it", "Snooze", "Why?", "That's normal", "Not again"))
FRIDGE = Notification("fridge", "Fridge is open.", BUTTONS)
SMOKE = Notification("smoke", "Smoke!", BUTTONS[:3], Urgency.CRITICAL)


@pytest.fixture(params=["iOS", "Android"])
async def phone(request, hass, relay, hass_admin_user):
    return await add_phone(hass, relay, "Phone", hass_admin_user, request.param)


@pytest.fixture
def target(hass, phone):
    return target_for(hass, phone.notifier)


async def test_an_ordinary_push_has_a_tag_and_as_many_buttons_as_the_phone_shows(phone, target):
    await target.send(FRIDGE)
    [push] = phone.sounded
    assert (push.text, push.tag, set(push.data) - {"priority"}) == (FRIDGE.text, "permear_fridge", {"tag", "actions"})
    assert push.data.get("priority") == ("high" if phone.os == "Android" else None)
    shown = BUTTONS if phone.os == "iOS" else BUTTONS[:3]
    assert [action["title"] for action in push.data["actions"]] == [button.label for button in shown]


async def test_a_critical_push_has_only_its_systems_keys_and_sounds_each_round(phone, target):
    for number in range(2):
        await target.send(replace(SMOKE, buttons=(), round=number))
    wanted = {
        "iOS": {"push": {"interruption-level": "critical", "sound": {"name": "default", "critical": 1, "volume": 1.0}}},
        "Android": {"channel": "alarm_stream", "ttl": 0, "priority": "high"},
    }
    assert [push.data for push in phone.sounded] == [{"tag": "permear_smoke", **wanted[phone.os]}] * 2


async def test_an_urgent_push_comes_at_once_but_not_through_silent_mode(phone, target):
    await target.send(replace(FRIDGE, buttons=(), urgency=Urgency.URGENT))
    wanted = {"iOS": {"push": {"interruption-level": "time-sensitive"}}, "Android": {"ttl": 0, "priority": "high"}}
    assert [push.data for push in phone.sounded] == [{"tag": "permear_fridge", **wanted[phone.os]}]


@pytest.mark.parametrize("urgency", [Urgency.NORMAL, Urgency.URGENT, Urgency.CRITICAL])
async def test_neither_a_silent_push_nor_a_revision_sounds(phone, target, urgency):
    receipt = await target.send(replace(FRIDGE, urgency=urgency, is_silent=True))
    await target.revise(receipt, replace(FRIDGE, urgency=urgency, text="Ana is on it.", is_news=True))
    assert (phone.texts, len(phone.pushes), phone.sounded) == (["Ana is on it."], 2, [])


async def test_a_critical_one_that_is_over_stays_and_says_so(phone, target):
    receipt = await target.send(SMOKE)
    await target.revise(receipt, replace(SMOKE, text="Ana is on it."))
    await target.revise(receipt, replace(SMOKE, text="It has cleared.", over=True))
    assert phone.texts == ["Smoke!"] * (phone.os == "iOS") + ["It has cleared."]
    assert len(phone.sounded) == 1


@pytest.mark.parametrize("urgency", [Urgency.NORMAL, Urgency.URGENT])
async def test_any_other_that_is_over_is_cleared(phone, target, urgency):
    await target.revise(await target.send(FRIDGE), replace(FRIDGE, urgency=urgency, over=True))
    assert (len(phone.pushes), phone.shown) == (2, [])


async def test_a_tap_opens_the_entity(phone, target):
    await target.send(replace(FRIDGE, entity_id="binary_sensor.fridge"))
    data = phone.pushes[0].data
    if phone.os == "iOS":
        assert data["url"] == "/?more-info-entity-id=binary_sensor.fridge"
    else:
        assert data["clickAction"] == "entityId:binary_sensor.fridge"


async def test_text_arrives_as_text(phone, target):
    await target.send(Notification("door", AWKWARD))
    await target.send(Notification("door", "clear_notification"))
    await target.send(Notification("door", "Half an emoji: \ud83d"))
    assert [push.text for push in phone.sounded] == [AWKWARD, "clear_notification\u200b", "Half an emoji: ?"]


async def test_any_text_fits_and_keeps_its_start_and_its_last_line(phone, target):
    for word in ("leak ", "🔥", "вода. ", '"\\', "<&>", "\x01", "a line\n"):
        text = f"Smoke! {word * 3000}\nAna is on it."
        await target.send(replace(SMOKE, text=text, buttons=BUTTONS, entity_id="binary_sensor." + "a" * 200))
        push = phone.pushes[-1]
        start, ending = push.text.split("…")
        assert (text.startswith(start), ending) == (True, "\nAna is on it.")
        assert MOST_BYTES - 300 < push.size < MOST_BYTES
        assert len(push.buttons) == (5 if phone.os == "iOS" else 3)


async def test_text_is_cut_between_words_and_a_long_last_line_leaves_room_for_the_start(phone, target):
    await target.send(Notification("one", "water " * 2000))
    await target.send(Notification("two", "water " * 2000 + "\n" + "smoke " * 2000))
    one, two = ([line.split()[-1] for line in text.splitlines()] for text in phone.texts)
    assert (one, two) == (["water…"], ["water…", "smoke…"])


async def test_buttons_that_cannot_fit_give_way_to_the_text(phone, target):
    await target.send(replace(SMOKE, buttons=(BUTTONS[0], Button("a" * 5000, "long"))))
    assert [(push.text, list(push.buttons)) for push in phone.pushes] == [("Smoke!", ["On it"])]


async def test_a_press_is_reported_once_by_its_phone_until_listening_stops(hass, relay, phone, target, hass_admin_user):
    other, on_press = await add_phone(hass, relay, "Phone 2", hass_admin_user), AsyncMock()
    target_for(hass, other.notifier).listen(on_press)
    stop = target.listen(on_press)
    await target.send(FRIDGE)
    await phone.press("Why?")
    hass.bus.async_fire("mobile_app_notification_action", {"action": "OPEN_GATE"})
    stop()
    await phone.press("Why?", phone.pushes[0])
    on_press.assert_awaited_once_with(target, "W:1", ANY)
    assert on_press.await_args.args[2].context.user_id == hass_admin_user.id


@pytest.mark.parametrize("trouble", ["fail", "limit"])
@pytest.mark.allow_errors("mobile_app.notify")
async def test_a_push_that_the_relay_refused_is_an_error_and_can_be_tried_again(relay, phone, target, trouble):
    getattr(relay, trouble)()
    with pytest.raises(DeliveryError):
        await target.send(FRIDGE)
    relay.recover()
    await target.send(FRIDGE)
    assert len(phone.pushes) == 1


async def test_a_users_phones_are_known_before_they_are_loaded(hass):
    def register(name, user="ana", disabled_by=None, **app_data):
        data = {"device_name": name, "user_id": user, "app_data": app_data}
        MockConfigEntry(domain="mobile_app", data=data, disabled_by=disabled_by).add_to_hass(hass)

    pushes = {"push_token": "token", "push_url": "http://127.0.0.1/push"}
    register("Ana's iPhone", **pushes)
    register("Ana's iPhone", **pushes)
    register("Tablet", push_websocket_channel=True)
    register("Watch")
    register("Old", disabled_by=ConfigEntryDisabler.USER, **pushes)
    register("Pixel", "ben", **pushes)
    assert phones_of(hass, "ana") == ["notify.mobile_app_ana_s_iphone", "notify.mobile_app_tablet"]


@pytest.mark.allow_errors("mobile_app.notify")
async def test_two_users_phones_of_the_same_name_each_get_only_their_own(hass, relay):
    ana, ben = [await hass.auth.async_create_user(name) for name in ("Ana", "Ben")]
    hers = await add_phone(hass, relay, "iPhone", ana)
    chosen_earlier = target_for(hass, *phones_of(hass, ana.id))
    his = await add_phone(hass, relay, "iPhone", ben)
    to_ana, to_ben = (target_for(hass, *phones_of(hass, user.id)) for user in (ana, ben))
    await chosen_earlier.send(FRIDGE)
    await to_ana.send(SMOKE)
    await to_ben.send(Notification("toner", "Toner is low."))
    assert (hers.texts, his.texts) == ([FRIDGE.text, SMOKE.text], ["Toner is low."])
    assert target_for(hass, "notify.mobile_app_iphone").id == to_ben.id != to_ana.id

    relay.fail()
    with pytest.raises(DeliveryError):
        await to_ana.send(FRIDGE)
    relay.recover()
    await hass.config_entries.async_remove(hers.entry.entry_id)
    with pytest.raises(DeliveryError, match="not available"):
        await chosen_earlier.send(FRIDGE)
    assert len(his.pushes) == 1


async def test_a_renamed_phone_is_still_reached_and_its_buttons_still_work(hass, phone, target, hass_admin_user):
    await target.send(FRIDGE)
    [device] = dr.async_entries_for_config_entry(dr.async_get(hass), phone.entry.entry_id)
    dr.async_get(hass).async_update_device(device.id, name_by_user="Mine")
    assert phones_of(hass, hass_admin_user.id) == ["notify.mobile_app_phone"]
    await phone.rename("New name")
    assert phones_of(hass, hass_admin_user.id) == ["notify.mobile_app_new_name"]
    await target.send(SMOKE)
    (renamed := target_for(hass, phone.notifier)).listen(on_press := AsyncMock())
    await phone.press("Why?", phone.pushes[0])
    on_press.assert_awaited_once_with(renamed, "W:1", ANY)
    assert phone.texts == [SMOKE.text]
