"""Asking the user's `ai_task` provider, then its fallback."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..core.backoff import Backoff
from ..core.daily_count import DailyCount
from ..ha.assist import data_generator
from .answers import value_in
from .gate import Gate
from .task import MAX_PROMPT, Task

_LOGGER = logging.getLogger(__name__)

AI_TASK = "ai_task"
# In seconds, for one call. A local model may have to load first, and at night nobody is waiting.
TIME_LIMIT = 60
NIGHT_TIME_LIMIT = 180
# Calls a day, retries included: a talkative household stays under it, and a runaway automation costs little.
DAILY_CAP = 200
KEPT_FOR_NIGHT = 30


@dataclass(slots=True)
class _Model:
    entity_id: str
    is_fallback: bool
    backoff: Backoff = field(default_factory=Backoff)
    plain_text_day: int | None = None
    """When it needed plain text. That holds for the day: what looked like a lack of support may be a bad moment."""


@dataclass(eq=False, repr=False)
class DataProvider:
    """The models that judge, phrase and extract. They are never given a tool."""

    _hass: HomeAssistant
    gate: Gate
    _primary: str | None
    _fallback: str | None
    _on_fallback: Callable[[], None]
    _calls: DailyCount = field(default_factory=DailyCount)

    def __post_init__(self) -> None:
        chosen = dict.fromkeys(filter(None, (self._primary, self._fallback)))
        self._models = [_Model(entity_id, is_fallback=bool(rank)) for rank, entity_id in enumerate(chosen)]

    @property
    def is_set_up(self) -> bool:
        return bool(self._models)

    async def ask[T](
        self,
        task: Task,
        read: Callable[[object], T | None],
        language: str,
        *,
        data: Mapping[str, Any] | None = None,
        said: Mapping[str, Any] | None = None,
        night: bool = False,
    ) -> T | None:
        """Return the first answer that `read` accepts, or None.

        `data` passes the gate. `said` does not, and is for residents' own words alone.
        """
        if not self._models or AI_TASK not in self._hass.config.components:
            return None
        prompt = task.prompt({**(said or {}), **await self.gate.screen_data(data or {})}, language)
        if len(prompt.encode()) > MAX_PROMPT:
            _LOGGER.debug("The prompt for %s is too long to send", task.name)
            return None
        for model in self._models:
            if not model.backoff.is_ready(time.time()) or not self._calls.has_room(_today(), _cap(night)):
                continue
            if (answer := await self._ask_model(model, task, prompt, read, night)) is None:
                model.backoff.failed(time.time())
                continue
            model.backoff.succeeded()
            if model.is_fallback:
                self._on_fallback()
            return answer
        self._on_fallback()  # to the fixed rule, or the written form
        return None

    async def _ask_model[T](
        self, model: _Model, task: Task, prompt: str, read: Callable[[object], T | None], night: bool
    ) -> T | None:
        if (generator := await data_generator(self._hass)) is None:
            return None
        generate, takes_structure = generator
        ways: list[dict[str, Any]] = [{}]
        if takes_structure and model.plain_text_day != _today():
            ways.insert(0, {"structure": task.structure})
        for way in ways:
            if not self._calls.take(_today(), _cap(night)):
                break
            try:
                async with asyncio.timeout(NIGHT_TIME_LIMIT if night else TIME_LIMIT):
                    result = await generate(
                        self._hass, task_name=task.name, entity_id=model.entity_id, instructions=prompt, **way
                    )
            except TimeoutError:
                _LOGGER.debug("%s took too long over %s", model.entity_id, task.name)
                break
            except Exception as error:  # Home Assistant passes on whatever a provider's library raises
                # Only its type: the message may quote the prompt.
                _LOGGER.debug("%s failed at %s: %s", model.entity_id, task.name, type(error).__name__)
                continue
            if (answer := read(value_in(result.data, task.key))) is not None:
                model.plain_text_day = None if way else _today()
                return answer
            _LOGGER.debug("%s gave no usable answer to %s", model.entity_id, task.name)
        return None


def _today() -> int:
    return dt_util.now().toordinal()


def _cap(night: bool) -> int:
    return DAILY_CAP - (0 if night else KEPT_FOR_NIGHT)
