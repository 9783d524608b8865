"""A language model that says what a test tells it to, behind Home Assistant's real `ai_task`."""

import asyncio
import inspect
import json
from collections import deque
from dataclasses import dataclass

from homeassistant.components import ai_task
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component

HAS_STRUCTURE = "structure" in inspect.signature(ai_task.async_generate_data).parameters


@dataclass(frozen=True)
class Call:
    name: str
    prompt: str
    structure: object
    tools: object

    @property
    def data(self):
        """The JSON that the prompt ends with."""
        return json.loads(self.prompt.rpartition("\n")[2])


class ScriptedModel(ai_task.AITaskEntity):
    """Answers from the queue that `say` fills, then with `answer`, and fails if that is None.

    An answer is a dict, a text, an exception to raise, or a function from a `Call` to one of those.
    """

    _attr_supported_features = ai_task.AITaskEntityFeature.GENERATE_DATA

    def __init__(self, name):
        self._attr_name = name
        self.calls = []
        self.asked = asyncio.Event()
        self.answer = None
        self.fails = False
        self.fails_with_structure = False
        self.hangs = False
        self._queue = deque()

    @property
    def prompts(self):
        return [call.prompt for call in self.calls]

    @property
    def tasks(self):
        return [call.name for call in self.calls]

    def say(self, *answers):
        self._queue.extend(answers)

    async def _async_generate_data(self, task, chat_log):
        call = Call(task.name, task.instructions, getattr(task, "structure", None), chat_log.llm_api)
        self.calls.append(call)
        self.asked.set()
        if self.hangs:
            await asyncio.Event().wait()
        if self.fails or (self.fails_with_structure and call.structure):
            raise HomeAssistantError("429 Too Many Requests" if self.fails else "Unsupported response format")
        answer = self._queue.popleft() if self._queue else self.answer
        if callable(answer):
            answer = answer(call)
        if answer is None:
            raise HomeAssistantError("The script has no answer")
        if isinstance(answer, Exception):
            raise answer
        if not call.structure and not isinstance(answer, str):  # with no structure, real providers give text
            answer = json.dumps(answer)
        return ai_task.GenDataTaskResult(conversation_id=chat_log.conversation_id, data=answer)


async def add_data_model(hass, name="Model"):
    """Add a model. Its `entity_id` is what the options take."""
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "ai_task", {})
    model = ScriptedModel(name)
    await hass.data[ai_task.DATA_COMPONENT].async_add_entities([model])
    return model
