"""Whether a state meets a check, and the plain words for both."""

from dataclasses import dataclass, replace

from homeassistant.const import STATE_HOME, STATE_NOT_HOME, STATE_OFF, STATE_ON, STATE_UNAVAILABLE
from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...app.view import View
from ...core.entity import MISSING, Entity, Signal, Verb, is_active, number_in, signal_of, verb_of
from ...core.roles.form import Form, form_of
from ...core.roles.role import Role
from ...core.rules.rule import Check
from ...core.text import clean
from ...core.watching.activity import PAUSES
from ...core.watching.circumstances import is_beyond
from ...core.watching.load import running_level
from ...ha.recorder.figures import Counted
from ...ha.translated import translated
from ...ha.watching.presence import presence_of, zones_at_home
from ...ha.watching.selection import text_attribute
from ...language.writing.words import Words

ACTIVE = Check(active=True)
_PLAIN = frozenset({STATE_ON, STATE_OFF, "open", "closed", "locked", "unlocked", STATE_HOME, STATE_NOT_HOME})
_OF_PEOPLE = ("person", "device_tracker")
# These go on through the pauses of a programme or a thermostat.
_WITH_PAUSES = (Role.WASHER, Role.OVEN)
_LONGEST_STATE = 100


def described(view: View, entity_id: str) -> Entity:
    """Describe an entity, with the state class that the view knows only of those that are watched."""
    entity, state = view.entity(entity_id), view.hass.states.get(entity_id)
    if entity.state_class or state is None:
        return entity
    return replace(entity, state_class=text_attribute(state, "state_class"))


def is_a_load(entity: Entity) -> bool:
    """Tell whether an entity shows, by its power or current, that something runs."""
    return form_of(entity, signal_of(entity)) is Form.LOAD


def asks_for_the_missing(check: Check) -> bool:
    """Tell a question about what is offline."""
    return STATE_UNAVAILABLE in check.states and not check.is_not


def counted_by(view: View, entity: Entity, check: Check) -> Counted:
    """Return which of an entity's states meet a check. It may be used in any thread."""
    track, domain = view.tracks.get(entity.entity_id), entity.domain
    at_home = {STATE_HOME, *zones_at_home(view.hass)} if domain in _OF_PEOPLE else None
    is_running = check.active is not None and is_a_load(entity)
    has_pauses = is_running and track is not None and track.role in _WITH_PAUSES
    level = running_level(entity, track.load if track else None, at_all=has_pauses) if is_running else 0.0

    def holds(state: str) -> bool:
        if state in MISSING:
            return state in check.states and not check.is_not
        if check.states:
            return (state in check.states) != check.is_not
        value = number_in(state)
        if check.active is None:
            return value is not None and is_beyond(value, check)
        if at_home is not None:
            return check.active == (state in at_home)
        return check.active == (is_active(domain, state) if value is None else abs(value) > level)

    return Counted(holds, PAUSES[0] if has_pauses and check.active else 0.0)


@dataclass(frozen=True, slots=True)
class Wording:
    """A check in words."""

    key: str
    """Names the sentence for coming to meet it."""
    state: str
    """Follows "is"."""


@dataclass(eq=False, repr=False)
class StateWords:
    """In one language."""

    _view: View
    _words: Words
    _language: str

    def reading(self, value: float, unit: str | None) -> str:
        """Write what a sensor showed, which is known better than a habit is."""
        if abs(value) < 1:
            return self._words.amount(value, unit)
        figure = f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self._words.say("decimal_mark"))
        return f"{figure} {unit}" if unit else figure

    def moment(self, at: float, form: str = "at") -> str:
        """Write a moment with its time of day, however long ago it was."""
        return self._words.moment(at, self._view.now, f"status.{form}")

    async def of_a_check(self, entity: Entity, check: Check) -> Wording:
        say = self._words.say
        if asks_for_the_missing(check):
            return Wording("offline", say("status.is.offline"))
        states = check.states
        if check.active is not None and _has_words_of_its_own(entity):
            states = (STATE_ON if check.active else STATE_OFF,)
        if states:
            names = self.either([say("status.quoted", state=await self._name_of(entity, each)) for each in states])
            key = "not_state" if check.is_not else "state"
            return Wording(key, say(f"status.is.{key}", state=names))
        if check.active is None:
            limits = {"below": check.below, "above": check.above}
            sides = [
                say(f"status.is.{side}", limit=self.reading(limit, entity.unit))
                for side, limit in limits.items()
                if limit is not None
            ]
            return Wording("level", self.either(sides))
        is_running = is_a_load(entity) or signal_of(entity) is Signal.FLOW
        verb = "running" if is_running else Verb.PERSON if entity.domain in _OF_PEOPLE else verb_of(entity).plain
        key = verb if check.active else f"not_{verb}"
        return Wording(key, say(f"status.is.{key}"))

    def either(self, items: list[str]) -> str:
        if len(items) > 1:
            return self._words.say("status.or", first=", ".join(items[:-1]), last=items[-1])
        return "".join(items)

    async def present(self, entity: Entity, state: State | None, *, with_since: bool = False) -> str:
        """Say how an entity is now."""
        say, name = self._words.say, entity.name
        if state is None or (state.state in MISSING and state.state != STATE_UNAVAILABLE):
            return say("status.now.no_reading", name=name)
        value = presence_of(self._view.hass, state) if entity.domain == "person" else state.state
        if (number := number_in(value)) is not None:
            return say("status.now.reading", name=name, value=self.reading(number, entity.unit))
        if (at := _time_in(entity, value)) is not None:
            key = "event" if entity.domain == "event" else "named"
            return say(f"status.now.{key}", name=name, state=self.moment(at))
        lasting = self._words.lasting(self.since(state), self._view.now)
        if value == STATE_UNAVAILABLE:
            word = say("status.is.offline")
        elif value in _PLAIN and not _has_words_of_its_own(entity):
            is_on = value == STATE_HOME if entity.domain in _OF_PEOPLE else is_active(entity.domain, value)
            word = (await self.of_a_check(entity, Check(active=is_on))).state
        else:
            key = "named_since" if with_since else "named"
            word = await self._name_of(entity, value)
            return say(f"status.now.{key}", name=name, state=word, lasting=lasting) + self._temperatures(state)
        key = "plain_since" if with_since else "plain"
        return say(f"status.now.{key}", name=name, state=word, lasting=lasting) + self._temperatures(state)

    def since(self, state: State) -> float:
        """Prefer what the track has seen, since Home Assistant forgets at each restart."""
        if track := self._view.tracks.get(state.entity_id):
            status = track.status
            if state.state == STATE_UNAVAILABLE and status.missing_since is not None:
                return status.missing_since
            if state.state == status.state and state.state in _PLAIN and status.since:
                return status.since
        return state.last_changed_timestamp

    async def _name_of(self, entity: Entity, state: str) -> str:
        return clean(await translated(self._view.hass, self._language, entity, state))[:_LONGEST_STATE]

    def _temperatures(self, state: State) -> str:
        if state.domain not in ("climate", "water_heater"):
            return ""
        unit = self._view.hass.config.units.temperature_unit
        names = ("current_temperature",) if state.state == STATE_OFF else ("current_temperature", "temperature")
        values = ((name, number_in(str(state.attributes.get(name)))) for name in names)
        return "".join(
            " " + self._words.say(f"status.now.{name}", value=self.reading(value, unit))
            for name, value in values
            if value is not None
        )


def _has_words_of_its_own(entity: Entity) -> bool:
    """Tell a sensor that is wet or connected, and not just on."""
    return entity.domain == "binary_sensor" and bool(entity.device_class) and verb_of(entity) is Verb.ON


def _time_in(entity: Entity, state: str) -> float | None:
    is_a_time = entity.domain == "event" or entity.device_class == "timestamp"
    try:
        at = dt_util.parse_datetime(state) if is_a_time else None
    except ValueError:
        return None
    return at.timestamp() if at and at.tzinfo else None
