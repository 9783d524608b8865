"""The home as things: which entities belong together, what each is taken for, and what would be told of it."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import batched

from homeassistant.helpers import device_registry as dr

from ...core.entity import Signal
from ...core.roles.form import Form
from ...core.roles.role import Role, Source
from ...core.rules.rule import Rule, RuleKind
from ...core.things.offers import finished_rules, offers
from ...core.things.recognition import is_worth_asking
from ...core.watching.house import House
from ...core.watching.track import Track
from ...language.writing.things import Promise, being_timed, promises
from ...language.writing.words import Words
from ..driver import Driver
from ..view import View

# The most harm comes first. Any other role follows these.
_GRAVEST_FIRST = (
    Role.CALL_BUTTON, Role.COLD_STORE, Role.WATER_MAIN, Role.OVEN, Role.SHORT_HEATER, Role.PUMP, Role.WASHER,
    Signal.HAZARD, Role.WAY_IN, Role.HEATING, Role.SOLAR, Role.ROOM,
)  # fmt: skip
_RANKS: dict[object, int] = {each: rank for rank, each in enumerate(_GRAVEST_FIRST)}
# These say the most about a thing, so its question is asked of the first.
_TELLING_FORMS = {form: rank for rank, form in enumerate((Form.LOAD, Form.DOOR, Form.THERMOSTAT, Form.WATER))}
_NO_THINGS = (Signal.PERSON, Signal.BACKGROUND)
# A device with more watched entities than this is a hub, whose lights and batteries are things of their own.
_MOST_PARTS = 32
_AT_A_TIME = 200


class Basis(StrEnum):
    """What an entity's role rests on, as a resident is told it."""

    RULE = auto()
    LABEL = auto()
    OTHER_PART = auto()
    """A resident gave the role to another part of the same thing."""
    REGISTRY = auto()
    BEHAVIOUR = auto()
    NAME = auto()
    GUESS = auto()


@dataclass(frozen=True, slots=True)
class Thing:
    """What a resident would point at. The part that says the most about it comes first."""

    name: str
    parts: Sequence[Track]

    @property
    def area(self) -> str | None:
        return next((part.entity.area for part in self.parts if part.entity.area), None)

    @property
    def in_doubt(self) -> Track | None:
        """Return the part whose role is worth a question."""
        return next(filter(is_worth_asking, self.parts), None)


@dataclass(frozen=True, slots=True)
class Account:
    """All that is said of one part."""

    basis: Basis | None
    promises: list[Promise]
    being_timed: list[str]
    rules: list[Rule]
    finished: list[Rule] | None
    """The rules that ask for the end of its programmes, or None if it has no programmes to end."""


@dataclass(frozen=True, slots=True)
class Questions:
    """What an admin's answer would improve. Each thing comes with the part that is asked about."""

    roles: list[tuple[Thing, Track]]
    finished: list[tuple[Thing, Track]]
    is_care_offered: bool


@dataclass(eq=False, repr=False)
class ThingOperations:
    """These only read. A role, a limit, finished and care are rules, and are changed as rules."""

    _driver: Driver
    _view: View

    async def gravest_first(self) -> list[Thing]:
        """Return every thing. No sentence is written, and the event loop runs between batches."""
        house, ranked = self._driver.current.house, []
        devices: dict[str, list[Track]] = {}
        for entity_id, track in house.tracks.items():
            if track.signal not in _NO_THINGS and not house.is_a_copy(track):
                devices.setdefault(track.entity.device or entity_id, []).append(track)
        for batch in batched(devices.values(), _AT_A_TIME):
            await asyncio.sleep(0)
            for thing in (thing for tracks in batch for thing in self._things_in(tracks, house)):
                rank = min(_rank(part, house) for part in thing.parts)
                ranked.append((rank, thing.name.casefold(), thing.parts[0].entity.entity_id, thing))
        return [row[-1] for row in sorted(ranked)]

    def questions(self, things: Sequence[Thing]) -> Questions:
        """Return the roles that are in doubt, and the rules for finished and care that would fit."""
        offered = list(offers(self._driver.current.house))
        fitting = {rule.subject for rule in offered if rule.kind is RuleKind.FINISHED}
        washers = (
            (thing, part)
            for thing in (things if fitting else ())
            if (part := next((part for part in thing.parts if part.entity.entity_id in fitting), None))
        )
        doubts = [(thing, part) for thing in things if (part := thing.in_doubt)]
        return Questions(doubts, list(washers), any(rule.kind is RuleKind.CARE for rule in offered))

    def account(self, words: Words, track: Track) -> Account:
        house = self._driver.current.house
        return Account(
            _basis(track, house),
            promises(words, track, house),
            being_timed(words, track, house, only_notable=True),
            house.rules.about(track.entity.entity_id),
            _finished(track, house),
        )

    def _things_in(self, tracks: list[Track], house: House) -> Iterator[Thing]:
        """Split one device's entities. Those that take no role, such as a battery, go with a device that is one."""
        tracks.sort(key=_most_telling_first)
        things: dict[str, list[Track]] = {}
        for track in tracks:
            if track.form is not Form.NONE:
                things.setdefault(house.thing_of(track), []).append(track)
        if len(things) <= 1 and len(tracks) <= _MOST_PARTS:
            yield Thing(self._name_of(tracks), tracks)
            return
        for parts in (*things.values(), *([track] for track in tracks if track.form is Form.NONE)):
            yield Thing(parts[0].entity.name, parts)

    def _name_of(self, parts: list[Track]) -> str:
        """Take the device's name, unless it is only the maker's and a resident has named the entity otherwise."""
        entity = parts[0].entity
        device = dr.async_get(self._view.hass).async_get(entity.device) if entity.device else None
        if device and device.name_by_user:
            return device.name_by_user
        return device.name if device and device.name and device.name in entity.name else entity.name


def _most_telling_first(track: Track) -> tuple[bool, bool, bool, int, str]:
    is_plain = track.signal is not Signal.HAZARD
    form = _TELLING_FORMS.get(track.form, len(_TELLING_FORMS) + (track.form is Form.NONE))
    return is_plain, track.signal is Signal.BATTERY, track.role is None, form, track.entity.name.casefold()


def _rank(track: Track, house: House) -> int:
    """Place an entity by the harm that it can show. A resident's word on its priority goes before that."""
    priority, last = house.rules.priority(track.entity.entity_id), len(_RANKS)
    if priority in (0, 2):
        return -1 if priority else last + 3
    if track.signal is Signal.HAZARD or track.entity.device_class == "carbon_monoxide":
        return _RANKS[Signal.HAZARD]
    return _RANKS.get(track.role, last + (track.role is None) + (track.form is Form.NONE))


def _basis(track: Track, house: House) -> Basis | None:
    identity = track.identity
    if identity.source is None:
        return None
    if identity.source is not Source.RESIDENT:
        return Basis(identity.source.value) if identity.is_sure else Basis.GUESS
    rule = house.rules.find(RuleKind.ROLE, track.entity.entity_id)
    if rule and rule.role is identity.role:
        return Basis.RULE
    return Basis.LABEL if track.form is Form.DOOR and track.entity.guarded is not None else Basis.OTHER_PART


def _finished(track: Track, house: House) -> list[Rule] | None:
    """Give each appliance one switch: on its load, where a plug measures that."""
    rules, is_metered = finished_rules(track, house), any(part.load for part in house.parts_of(track))
    is_a_washer = track.role is Role.WASHER and track.form in (Form.SWITCH, Form.STATUS)
    may_have_programmes = track.load and track.role not in (Role.COLD_STORE, Role.SOLAR, Role.HEATING)
    return rules if rules or may_have_programmes or (is_a_washer and not is_metered) else None
