import json
import re

import pytest
from homeassistant.data_entry_flow import FlowResultType, InvalidData
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.permear.const import DOMAIN

from .chat.verbs import is_on_disk
from .home import Holding
from .scripted_model import add_data_model
from .telegram_server import CHAT, OTHER_CHAT, OTHER_TOKEN, add_bot
from .test_packaging import PACKAGE, leaves

TEST_MESSAGE = Holding("PERMEAR is set up")
WELCOME = Holding("Test alarm")
LEAK, SMOKE = "binary_sensor.sink", "binary_sensor.smoke"


async def begin(home):
    return await home.hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})


async def submit(home, form, **fields):
    result = await home.hass.config_entries.flow.async_configure(form["flow_id"], fields)
    home.entry = result.get("result")
    await home.settle()
    return result


async def open_page(home, page):
    flows = home.hass.config_entries.options
    menu = await flows.async_init(home.entry.entry_id)
    return await flows.async_configure(menu["flow_id"], {"next_step_id": page})


async def save_page(home, page, **fields):
    form = await open_page(home, page)
    result = await home.hass.config_entries.options.async_configure(form["flow_id"], fields)
    await home.settle()
    return result


def suggested(form, name):
    return next(key.description["suggested_value"] for key in form["data_schema"].schema if key == name)


async def test_blank_fields_mean_the_first_allowed_chat(bare_home):
    await add_bot(bare_home.hass, bare_home.telegram, chats=(CHAT, OTHER_CHAT))
    result = await submit(bare_home, await begin(bare_home))
    assert result["type"] is FlowResultType.CREATE_ENTRY
    assert (bare_home.messages, bare_home.telegram.chat(OTHER_CHAT).texts) == ([TEST_MESSAGE, WELCOME], [])
    assert (bare_home.health, bare_home.notifications) == ("ok", [])


async def test_the_test_message_goes_to_the_chosen_chat_and_notifiers(bare_home):
    bot = await add_bot(bare_home.hass, bare_home.telegram, chats=(CHAT, OTHER_CHAT))
    mail = async_mock_service(bare_home.hass, "notify", "mail")
    fields = {"telegram_bot": bot.entry_id, "telegram_chat": str(OTHER_CHAT), "notify_targets": ["notify.mail"]}
    await submit(bare_home, await begin(bare_home), **fields)
    assert (
        bare_home.telegram.chat(OTHER_CHAT).texts == [call.data["message"] for call in mail] == [TEST_MESSAGE, WELCOME]
    )
    assert bare_home.messages == []


async def test_without_telegram_it_warns_and_uses_persistent_notifications(bare_home):
    warning = await submit(bare_home, await begin(bare_home))
    assert warning["step_id"] == "no_telegram"
    assert (await submit(bare_home, warning))["type"] is FlowResultType.CREATE_ENTRY
    assert bare_home.notifications == [TEST_MESSAGE, WELCOME]
    assert list(bare_home.repairs) == ["no_phone"]


async def test_a_notifier_is_enough_for_no_warning_and_no_repair(bare_home):
    async_mock_service(bare_home.hass, "notify", "mail")
    result = await submit(bare_home, await begin(bare_home), notify_targets=["notify.mail"])
    assert (result["type"], bare_home.repairs) == (FlowResultType.CREATE_ENTRY, {})
    await save_page(bare_home, "messages")
    assert list(bare_home.repairs) == ["no_phone"]


async def test_a_chosen_chat_that_is_gone_is_a_repair_even_beside_a_notifier(bare_home):
    async_mock_service(bare_home.hass, "notify", "mail")
    bot = await add_bot(bare_home.hass, bare_home.telegram)
    await submit(bare_home, await begin(bare_home), telegram_bot=bot.entry_id, notify_targets=["notify.mail"])
    await bare_home.hass.config_entries.async_remove(bot.entry_id)
    await bare_home.settle()
    assert list(bare_home.repairs) == ["no_telegram"]


async def test_declining_telegram_brings_no_warning_and_no_repair(bare_home):
    await add_bot(bare_home.hass, bare_home.telegram)
    result = await submit(bare_home, await begin(bare_home), telegram_bot="none")
    assert result["type"] is FlowResultType.CREATE_ENTRY
    assert (bare_home.messages, bare_home.notifications) == ([], [TEST_MESSAGE, WELCOME])
    assert bare_home.repairs == {}


async def test_a_failed_test_message_keeps_the_form_and_can_be_tried_again(bare_home):
    await add_bot(bare_home.hass, bare_home.telegram)
    bare_home.telegram.fail()
    form = await submit(bare_home, await begin(bare_home), telegram_chat=str(CHAT))
    assert (form["errors"], suggested(form, "telegram_chat")) == ({"base": "cannot_send"}, str(CHAT))
    assert "secret" not in form["description_placeholders"]["reason"]

    bare_home.telegram.recover()
    assert (await submit(bare_home, form))["type"] is FlowResultType.CREATE_ENTRY
    assert bare_home.messages == [TEST_MESSAGE, WELCOME]


async def test_a_chat_of_another_bot_is_refused(bare_home):
    bot = await add_bot(bare_home.hass, bare_home.telegram)
    await add_bot(bare_home.hass, bare_home.telegram, chats=(OTHER_CHAT,), token=OTHER_TOKEN)
    fields = {"telegram_bot": bot.entry_id, "telegram_chat": str(OTHER_CHAT)}
    assert (await submit(bare_home, await begin(bare_home), **fields))["errors"] == {"base": "chat_not_allowed"}
    await bare_home.install()
    assert (await save_page(bare_home, "messages", **fields))["errors"] == {"base": "chat_not_allowed"}


async def test_there_is_one_entry_at_most(home):
    assert (await begin(home))["reason"] == "single_instance_allowed"


async def test_messages_page_redirects_messages_and_a_cleared_field_is_forgotten(home):
    mail = async_mock_service(home.hass, "notify", "mail")
    await save_page(home, "messages", telegram_bot="none", notify_targets=["notify.mail"])
    await home.add(SMOKE, "on", "smoke")
    assert (len(mail), home.messages) == (1, [])

    await home.call("acknowledge", id=(await home.call("problems"))["problems"][0]["id"])
    await save_page(home, "messages")
    await home.add("alarm_control_panel.house", "triggered")
    assert (len(mail), home.messages) == (2, [Holding("Alarm!")])


async def test_attention_page_moves_the_heartbeat(home):
    await save_page(home, "attention", heartbeat_start="10:30:00")
    await home.add("binary_sensor.window", "off", "window")
    await home.wait_until("07:00")
    await home.set("binary_sensor.window", "on")
    await home.wait_until("10:29")
    assert home.messages == []
    await home.wait_until("10:30")
    assert home.messages == [Holding("Window opened at 07:00.")]


async def test_watching_page_excludes_and_leaves_other_pages_alone(home):
    await home.add(SMOKE, "off", "smoke")
    await save_page(home, "attention", sensitivity="quiet")
    await save_page(home, "watching", exclude_entities=[SMOKE])
    await home.set(SMOKE, "on")
    assert home.messages == []
    assert suggested(await open_page(home, "attention"), "sensitivity") == "quiet"

    await save_page(home, "watching")
    assert home.messages == [Holding("Smoke!")]


async def test_hazards_page_lists_marks_and_unmarks(home):
    await home.add(LEAK, "off", "moisture")
    await save_page(home, "hazards", not_hazards=[LEAK])
    await home.set(LEAK, "on")
    await home.wait(minutes=2)
    assert (home.messages, suggested(await open_page(home, "hazards"), "not_hazards")) == ([], [LEAK])

    await save_page(home, "hazards")
    await home.wait(seconds=1)
    assert home.messages == [Holding("Leak!")]


@pytest.mark.parametrize("entity_id", [SMOKE, "binary_sensor.missing"])
async def test_hazards_page_refuses_what_is_no_moisture_or_safety_sensor(home, entity_id):
    await home.add(SMOKE, "off", "smoke")
    assert (await save_page(home, "hazards", not_hazards=[entity_id]))["errors"] == {"base": "always_a_hazard"}


async def test_hazards_page_needs_permear_running(home):
    await home.stop()
    assert (await open_page(home, "hazards"))["reason"] == "not_loaded"


async def test_a_data_provider_that_is_picked_is_asked(home):
    model = await add_data_model(home.hass, "judge")
    await save_page(home, "models", data_provider=model.entity_id)
    await home.say("The ladder is in the shed")
    assert any("The ladder is in the shed" in prompt for prompt in model.prompts)


async def test_permear_cannot_be_its_own_provider(home):
    with pytest.raises(InvalidData):
        await save_page(home, "models", conversation_provider="conversation.permear")


async def test_a_telegram_user_is_mapped_to_a_person_by_a_number(home):
    await home.add("person.resident", "home", name="Resident 1")
    refused = await save_page(home, "residents", telegram_users=[{"person": "person.resident", "user_id": "@name"}])
    assert refused["errors"] == {"base": "not_a_user_id"}

    await save_page(home, "residents", telegram_users=[{"person": "person.resident", "user_id": f" {CHAT} "}])
    await home.say("Remember that the bins go out on Tuesday")
    assert (await home.call("recall", query="bins"))["facts"][0]["speaker"] == "Resident 1"


async def test_the_voice_hook_must_exist_and_the_persona_must_fit(home):
    refused = await save_page(home, "voice", voice_hook="script.announce", persona="x" * 2001)
    assert refused["errors"] == {"voice_hook": "no_such_action", "persona": "too_long"}

    spoken = async_mock_service(home.hass, "script", "announce")
    await save_page(home, "voice", voice_hook="script.announce")
    await home.call("speak", message="Dinner is ready")
    assert [call.data for call in spoken] == [{"message": "Dinner is ready"}]


async def facts_of(home):
    return [fact["text"] for fact in (await home.call("export"))["facts"]]


@pytest.mark.parametrize(("choice", "facts"), [({}, ["The shed is green"]), ({"start_afresh": True}, [])])
async def test_deleting_the_entry_keeps_the_data_and_the_next_set_up_asks_about_it(home, choice, facts):
    await home.call("remember", text="The shed is green")
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    given_up = await submit(home, await begin(home), start_afresh=True)
    home.hass.config_entries.flow.async_abort(given_up["flow_id"])
    question = await begin(home)
    assert question["step_id"] == "earlier"
    await submit(home, await submit(home, question, **choice))
    assert (await facts_of(home), home.health, home.repairs) == (facts, "ok", {})


async def test_erase_everything_asks_first_and_leaves_nothing_on_disk(home, tmp_path):
    await home.add(LEAK, "off", "moisture")
    await home.call("remember", text="The shed is turquoise")
    await home.call("add_rule", kind="not_a_hazard", entity_id=LEAK)
    (tmp_path / "permear.db.corrupt-1").write_text("The shed is turquoise")
    assert (await save_page(home, "erase"))["errors"] == {"base": "not_confirmed"}
    assert await facts_of(home)
    assert (await save_page(home, "erase", confirm=True))["reason"] == "erased"
    assert not await is_on_disk(home, "turquoise")
    await home.set(LEAK, "on")
    assert (home.messages, home.health, home.repairs) == ([Holding("Leak!")], "ok", {})


def test_the_forms_need_none_of_the_inner_names():
    texts = dict(leaves(json.loads((PACKAGE / "translations/en.json").read_bytes())))
    inner = re.compile(r"Heartbeat|Sleep|Systems|ARAS|(?i:maturity|provider|fallback|hook|semantic|consolidat)")
    assert not [key for key, text in texts.items() if inner.search(text)]
