import asyncio
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from custom_components.permear.models.data import DataProvider
from custom_components.permear.models.extraction import Message, extract
from custom_components.permear.models.phrasing import phrase_briefing, phrase_reflex
from custom_components.permear.models.verdicts import Item, Situation, judge

SAID = "The filter is model AB-7734."
WRITTEN = "Dryer ran for 95 min."

leaves = st.sampled_from([None, True, 0, -1, 10**30, "\ud800\0", "switch.dryer", SAID, WRITTEN, "filter model 9"])
values = st.recursive(leaves | st.floats() | st.text(max_size=20), st.lists, max_leaves=3)
fields = ("id", "tell", "text", "source", "category", "cues", "replaces")
records = st.lists(st.fixed_dictionaries(dict.fromkeys(fields, leaves | values)) | values, max_size=4)
objects = st.builds(
    lambda listed, message: dict.fromkeys(("verdicts", "facts"), listed) | {"message": message},
    records | values,
    values,
)
answers = objects | values | st.builds(lambda whole, end: json.dumps(whole)[:end], objects, st.integers(0, 2000))


async def test_any_answer_is_survived_and_does_no_harm(hass, gate, model, add, on_fallback):
    add("switch.dryer", "Dryer", exposed=True)

    async def ask_all(answer):
        model.answer = answer

        def provider():
            return DataProvider(hass, gate, model.entity_id, None, on_fallback)

        assert await judge(provider(), [Item(WRITTEN)], Situation("noon"), "en") in ({}, {0: True}, {0: False})
        assert await phrase_reflex(provider(), WRITTEN, ["Dryer"], "en") is None
        assert await phrase_briefing(provider(), [WRITTEN], ["Dryer"], "en") in (None, WRITTEN)
        assert {(fact.source, fact.text) for fact in await extract(provider(), [Message(SAID)], [], "en") or ()} <= {
            (0, SAID)
        }

    @settings(derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
    @given(answers)
    def check(answer):
        asyncio.run_coroutine_threadsafe(ask_all(answer), hass.loop).result()

    await hass.async_add_executor_job(check)
