"""The People and Contacts pages, and the household's own."""

import pytest
from homeassistant.helpers import config_validation as cv
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from tests.home import Holding
from tests.telegram_server import CHAT, OTHER_CHAT, add_bot
from tests.test_config_flow import TEST_MESSAGE, WELCOME, begin, open_page, save_page, submit, suggested

SMOKE, GROUP = "binary_sensor.smoke", -333
NEIGHBOUR = {"name": "Next door", "notify_targets": ["notify.sms"]}


@pytest.fixture
async def home(bare_home):
    """A home whose bot has two private chats and a group."""
    await add_bot(bare_home.hass, bare_home.telegram, chats=(CHAT, OTHER_CHAT, GROUP))
    await bare_home.install()
    return bare_home


@pytest.fixture
def sms(home):
    return async_mock_service(home.hass, "notify", "sms")


async def answer(home, form, **fields):
    result = await home.hass.config_entries.options.async_configure(form["flow_id"], fields)
    await home.settle()
    return result


async def save_person(home, person, **fields):
    return await answer(home, await save_page(home, "people", person=person), **fields)


async def save_contact(home, choice="new", **fields):
    form = await open_page(home, "contacts")
    if form["step_id"] == "contacts":
        form = await answer(home, form, contact=choice)
    return await answer(home, form, **fields)


def add_phone(hass, user_id):
    data = {"device_name": "Pixel", "user_id": user_id, "os_name": "Android", "webhook_id": "hook"}
    app_data = {"push_token": "token", "push_url": "http://127.0.0.1/never-called"}
    MockConfigEntry(domain="mobile_app", data=data | {"app_data": app_data}).add_to_hass(hass)
    return async_mock_service(hass, "notify", "mobile_app_pixel")


async def test_with_a_phone_found_the_set_up_does_not_mention_telegram(bare_home):
    bare_home.hass.states.async_set("person.resident", "home", {"user_id": "user"})
    pushes = add_phone(bare_home.hass, "user")
    assert (await submit(bare_home, await begin(bare_home)))["type"] == "create_entry"
    assert ([push.data["message"] for push in pushes], bare_home.repairs) == ([TEST_MESSAGE, WELCOME], {})


async def test_the_household_has_quiet_hours_and_a_topic(home):
    await save_page(home, "messages", telegram_chat=str(GROUP), telegram_topic=7.0, quiet_end="06:00:00")
    assert [repr(home.entry.options[key]) for key in ("telegram_topic", "quiet_start", "quiet_end")] == [
        "7",
        "'22:30:00'",
        "'06:00:00'",
    ]
    assert home.entry.version == 3


@pytest.mark.parametrize("topic", [0, -4, 1.5, 1e30])
async def test_a_topic_is_a_positive_whole_number(home, topic):
    form = await save_page(home, "messages", telegram_topic=topic, quiet_end="06:00:00")
    assert (form["errors"], suggested(form, "quiet_end")) == ({"telegram_topic": "not_a_topic"}, "06:00:00")


async def test_with_no_persons_the_people_page_says_so(home):
    assert (await open_page(home, "people"))["reason"] == "no_people"


async def test_a_person_hears_what_they_chose_until_they_go_back_to_the_defaults(home, ben):
    pushes = add_phone(home.hass, ben.user_id)
    page = await save_page(home, "people", person="person.ben")
    assert "pixel" in page["description_placeholders"]["phones"]
    await answer(home, page, least_urgency="critical")
    await home.call("submit", message="The freezer has stopped.", priority=2)
    await home.add(SMOKE, "on", "smoke")
    assert [push.data["message"] for push in pushes] == [Holding("Smoke!")]

    page = await save_page(home, "people", person="person.ben")
    assert suggested(page, "least_urgency") == "critical"
    await answer(home, page, use_defaults=True)
    await home.call("submit", message="The pump has stopped.", priority=2)
    assert ("people" in home.entry.options, pushes[-1].data["message"]) == (False, "The pump has stopped.")


async def test_a_private_chat_identifies_its_person(home, ben):
    await save_person(home, "person.ben", telegram_chat=str(OTHER_CHAT))
    await home.telegram.chat(OTHER_CHAT).say("Remember that the bins go out on Tuesday")
    await home.settle()
    assert (await home.call("recall", query="bins", context=ben.context))["facts"][0]["speaker"] == "Ben"


async def test_a_private_chat_is_one_persons_and_a_group_anyones(home, ana, ben):
    await save_person(home, "person.ben", telegram_chat=str(OTHER_CHAT))
    form = await save_person(home, "person.ana", telegram_chat=str(OTHER_CHAT), topics=["water"])
    assert (form["errors"], suggested(form, "topics")) == ({"base": "chat_taken"}, ["water"])
    users = [{"person": "person.ana", "user_id": str(OTHER_CHAT)}]
    assert (await save_page(home, "residents", telegram_users=users))["errors"] == {"base": "chat_taken"}
    assert (await save_contact(home, name="A", telegram_chat=str(OTHER_CHAT)))["errors"] == {"base": "chat_taken"}

    for person in ("person.ana", "person.ben"):
        await save_person(home, person, telegram_chat=str(GROUP))
    assert [own["telegram_chat"] for own in home.entry.options["people"].values()] == [str(GROUP)] * 2


@pytest.mark.parametrize("is_running", [True, False])
async def test_settings_follow_a_renamed_person_and_replace_a_deleted_ones(home, sms, is_running):
    await home.add("person.old", "home", integration="person")
    await save_person(home, "person.old", notify_targets=["notify.sms"])
    own = home.entry.options["people"]["person.old"]
    await home.configure(people={"person.old": own, "person.new": {"own_phones": False}})
    if not is_running:
        await home.stop()
    await home.rename("person.old", "person.new")
    if not is_running:
        await home.start()
    await home.add(SMOKE, "on", "smoke")
    assert (home.entry.options["people"], len(sms)) == ({"person.new": own}, 1)


async def test_targets_that_are_missing_just_now_can_be_saved_again(home, ben):
    own = {"telegram_chat": "999", "notify_targets": ["notify.gone"]}
    await home.configure(people={"person.ben": own})
    await save_person(home, "person.ben", **own, own_phones=False)
    assert home.entry.options["people"]["person.ben"].items() >= (own | {"own_phones": False}).items()


async def test_a_contact_is_added_told_only_what_is_critical_renamed_and_removed(home, sms):
    await save_contact(home, **NEIGHBOUR)
    await save_contact(home, name="new", telegram_chat=str(OTHER_CHAT))
    await home.call("submit", message="The freezer has stopped.", priority=2)
    await home.add(SMOKE, "on", "smoke")
    assert [call.data["message"] for call in sms] == home.telegram.chat(OTHER_CHAT).texts == [Holding("Smoke!")]

    await save_contact(home, ":Next door", **NEIGHBOUR | {"name": " Upstairs "})
    assert [contact["name"] for contact in home.entry.options["contacts"]] == ["Upstairs", "new"]
    await save_contact(home, ":new", remove=True)
    assert home.entry.options["contacts"] == [NEIGHBOUR | {"name": "Upstairs"}]


@pytest.mark.parametrize(
    ("fields", "errors"),
    [
        ({"name": " "}, {"name": "no_name", "base": "no_target"}),
        (NEIGHBOUR | {"name": "x" * 51}, {"name": "too_long"}),
        (NEIGHBOUR | {"name": "NEXT DOOR"}, {"name": "name_taken"}),
        ({"name": "Upstairs", "notify_targets": []}, {"base": "no_target"}),
        ({"name": "Upstairs", "telegram_chat": str(CHAT)}, {"base": "target_shared"}),
    ],
)
async def test_a_faulty_contact_is_refused_and_nothing_is_lost(home, sms, fields, errors):
    await save_contact(home, **NEIGHBOUR)
    form = await save_contact(home, **fields)
    assert (form["errors"], suggested(form, "name")) == (errors, fields["name"])
    assert home.entry.options["contacts"] == [NEIGHBOUR]


async def test_the_household_cannot_take_a_contacts_target(home, sms):
    await save_contact(home, **NEIGHBOUR)
    assert (await save_page(home, "messages", notify_targets=["notify.sms"]))["errors"] == {"base": "target_shared"}


async def test_there_are_ten_contacts_at_most_and_each_can_still_be_edited(home, sms):
    await home.configure(contacts=[NEIGHBOUR | {"name": str(number)} for number in range(10)])
    assert (await save_page(home, "contacts", contact="new"))["errors"] == {"base": "too_many_contacts"}
    assert (await save_contact(home, ":3", **NEIGHBOUR))["type"] == "create_entry"


async def test_the_pages_can_be_sent_to_the_browser(home, ben, sms):
    await save_contact(home, **NEIGHBOUR)
    forms = [await open_page(home, page) for page in ("messages", "people", "contacts")]
    forms += [await save_page(home, "people", person="person.ben"), await save_page(home, "contacts", contact="new")]
    assert all(
        "selector" in cv.custom_serializer(field) for form in forms for field in form["data_schema"].schema.values()
    )
