"""The one gate between the home and a model: what Assist does not expose goes no further."""

import asyncio
import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.const import ATTR_FRIENDLY_NAME, EVENT_STATE_CHANGED
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr

from ..const import DOMAIN
from ..core.text import fold
from ..ha.watching.selection import aliases_of, is_exposed, listen_to_exposure
from ..language.reading.lexicon import UNSPACED

# A word, a mark, or one character of a script that has no spaces.
_TOKEN = re.compile(rf"(?:(?!{UNSPACED.pattern})[\w\u0300-\u036f])+|\S")
_FIELD = re.compile("[a-z_]+")
# Messages cut a name at this length, and the stump gives as much away.
_CUT_NAME = 100
# Work between turns of the event loop, counted in tokens: about a millisecond, leaving room for a slow host.
_STRETCH = 200
_ENTITY_COST = 25
# Rooms and floors are indexed together, as if they were one more entity.
_PLACES = ""
# Stored messages go on using a name that its entity has lost. So many of those stay secret.
_MAX_FORMER = 1_000

type _Name = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Names:
    allowed: frozenset[_Name] = frozenset()
    secret: frozenset[_Name] = frozenset()

    @property
    def beginnings(self) -> list[_Name]:
        return [name[: end + 1] for name in self.allowed | self.secret for end in range(len(name))]


def _tokenized(names: Iterable[object]) -> frozenset[_Name]:
    # A name such as "2" cannot be told from a reading.
    texts = {cut for name in names if isinstance(name, str) for cut in (name, name[:_CUT_NAME])}
    return frozenset(tuple(map(fold, _TOKEN.findall(text))) for text in texts if any(map(str.isalpha, text)))


class Gate:
    """Screens all that goes to a model, other than residents' own words."""

    def __init__(self, hass: HomeAssistant, hidden: str) -> None:
        self._hass = hass
        self.hidden = hidden
        self._names: dict[str, _Names] = {}
        self._allowed = Counter[_Name]()
        self._secret = Counter[_Name]()
        self._beginnings = Counter[_Name]()
        self._former = deque[_Names]()
        self._stale: set[str] = set()
        self._work = 0
        self._doubt_all()

    @callback
    def start(self) -> CALLBACK_TYPE:
        """Follow changes of name and exposure until the returned function is called."""
        bus = self._hass.bus
        stops = (
            listen_to_exposure(self._hass, self._doubt_all),
            bus.async_listen(EVENT_STATE_CHANGED, self._doubt, _changes_name),
            bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._doubt),
            bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._doubt),
            bus.async_listen(fr.EVENT_FLOOR_REGISTRY_UPDATED, self._doubt),
        )
        self._doubt_all()

        @callback
        def stop() -> None:
            for unsubscribe in stops:
                unsubscribe()

        return stop

    def sees(self, entity_id: str) -> bool:
        """Tell whether an entity is exposed. A resident's name always passes, but where they are only if it is."""
        return is_exposed(self._hass, entity_id)

    async def screen(self, text: str) -> str:
        """Return a text with the ids, names and aliases of unexposed entities replaced."""
        await self._refresh()
        spans, tokens = [], []
        for match in _TOKEN.finditer(text):
            spans.append(match.span())
            tokens.append(fold(match[0]))
            await self._pace(1)
        parts, done = [], 0
        for first, end in await self._secrets_in(tokens):
            parts += [text[done : spans[first][0]], self.hidden]
            done = spans[end - 1][1]
        return "".join(parts) + text[done:]

    async def screen_data(self, value: Any) -> Any:
        """Screen every text in a JSON value. Keys too, but for field names: a hidden "Time" is not the field `time`."""
        await self._pace(1)
        if isinstance(value, str):
            return await self.screen(value)
        if isinstance(value, list | tuple | set | frozenset):
            return [await self.screen_data(item) for item in value]
        if not isinstance(value, Mapping):
            return value
        screened: dict[str, Any] = {}
        for key, item in value.items():
            name = key if _FIELD.fullmatch(str(key)) else await self.screen(str(key))
            screened[f"{name} ({len(screened) + 1})" if name in screened else name] = await self.screen_data(item)
        return screened

    async def _secrets_in(self, tokens: list[str]) -> list[tuple[int, int]]:
        """Return where secret names lie. Of two names that overlap the longer counts, and of equals the allowed."""
        found = []
        for first in range(len(tokens)):
            end = first + 1
            while end <= len(tokens) and (name := tuple(tokens[first:end])) in self._beginnings:
                if name in self._allowed or name in self._secret:
                    found.append((first - end, name not in self._allowed, first, end))
                end += 1
            await self._pace(end - first)
        taken: set[int] = set()
        secrets = []
        for _, is_secret, first, end in sorted(found):
            if taken.isdisjoint(range(first, end)):
                taken.update(range(first, end))
                if is_secret:
                    secrets.append((first, end))
            await self._pace(1)
        return sorted(secrets)

    @callback
    def _doubt(self, event: Event[Any]) -> None:
        self._stale.add(event.data.get("entity_id", _PLACES))
        self._stale.add(event.data.get("old_entity_id", _PLACES))
        if event.data.get("new_state", True) is None and event.data["entity_id"] not in self._names:
            self._stale.discard(event.data["entity_id"])  # with no model, nothing else would ever clear it

    @callback
    def _doubt_all(self) -> None:
        self._stale.update([_PLACES], self._hass.states.async_entity_ids(), er.async_get(self._hass).entities)

    async def _refresh(self) -> None:
        while self._stale:
            source = self._stale.pop()
            old, new = self._names.pop(source, _Names()), self._read(source)
            if new != _Names():
                self._names[source] = new
            if new != old:
                self._swap(old, new)
            if lost := old.secret - new.secret - new.allowed:
                self._former.append(_Names(secret=lost))
                self._swap(self._former.popleft() if len(self._former) > _MAX_FORMER else _Names(), self._former[-1])
            await self._pace(_ENTITY_COST)

    def _swap(self, old: _Names, new: _Names) -> None:
        _recount(self._allowed, old.allowed, new.allowed)
        _recount(self._secret, old.secret, new.secret)
        _recount(self._beginnings, old.beginnings, new.beginnings)

    def _read(self, source: str) -> _Names:
        if source == _PLACES:
            places: list[ar.AreaEntry | fr.FloorEntry] = [
                *ar.async_get(self._hass).async_list_areas(),
                *fr.async_get(self._hass).async_list_floors(),
            ]
            # With the stand-in among them, screening twice is the same as screening once.
            return _Names(_tokenized([self.hidden, *(name for at in places for name in (at.name, *at.aliases))]))
        state, entry = self._hass.states.get(source), er.async_get(self._hass).entities.get(source)
        if not state and not entry:
            return _Names()
        names: list[object] = [state.name] if state else []
        if entry:
            # Without its device's name, an entity's own is a common word such as "Battery".
            names += [entry.name, *aliases_of(entry), None if entry.has_entity_name else entry.original_name]
        if self.sees(source):
            return _Names(_tokenized([source, *names]))
        # The home zone is called "Home", as in "nobody is home".
        if source.startswith("person.") or source == "zone.home" or (entry and entry.platform == DOMAIN):
            return _Names(_tokenized(names), _tokenized([source]))
        return _Names(secret=_tokenized([source, *names]))

    async def _pace(self, work: int) -> None:
        self._work += work
        if self._work >= _STRETCH:
            self._work = 0
            await asyncio.sleep(0)


def _recount(counts: Counter[_Name], old: Iterable[_Name], new: Iterable[_Name]) -> None:
    counts.update(new)
    for name in old:
        counts[name] -= 1
        if not counts[name]:
            del counts[name]


@callback
def _changes_name(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    return not old or not new or old.attributes.get(ATTR_FRIENDLY_NAME) != new.attributes.get(ATTR_FRIENDLY_NAME)
