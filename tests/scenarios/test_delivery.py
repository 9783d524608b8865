from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_fire_time_changed, async_mock_service

from custom_components.permear.delivery.target import Notification
from tests.home import Holding, opens
from tests.telegram_server import OTHER_CHAT, OTHER_TOKEN, add_bot, bot_entry

SMOKE, LEAK, FRIDGE = "binary_sensor.smoke", "binary_sensor.sink", "binary_sensor.fridge"
SMOKE_TOLD = "Smoke! Smoke went off at 00:10."
AWKWARD = "door_1 *a* <b> [x {{ 1 }}"
DOORS = [f"binary_sensor.door_{letter}" for letter in "abcd"]


async def smoke(home, **details):
    await home.add(SMOKE, "off", "smoke", **details)
    await home.set(SMOKE, "on")


async def leak(home):
    await home.add(LEAK, "off", "moisture")
    await home.set(LEAK, "on")


async def know(home, *doors):
    """Let doors become guarded ones, and stop at 09:00 with an empty chat."""
    for door in doors:
        await home.add(door, "off", "opening")
    await home.live(days=8, routine=[row for door in doors for row in opens(door, times_a_day=4)])
    await home.wait_until("09:00")
    home.chat.messages.clear()


async def leave_open(home, door=FRIDGE):
    await home.set(door, "on")
    await home.wait(minutes=45)


def texts(calls):
    return [call.data["message"] for call in calls]


# Surfaces


async def test_an_awkward_name_arrives_intact_on_every_surface(home):
    mail, alerts = async_mock_service(home.hass, "notify", "mail"), home.listen_for_alerts()
    await home.configure(notify_targets=["notify.mail"])
    await smoke(home, name=AWKWARD)
    told = f"Smoke! {AWKWARD} went off at 00:10."
    assert home.messages == texts(mail) == [alert.attributes["message"] for alert in alerts] == [told]

    await home.press("Why?")
    await home.set(SMOKE, "off")
    assert [AWKWARD in text for text in home.messages] == [True, True]
    assert AWKWARD in (await home.call("explain", entity_id=SMOKE))["summary"]


async def test_with_nowhere_else_to_send_it_is_a_persistent_notification(bare_home):
    await bare_home.install()
    await smoke(bare_home, name=AWKWARD)
    assert bare_home.notifications == [r"Smoke! door\_1 \*a\* \<b\> \[x {{ 1 }} went off at 00:10."]
    await bare_home.wait(minutes=2)
    await bare_home.set(SMOKE, "off")
    assert [text.partition("}} ")[2] for text in bare_home.notifications] == [
        "sensed smoke at 00:10. It cleared after 2 min."
    ]


async def test_a_notify_target_alone_is_enough(bare_home):
    mail = async_mock_service(bare_home.hass, "notify", "mail")
    await bare_home.install(notify_targets=["notify.mail"])
    await smoke(bare_home)
    await bare_home.set(SMOKE, "off")
    assert (texts(mail), bare_home.notifications) == ([SMOKE_TOLD, Holding("It cleared")], [])


async def test_a_yaml_telegram_notifier_does_not_parse_markdown(bare_home):
    hass = bare_home.hass
    config = {"notify": [{"platform": "telegram", "name": "family", "chat_id": bare_home.chat.id}]}
    assert await async_setup_component(hass, "notify", config)
    await add_bot(hass, bare_home.telegram)
    await bare_home.install(telegram_bot="none", notify_targets=["notify.family"])
    await smoke(bare_home, name=AWKWARD)
    await bare_home.settle()
    assert bare_home.messages == [f"Smoke! {AWKWARD} went off at 00:10."]


async def test_a_long_reply_is_split_under_telegrams_limit(home):
    reply = " ".join(["word"] * 1000) + "."
    await home.coordinator.household.chats[0].send(Notification("reply", reply))
    assert (len(home.messages), " ".join(home.messages)) == (2, reply)


async def test_of_two_bots_the_chosen_one_sends_and_other_chats_are_ignored(bare_home):
    home, telegram = bare_home, bare_home.telegram
    await add_bot(home.hass, telegram)
    chosen = await add_bot(home.hass, telegram, chats=(home.chat.id, OTHER_CHAT), token=OTHER_TOKEN)
    await home.install(telegram_bot=chosen.entry_id, telegram_chat=str(OTHER_CHAT))
    await leak(home)
    ours, other = telegram.chat(OTHER_CHAT, OTHER_TOKEN), telegram.chat(token=OTHER_TOKEN)
    await other.press("I'm on it", ours.messages[0])
    await other.say("Stop telling me about the sink")
    await home.settle()
    assert (ours.texts, other.texts, home.messages) == (["Leak! Sink turned wet at 00:10."], [], [])


async def test_each_message_fires_the_event_once_and_an_edit_does_not(home):
    await know(home, FRIDGE)
    alerts = home.listen_for_alerts()
    await leave_open(home)
    [told] = home.messages
    await home.set(FRIDGE, "off")
    await home.restart()
    [alert] = alerts
    wanted = {"event_type": "alert", "message": told, "entities": [FRIDGE], "kinds": ["left_on"], "urgent": True}
    assert wanted.items() <= alert.attributes.items()


# The outbox


async def test_a_send_that_times_out_is_retried_and_not_counted_as_told(home):
    home.telegram.hang()
    await home.add(SMOKE, "off", "smoke")
    home.hass.states.async_set(SMOKE, "on", home.hass.states.get(SMOKE).attributes)
    await home.telegram.hanging.wait()
    home.freezer.tick(31)
    async_fire_time_changed(home.hass)
    await home.settle()
    assert (home.messages, home.health) == ([], "delivery_failing")

    home.telegram.recover()
    await home.wait(seconds=10)
    assert (home.messages, home.health) == ([SMOKE_TOLD], "ok")


async def test_a_notifier_that_loads_late_still_gets_the_message(bare_home):
    await bare_home.install(notify_targets=["notify.mail"])
    await smoke(bare_home)
    mail = async_mock_service(bare_home.hass, "notify", "mail")
    await bare_home.wait(minutes=1)
    assert texts(mail) == [SMOKE_TOLD]


async def test_a_bot_that_loads_late_gets_the_message_at_once(bare_home):
    bot = bot_entry(bare_home.hass, bare_home.telegram)
    await bare_home.install()
    await smoke(bare_home)
    assert await bare_home.hass.config_entries.async_setup(bot.entry_id)
    await bare_home.settle()
    assert bare_home.messages == [SMOKE_TOLD]


async def test_what_ends_before_it_can_be_sent_is_dropped_and_explained(home):
    await know(home, FRIDGE)
    alerts = home.listen_for_alerts()
    home.telegram.fail()
    await leave_open(home)
    await home.set(FRIDGE, "off")
    home.telegram.recover()
    await home.wait(minutes=10)
    assert (home.messages, alerts, home.health) == ([], [], "ok")
    assert "could not be delivered" in (await home.call("explain", entity_id=FRIDGE))["summary"]


async def test_a_hazard_that_ends_before_it_can_be_sent_is_told_in_the_past_tense(home):
    alerts = home.listen_for_alerts()
    home.telegram.fail()
    await smoke(home)
    assert (home.notifications, len(alerts)) == ([SMOKE_TOLD], 1)
    await home.wait(minutes=3)
    await home.set(SMOKE, "off")
    over = "Smoke sensed smoke at 00:10. It cleared after 3 min."
    assert home.notifications == [over]

    home.telegram.recover()
    await home.wait(minutes=5)
    assert (home.messages, home.notifications, len(alerts)) == ([over], [], 1)


async def test_a_hazard_does_not_sit_out_the_pause_of_earlier_failures(home):
    await know(home, FRIDGE)
    home.telegram.fail()
    await leave_open(home)
    await home.wait(minutes=30)
    await smoke(home)
    home.telegram.recover()
    await home.wait(seconds=31)
    assert Holding("Smoke!") in home.messages


async def test_when_one_of_two_targets_fails_the_other_gets_it_once(home):
    mail = async_mock_service(home.hass, "notify", "mail")
    await home.configure(notify_targets=["notify.mail"])
    home.telegram.fail()
    await smoke(home)
    await home.wait(minutes=1)
    await home.restart()
    assert (texts(mail), home.messages, home.health) == ([SMOKE_TOLD], [], "delivery_failing")

    home.telegram.recover()
    await home.wait(minutes=1)
    assert (texts(mail), home.messages, home.health) == ([SMOKE_TOLD], [SMOKE_TOLD], "ok")


async def test_removing_a_dead_target_empties_the_outbox(home):
    await home.configure(notify_targets=["notify.gone"])
    await smoke(home)
    await home.configure(notify_targets=[])
    assert home.hass.states.get("sensor.permear_health").attributes["undelivered"] == 0
    mail = async_mock_service(home.hass, "notify", "mail")
    await home.configure(notify_targets=["notify.mail"])
    assert (texts(mail), home.messages) == ([SMOKE_TOLD], [SMOKE_TOLD])


async def test_the_outbox_and_its_edits_survive_restarts(home):
    home.telegram.fail()
    await smoke(home)
    await home.stop()
    home.telegram.recover()
    await home.start()
    await home.restart()
    assert home.told == [SMOKE_TOLD]

    await home.wait(minutes=5)
    await home.set(SMOKE, "off")
    assert home.told == ["Smoke sensed smoke at 00:10. It cleared after 5 min."]


async def test_an_edit_outlasts_an_outage(home):
    await smoke(home)
    await home.wait(minutes=5)
    home.telegram.fail()
    await home.set(SMOKE, "off")
    await home.wait(hours=6)
    home.telegram.recover()
    await home.wait(minutes=6)
    assert home.told == ["Smoke sensed smoke at 00:10. It cleared after 5 min."]


async def test_a_day_without_telegram_ends_in_one_catch_up_message(home):
    await know(home, *DOORS[:2])
    home.telegram.fail()
    for door in DOORS[:2]:
        await leave_open(home, door)
    await home.set(DOORS[1], "off")
    await smoke(home)
    await home.wait(minutes=4)
    await home.set(SMOKE, "off")
    await home.live(days=1)
    assert home.health == "delivery_failing"

    home.telegram.recover()
    await home.wait(hours=2)
    assert home.messages == [
        "While I could not reach you:\n\n"
        "Smoke sensed smoke yesterday at 10:30. It cleared after 4 min.\n\n"
        "Door a has been open since 09:00 yesterday. It usually shuts within 10 s."
    ]
    assert home.health == "ok"
