"""Conversation agents, their tools and `ai_task`, as far as they differ between versions."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.components.conversation.chat_log import current_chat_log
from homeassistant.const import CONF_LLM_HASS_API, MAJOR_VERSION, MINOR_VERSION
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.helpers.importlib import async_import_module

from ..const import DOMAIN

# From this version on, an integration can add tools to Assist's own API.
_JOINS_ASSIST = (MAJOR_VERSION, MINOR_VERSION) >= (2026, 10)


def ticked_apis(hass: HomeAssistant, agent_id: str) -> list[str] | None:
    """Return the APIs that an agent is set up with, where its integration keeps them as the core ones do."""
    entity = er.async_get(hass).async_get(agent_id)
    entry = hass.config_entries.async_get_entry((entity.config_entry_id if entity else agent_id) or "")
    if entry is None:
        return None
    subentry = entry.subentries.get(entity.config_subentry_id or "") if entity else None
    ticked = (subentry.data if subentry else entry.options).get(CONF_LLM_HASS_API) or []
    return [ticked] if isinstance(ticked, str) else list(ticked)


def lacks_tools(hass: HomeAssistant, agent_id: str) -> bool:
    """Tell whether the user has yet to tick something for an agent to get the tools."""
    ticked = ticked_apis(hass, agent_id)
    return ticked is not None and DOMAIN not in ticked and not (_JOINS_ASSIST and llm.LLM_API_ASSIST in ticked)


def tool_result(data: dict[str, Any]) -> Any:
    """Wrap what a tool returns, where there is a class for that."""
    return llm.ToolResult(data=data, error="error" in data) if hasattr(llm, "ToolResult") else data


def current_log() -> list[conversation.Content]:
    """Return the conversation that a tool was called from."""
    return log.content if (log := current_chat_log.get()) else []


def cut_log(log: ChatLog, position: int) -> None:
    """Drop a conversation's entries from this one on. Home Assistant has no function that takes any out."""
    del log.content[position:]


def empty_log(log: ChatLog, keep: int = 0) -> None:
    """Drop a conversation's prompt, and all but its last entries."""
    log.content[: len(log.content) - keep] = [conversation.SystemContent("")]
    log.extra_system_prompt = None


def satellite_of(said: ConversationInput) -> str | None:
    """Return the satellite that heard something. Old versions do not say."""
    return getattr(said, "satellite_id", None)


async def pass_turn_on(
    hass: HomeAssistant, agent_id: str, said: ConversationInput, log: ChatLog, prompt: str | None
) -> ConversationResult:
    """Have another agent answer. With the same id and text, it shares our log and streams through it."""
    return await conversation.async_converse(
        hass,
        text=said.text,
        conversation_id=log.conversation_id,
        context=said.context,
        language=said.language,
        agent_id=agent_id,
        device_id=said.device_id,
        extra_system_prompt=prompt,
        **({"satellite_id": said.satellite_id} if hasattr(said, "satellite_id") else {}),
    )


async def data_generator(hass: HomeAssistant) -> tuple[Callable[..., Awaitable[Any]], bool] | None:
    """Return the function that runs an `ai_task`, and whether it can be given the answer's structure."""
    try:
        # Its libraries are installed only in homes that use it.
        generate = (await async_import_module(hass, "homeassistant.components.ai_task")).async_generate_data
    except ImportError:
        return None
    return generate, "structure" in inspect.signature(generate).parameters
