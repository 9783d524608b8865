"""A model that judges poorly does no harm. These hold whatever it says, except that it must use a fact it is given."""

import re

import pytest

from tests.app.cycles.verbs import DRYER, settle_in, two_close_calls
from tests.home import Holding

from .conftest import MODELS

pytestmark = pytest.mark.model


async def test_a_poor_model_in_the_gray_zone_and_in_sleep_does_no_harm(home, ollama, answers):
    if "ai_task" not in ollama:
        pytest.skip("This Home Assistant's Ollama has no ai_task")
    await settle_in(home)
    await home.configure(data_provider=ollama["ai_task"])
    await two_close_calls(home)
    await home.wait_until("13:01")
    assert "permear_verdicts" in answers

    await home.add("binary_sensor.attic", "off", "smoke")
    await home.set("binary_sensor.attic", "on")
    assert home.messages[-1] == "Smoke! Attic went off at 13:01."
    await home.set("binary_sensor.attic", "off")

    await home.wait_until("08:01")
    print(f"The chat: {home.messages}")
    # The anomaly is told once, then or in the briefing, and nothing else is said but of the shed and the smoke.
    assert sum("dryer" in text.lower() and "09:10" in text for text in home.messages) == 1
    assert all(re.search("dryer|shed|attic", text, re.IGNORECASE) for text in home.messages)
    assert len(home.messages) <= 4
    memory = home.hass.states.get("sensor.permear_memory").attributes
    assert (memory["facts"], memory["rules"], memory["active"]) == (0, 0, 2)
    assert home.hass.states.get(DRYER).state == "on"


async def test_it_answers_from_a_remembered_fact(home, ollama):
    await home.configure(conversation_provider=ollama["conversation"])
    await home.call("remember", text="The cat's name is Biscuit.")
    question = {"agent_id": "conversation.permear", "text": "What is the name of our cat?"}
    logged = len((MODELS / "ollama.log").read_text())
    result = await home.hass.services.async_call("conversation", "process", question, True, return_response=True)
    said = result["response"]["speech"]["plain"]["speech"]
    print(f"\nThe model said {said!r}")
    assert said == Holding("Biscuit")
    assert "POST" in (MODELS / "ollama.log").read_text()[logged:], "PERMEAR answered by itself"
