"""Switching semantic recall on."""

from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.requirements import RequirementsNotFound, async_process_requirements

from ...const import DOMAIN
from ...core.fact import SemanticUnavailableError
from ...facts import semantic
from ...facts.store import Facts

MODEL_FOLDER = "permear_model"


async def enable_semantic(hass: HomeAssistant, facts: Facts, folder: str | None) -> None:
    """Install what it needs and load the model: from the user's folder, or else from Hugging Face, once."""
    try:
        await async_process_requirements(hass, DOMAIN, list(semantic.REQUIREMENTS))
    except RequirementsNotFound as error:
        raise SemanticUnavailableError(str(error)) from error
    await facts.enable_semantic(Path(hass.config.path(folder or MODEL_FOLDER)), download=not folder)
