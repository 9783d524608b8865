"""A conversation agent that does what a test tells it to, and a resident who talks to it through Assist's pipeline."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from homeassistant.components import assist_pipeline, conversation
from homeassistant.components.assist_pipeline import PipelineInput, PipelineRun, PipelineStage
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import chat_session, intent, llm
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, MockEntityPlatform

HANG = object()


class Use:
    """A step that calls the tool whose name ends like this."""

    def __init__(self, tool, /, **arguments):
        self.tool = tool
        self.arguments = arguments


class Hosted:
    """A step in which the provider runs a tool on its own servers, and logs it as Anthropic's integration does."""

    def __init__(self, call, result):
        self.call = call
        self.result = result


@dataclass
class Request:
    """All that the provider was sent in one turn."""

    prompt: str
    history: list
    tools: list
    results: list = field(default_factory=list)

    @property
    def everything(self):
        return f"{self.prompt}\n{self.history}\n{self.results}"


class ScriptedAgent(conversation.ConversationEntity):
    """Each `will` scripts one turn: a row of `Use`, texts to stream, exceptions and `HANG`. Else it says "Ok."."""

    _attr_supports_streaming = True
    supported_languages = "*"

    def __init__(self, name, entry):
        self._attr_name = self._attr_unique_id = name
        self.entry = entry
        self.requests = []
        self.asked = asyncio.Event()
        self.fails = False
        self._turns = deque()

    @property
    def last(self):
        return self.requests[-1]

    def will(self, *steps):
        self._turns.append(steps)

    async def _async_handle_message(self, user_input, chat_log):
        await chat_log.async_provide_llm_data(
            user_input.as_llm_context("scripted"),
            self.entry.options["llm_hass_api"],
            None,
            user_input.extra_system_prompt,
        )
        tools = [tool.name for tool in chat_log.llm_api.tools] if chat_log.llm_api else []
        history = [getattr(content, "content", None) or str(content) for content in chat_log.content[1:]]
        self.requests.append(request := Request(chat_log.content[0].content, history, tools))
        self.asked.set()
        if self.fails:
            raise HomeAssistantError("429 Too Many Requests")
        for step in self._turns.popleft() if self._turns else ["Ok."]:
            if step is HANG:
                await asyncio.Event().wait()
            if isinstance(step, Exception):
                raise step
            async for content in chat_log.async_add_delta_content_stream(self.entity_id, _stream(step, tools)):
                if content.role == "tool_result":
                    request.results.append(content.result.data if hasattr(content, "result") else content.tool_result)
        response = intent.IntentResponse(user_input.language)
        response.async_set_speech(chat_log.content[-1].content)
        return conversation.ConversationResult(response, chat_log.conversation_id)


async def _stream(step, tools):
    yield {"role": "assistant"}
    if isinstance(step, Use):
        [name] = [name for name in tools if name.endswith(step.tool)]
        yield {"tool_calls": [llm.ToolInput(tool_name=name, tool_args=step.arguments)]}
    elif isinstance(step, Hosted):
        call = llm.ToolInput(tool_name=step.call, tool_args={}, external=True)
        yield {"tool_calls": [call]}
        result = llm.ToolResult(data={})
        yield {"role": "tool_result", "tool_call_id": call.id, "tool_name": step.result, "result": result}
    else:
        for start in range(0, len(step), 8):
            yield {"content": step[start : start + 8]}


async def add_agent(hass, name="Agent", apis=("assist", "permear")):
    """Add an agent with these APIs ticked. Its `entity_id` is what the options take."""
    assert await async_setup_component(hass, "conversation", {})
    entry = MockConfigEntry(domain="scripted", options={"llm_hass_api": list(apis)})
    entry.add_to_hass(hass)
    platform = MockEntityPlatform(hass, domain="conversation", platform_name="scripted")
    platform.config_entry = entry
    await platform.async_add_entities([agent := ScriptedAgent(name, entry)])
    return agent


class Talker:
    """Call it with a sentence, and get what Assist answers. It keeps its conversation going, as the app does."""

    def __init__(self, home, user_id=None, device_id=None, agent_id="conversation.permear"):
        self.user_id = user_id
        self.conversation_id = None
        self.streamed = []
        self._home = home
        self.device_id = device_id
        self._agent_id = agent_id

    @property
    def context(self):
        return Context(user_id=self.user_id)

    async def __call__(self, text):
        hass, events = self._home.hass, []
        assert await async_setup_component(hass, "assist_pipeline", {})
        await assist_pipeline.async_update_pipeline(
            hass,
            assist_pipeline.async_get_pipeline(hass),
            conversation_engine=self._agent_id,
            conversation_language=hass.config.language,
            language=hass.config.language,
        )
        run = PipelineRun(
            hass,
            context=self.context,
            pipeline=assist_pipeline.async_get_pipeline(hass),
            start_stage=PipelineStage.INTENT,
            end_stage=PipelineStage.INTENT,
            event_callback=events.append,
        )
        with chat_session.async_get_chat_session(hass, self.conversation_id) as session:
            self.conversation_id = session.conversation_id
            pipeline_input = PipelineInput(run=run, session=session, intent_input=text, device_id=self.device_id)
            await pipeline_input.validate()
            await pipeline_input.execute()
        deltas = [event.data.get("chat_log_delta", {}) for event in events if event.type == "intent-progress"]
        self.streamed = [delta["content"] for delta in deltas if "content" in delta]
        await self._home.settle()
        [end] = [event.data for event in events if event.type in ("intent-end", "error")]
        return end["intent_output"]["response"]["speech"]["plain"]["speech"]


async def add_resident(home, name, *, admin=False):
    """Add a user and their person, and return them at their app."""
    user = await home.hass.auth.async_create_user(name, group_ids=["system-admin" if admin else "system-users"])
    if user.is_owner and not admin:  # the first user of all owns the home
        return await add_resident(home, name)
    home.hass.states.async_set(f"person.{name.lower()}", "home", {"friendly_name": name, "user_id": user.id})
    await home.settle()
    return Talker(home, user.id)


def add_satellite(home, user_id=None):
    """Add a voice satellite, and return whoever stands before it."""
    entry = MockConfigEntry(domain="voice")
    entry.add_to_hass(home.hass)
    device = dr.async_get(home.hass).async_get_or_create(config_entry_id=entry.entry_id, identifiers={("voice", "1")})
    er.async_get(home.hass).async_get_or_create("assist_satellite", "voice", "1", device_id=device.id)
    return Talker(home, user_id, device.id)
