"""Adds the tools to Assist's own API, so that the wrapped agent has them with nothing to tick. From 2026.10."""

from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.llm import LLM_API_ASSIST, LLMContext

from .chat.llm_api import API_PROMPT
from .const import DOMAIN
from .ha.assist import ticked_apis


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Offer them only in a turn that PERMEAR passed on: the user picked no other agent to read the home's memory."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        agent_id = entry.runtime_data.agent.asking.get(llm_context.context.id) if llm_context.context else None
        if api_id == LLM_API_ASSIST and agent_id and DOMAIN not in (ticked_apis(hass, agent_id) or ()):
            return LLMTools(entry.runtime_data.llm_api.tools, API_PROMPT)
    return None
