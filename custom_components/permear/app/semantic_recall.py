"""Starting semantic recall, and looking after the models that were downloaded for it."""

import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.requirements import RequirementsNotFound, async_process_requirements

from ..const import DOMAIN
from ..core.fact import SemanticUnavailableError
from ..facts.model_files import EmbeddingModel, download
from ..facts.semantic import REQUIREMENTS
from ..facts.store import Facts
from ..ha.repairs import Repair, set_repair

_LOGGER = logging.getLogger(__name__)

_CACHE = Path(".cache", DOMAIN)
# Home Assistant 2025.7 still backs up `.cache`. Every version leaves out what is in a `__pycache__`.
_DOWNLOADS = _CACHE / "__pycache__"
# Where release 0.1.0 put the English model.
_EARLIER_DOWNLOAD = "permear_model"
_LONGEST_REASON = 300


@dataclass(frozen=True, slots=True)
class SemanticSettings:
    """The options of semantic recall. A folder that the user named goes before the model."""

    is_on: bool
    model: EmbeddingModel
    folder: str | None


async def start_semantic_recall(hass: HomeAssistant, facts: Facts, settings: SemanticSettings) -> None:
    """If it is on, install what it needs, load the model and embed the facts. A failure raises a Repair."""
    set_repair(hass, Repair.SEMANTIC_NEEDS_RESTART, False)
    set_repair(hass, Repair.SEMANTIC_UNAVAILABLE, False)
    config = Path(hass.config.config_dir)
    await hass.async_add_executor_job(_move_earlier_download, config, settings)
    if not settings.is_on:
        return
    try:
        await async_process_requirements(hass, DOMAIN, list(REQUIREMENTS))
        if settings.folder:
            folder = config / settings.folder
        else:
            folder = await hass.async_add_executor_job(download, settings.model, config / _DOWNLOADS)
        await facts.enable_semantic(folder)
    # Until it restarts, Home Assistant does not try a failed install again, and Python keeps what it half imported.
    except (RequirementsNotFound, ImportError) as error:
        set_repair(hass, Repair.SEMANTIC_NEEDS_RESTART, True, reason=str(error)[:_LONGEST_REASON])
    except SemanticUnavailableError as error:
        set_repair(hass, Repair.SEMANTIC_UNAVAILABLE, True, reason=str(error)[:_LONGEST_REASON])
    else:
        await facts.backfill()


def delete_downloads(config: Path, settings: SemanticSettings) -> None:
    """Delete the models that PERMEAR downloaded. This blocks."""
    for folder in (config / _CACHE, config / _EARLIER_DOWNLOAD):
        if _is_ours(folder, config, settings):
            shutil.rmtree(folder, ignore_errors=True)


def _move_earlier_download(config: Path, settings: SemanticSettings) -> None:
    earlier, target = config / _EARLIER_DOWNLOAD, config / _DOWNLOADS / EmbeddingModel.ENGLISH.hub_name
    try:
        if _is_ours(earlier, config, settings) and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(earlier, target)
    except (OSError, ValueError) as error:
        _LOGGER.warning("Could not move %s out of the way of backups: %s", earlier, error)


def _is_ours(folder: Path, config: Path, settings: SemanticSettings) -> bool:
    """Tell whether a folder is there, and is neither the user's link nor holds the folder that they named."""
    is_named = settings.folder and (config / settings.folder).resolve().is_relative_to(folder.resolve())
    return folder.is_dir() and not folder.is_symlink() and not is_named
