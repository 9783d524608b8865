"""Who can be told, and where: from the options, Home Assistant's persons and their companion apps."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from homeassistant.const import CONF_NAME
from homeassistant.core import HomeAssistant, State

from . import options
from .core.problems.household import HOUSEHOLD, QuietHours, Recipient
from .core.problems.topics import ProblemTopic
from .core.roles.shape import Urgency
from .core.text import clean
from .delivery.address import Address
from .delivery.notify import notify_targets_for
from .delivery.persistent import PersistentTarget
from .delivery.phone import PhoneTarget
from .delivery.target import Target
from .delivery.telegram import TelegramTarget, find_target
from .delivery.trying_out import UndeliveredError, send_test_message
from .ha.notifiers import phones_of
from .ha.watching.selection import text_attribute
from .language.writing.words import Words

type Options = Mapping[str, Any]

# In seconds. A form shows nothing while it waits, and a healthy notifier needs one or two.
_PATIENCE_OF_A_FORM = 10.0


@dataclass(frozen=True, slots=True)
class Household:
    """As Home Assistant stands at one moment."""

    hass: HomeAssistant
    recipients: list[Recipient]
    addresses: list[Address]
    chats: list[TelegramTarget]
    """Those in which PERMEAR answers text: the household's, and the residents' private ones."""

    @classmethod
    def read(cls, hass: HomeAssistant, chosen: Options) -> Self:
        quiet, own = options.read_quiet(chosen, QuietHours()), chosen.get(options.CONF_PEOPLE, {})
        shared, users = household_chat(hass, chosen), options.read_telegram_users(chosen)
        people = {
            _person(state, own.get(state.entity_id, {}), quiet): _targets_of(hass, chosen, state)
            for state in hass.states.async_all("person")
        }
        contacts = {
            Recipient(f"contact:{each[CONF_NAME]}", each[CONF_NAME], is_contact=True): _listed(hass, chosen, each)
            for each in chosen.get(options.CONF_CONTACTS, ())
        }
        outside = {target.id for targets in contacts.values() for target in targets}
        # Whoever has chosen what to hear must not get everything on the same phone as part of the household.
        claimed = outside | {
            _device_of(target)
            for person, targets in people.items()
            for target in targets
            if person.id in own and not (isinstance(target, TelegramTarget) and target.chat_id < 0)
        }
        common = [t for t in (shared, *_notifiers(hass, chosen)) if t and _device_of(t) not in claimed]
        everyone = {Recipient(HOUSEHOLD, quiet=quiet): common or [PersistentTarget(hass)], **people, **contacts}
        targets, owners = dict[str, Target](), defaultdict[str, set[str]](set)
        for recipient, theirs in everyone.items():
            for target in theirs:
                targets.setdefault(_device_of(target), target)
                owners[_device_of(target)].add(recipient.id)
        chats = [
            target
            for target in targets.values()
            if isinstance(target, TelegramTarget) and target.id not in outside
            if target.chat_id in users or (shared and shared.id == target.id)
        ]
        return cls(
            hass,
            [recipient for recipient, theirs in everyone.items() if theirs],
            [Address(target, frozenset(owners[device])) for device, target in targets.items()],
            chats,
        )

    @property
    def reaches_anyone(self) -> bool:
        """Tell whether anyone who lives here is told without having to open Home Assistant."""
        return any(not target.is_local for target in self.residents_targets)

    def owner_of(self, target: Target) -> Recipient | None:
        """Return the one person or contact that a target belongs to."""
        ids = {each for address in self.addresses if address.target.id == target.id for each in address.recipients}
        owners = [recipient for recipient in self.recipients if recipient.id in ids - {HOUSEHOLD}]
        return owners[0] if len(owners) == 1 else None

    @property
    def residents_targets(self) -> list[Target]:
        """Return those of all who live here, and none that is only a contact's."""
        residents = {recipient.id for recipient in self.recipients if not recipient.is_contact}
        return [address.target for address in self.addresses if address.recipients & residents]

    async def send_test(self, words: Words) -> None:
        """Send all who live here a test message, and raise `UndeliveredError` unless the chosen targets take it.

        A phone that was found by itself need not: it may be in a drawer.
        """
        chosen = {address.target.id for address in self.addresses if HOUSEHOLD in address.recipients}
        outcomes = await send_test_message(words, self.residents_targets, patience=_PATIENCE_OF_A_FORM)
        needed = (each for each in outcomes if each.target.id in chosen)
        if failures := [(each.target, each.error) for each in needed if each.error]:
            raise UndeliveredError(self.hass, words, failures)


def household_chat(hass: HomeAssistant, chosen: Options) -> TelegramTarget | None:
    """Return the chat that was chosen or, if none was, the first that there is."""
    return _chat(hass, chosen, int(chosen.get(options.CONF_CHAT) or 0), chosen.get(options.CONF_THREAD))


def _device_of(target: Target) -> str:
    """Name where it arrives. A phone is the same phone, whatever data a notify group adds for it."""
    return target.name if isinstance(target, PhoneTarget) else target.id


def _chat(hass: HomeAssistant, chosen: Options, chat_id: int, thread_id: int | None = None) -> TelegramTarget | None:
    bot = chosen.get(options.CONF_BOT)
    return None if bot == options.NO_BOT else find_target(hass, bot, chat_id, thread_id)


def _person(state: State, own: Options, quiet: QuietHours) -> Recipient:
    return Recipient(
        state.entity_id,
        clean(str(state.name)),
        user_id=text_attribute(state, "user_id"),
        quiet=options.read_quiet(own, quiet),
        least=Urgency(own.get(options.CONF_LEAST, Urgency.LOW)),
        topics=frozenset(map(ProblemTopic, own.get(options.CONF_TOPICS, ProblemTopic))),
    )


def _targets_of(hass: HomeAssistant, chosen: Options, person: State) -> list[Target]:
    own, users = chosen.get(options.CONF_PEOPLE, {}).get(person.entity_id, {}), options.read_telegram_users(chosen)
    user_id = text_attribute(person, "user_id")
    phones = phones_of(hass, user_id) if user_id and own.get(options.CONF_PHONES, True) else []
    chats = [_chat(hass, chosen, user) for user, mapped in users.items() if mapped == person.entity_id]
    # The household's chat, if it is a private one and nobody else's, is the primary resident's.
    if person.entity_id == chosen.get(options.CONF_PRIMARY_RESIDENT) and (shared := household_chat(hass, chosen)):
        chats += [shared] if shared.chat_id > 0 and shared.chat_id not in users else []
    return [*_notifiers(hass, {options.CONF_NOTIFY: phones}), *filter(None, chats), *_listed(hass, chosen, own)]


def _listed(hass: HomeAssistant, chosen: Options, own: Options) -> list[Target]:
    chat = _chat(hass, chosen, int(own[options.CONF_CHAT])) if own.get(options.CONF_CHAT) else None
    return [*filter(None, [chat]), *_notifiers(hass, own)]


def _notifiers(hass: HomeAssistant, own: Options) -> list[Target]:
    return [target for name in own.get(options.CONF_NOTIFY, ()) for target in notify_targets_for(hass, name)]
