"""Text in the Telegram chat reaches the same agent."""

import pytest
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.permear.chat.agent import Agent
from tests.home import Holding
from tests.scripted_agent import add_agent, add_resident
from tests.telegram_server import CHAT, add_bot

GROUP, ANA, BEN, STRANGER = -500, 71, 72, 73
ANONYMOUS = 1087968824


@pytest.fixture
async def group(bare_home):
    home = bare_home
    await add_bot(home.hass, home.telegram, chats=(GROUP, CHAT))
    users = [{"user_id": ANA, "person": "person.ana"}, {"user_id": BEN, "person": "person.ben"}]
    await home.install(telegram_chat=str(GROUP), telegram_users=users, primary_resident="person.ana")
    return home.telegram.chat(GROUP)


async def say(home, chat, text, **how):
    await chat.say(text, **how)
    await home.settle()


async def test_a_private_chat_speaks_as_the_primary_resident(home, ana, ben):
    await home.configure(primary_resident="person.ana")
    assert await home.say("Remember privately that the ring is in the toolbox") == Holding("for you alone")
    assert "toolbox" in await ana("What do you know?")
    assert "toolbox" not in await ben("What do you know?")


async def test_a_group_answers_mapped_users_only_and_hears_nothing_private(bare_home, group):
    home, agent = bare_home, await add_agent(bare_home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    ana = await add_resident(home, "Ana")
    await ana("Remember privately that the ring is in the toolbox")
    await say(home, group, "Remember that the door code is 1", user=STRANGER)
    assert group.texts == []
    await say(home, group, "Where is the ring?", user=ANA)
    assert "speaking with Ana" in agent.last.prompt
    assert "toolbox" not in agent.last.everything
    await say(home, group, "What do you know?", user=ANA)
    await say(home, group, "Remember privately that I smoke", user=ANA)
    assert group.texts == ["Ok.", "I have not been told anything about that.", Holding("I have not stored it.")]


async def test_another_chat_is_ignored(bare_home, group):
    await say(bare_home, bare_home.chat, "List my rules", user=ANA)
    assert (bare_home.messages, group.texts) == ([], [])


async def test_an_answer_goes_to_the_topic_of_its_question(bare_home, group):
    group.topics.add(7)
    for topic in (7, None):
        await say(bare_home, group, "List my rules", user=ANA, topic=topic)
    assert [message.topic for message in group.messages] == [7, None]


async def test_a_channel_post_is_ignored(bare_home, group):
    events = async_capture_events(bare_home.hass, "telegram_text")
    await group.post("List my rules")
    await bare_home.settle()
    assert (len(events), group.texts) == (1, [])


async def test_an_anonymous_admin_is_nobody_even_if_that_sender_is_mapped(bare_home, group):
    await bare_home.configure(telegram_users=[{"user_id": ANONYMOUS, "person": "person.ana"}])
    await say(bare_home, group, "List my rules", user=ANONYMOUS)
    assert group.texts == []


async def test_replies_outlast_an_outage_in_order_and_do_not_hold_up_the_next_turn(home, agent):
    home.telegram.fail()
    for reply in ("One.", "Two."):
        agent.will(reply)
        await say(home, home.chat, f"Tell a story that ends in {reply}")
    assert ("Two." in agent.last.everything, home.messages) == (True, [])
    home.telegram.recover()
    await home.wait(seconds=5)
    assert home.messages == ["One.", "Two."]


async def test_an_edit_is_not_acted_on_again(home):
    events = []
    home.hass.bus.async_listen("telegram_text", events.append)
    await home.say("Remember that the bins go out on Tuesday")
    edited = {"message_id": events[0].data["id"], "date": 1, "chat": {"id": CHAT, "type": "private"}}
    sender = {"id": CHAT, "is_bot": False, "first_name": "Resident"}
    await home.chat._bot.deliver(edited_message=edited | {"from": sender, "text": "Remember that the bins go out"})
    await home.settle()
    assert (len(events), home.messages) == (2, ["I will remember that, for the whole household."])


async def test_a_long_reply_arrives_whole_and_as_text(home, agent):
    agent.will(reply := " ".join(["a_b *c* <d>"] * 420))
    await home.say("Tell a story")
    assert len(home.messages) == 2
    assert " ".join(home.messages) == reply


@pytest.mark.skipif((MAJOR_VERSION, MINOR_VERSION) < (2026, 10), reason="the event does not say what was replied to")
async def test_a_reply_to_an_old_alert_is_about_that_alert(home, agent):
    await home.chat_as_admin()
    for name in ("gate", "hatch"):
        await home.add(f"binary_sensor.{name}", "off", "door")
        await home.say(f"Tell me when the {name} opens")
        await home.wait(minutes=1)
        await home.set(f"binary_sensor.{name}", "on")
        await home.wait(hours=1)
    gate = home.chat.messages[1]
    await say(home, home.chat, "Who was that?", reply_to=gate)
    context = agent.last.prompt.partition("The resident is answering this message of yours")[2].partition("\n\n")[0]
    assert ("Gate" in context, "Hatch" in context) == (True, False)
    await say(home, home.chat, "Stop telling me about that", reply_to=gate)
    assert home.messages[-1].startswith("I will keep quiet about Gate")


async def test_irrelevant_mutes_the_alert_just_told_and_with_none_makes_no_rule(home):
    await home.add("binary_sensor.gate", "off", "door")
    assert (await home.say("irrelevant")).startswith("I am not sure what you are referring to")
    await home.say("Tell me when the gate opens")
    await home.wait(minutes=1)
    await home.set("binary_sensor.gate", "on")
    assert (await home.say("irrelevant")).startswith("I will not tell you this again")
    assert (await home.say("Undo")).startswith("I will tell you again when Gate")
    assert await home.say("List my rules") == "These rules are in force:\n• I will tell you when Gate opens."


@pytest.fixture
def heard(monkeypatch):
    """The texts that reach PERMEAR's agent."""
    texts, converse = [], Agent.converse

    async def note(self, said, log):
        texts.append(said.text)
        return await converse(self, said, log)

    monkeypatch.setattr(Agent, "converse", note)
    return texts


async def test_four_commands_are_answered_and_the_rest_left_to_automations(home, heard):
    own = home.chat._bot.user["username"]
    for text in ("/start abc", "/help", f"/status@{own.upper()}", "/Rules"):
        await say(home, home.chat, text)
    for text in ("/lights on", "/statusx", "/status@another_bot"):
        await say(home, home.chat, text)
    assert heard == ["/start", "/help", "/status", "/rules"]
    assert len(home.messages) == 4


async def test_a_command_passes_the_same_checks_of_chat_and_sender(bare_home, group, heard):
    await say(bare_home, group, "/status", user=STRANGER)
    await say(bare_home, bare_home.chat, "/status", user=ANA)
    assert (heard, group.texts, bare_home.messages) == ([], [], [])
    await say(bare_home, group, "/status", user=ANA)
    assert (heard, len(group.texts)) == (["/status"], 1)
