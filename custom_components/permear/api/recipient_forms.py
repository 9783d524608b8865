"""The fields of a person's page and a contact's, and the checks that no target has owners who rule each other out."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import voluptuous as vol
from homeassistant.const import CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from .. import options
from ..core.problems.topics import ProblemTopic
from ..core.roles.shape import Urgency
from ..ha.notifiers import allowed_chats, bots
from ..household import Household
from .forms import Fields, dropdown, notifiers

type Options = Mapping[str, Any]

CONF_RESET, CONF_REMOVE = "use_defaults", "remove"
_TOPICS = [topic.value for topic in ProblemTopic]


def person(hass: HomeAssistant, chosen: Options, own: Options | None) -> Fields:
    """Offer a person's settings and, once they have some, the way back to the defaults."""
    return {
        vol.Optional(options.CONF_PHONES, default=True): selector.BooleanSelector(),
        **_targets(hass, chosen, own or {}),
        vol.Optional(options.CONF_QUIET_START): selector.TimeSelector(),
        vol.Optional(options.CONF_QUIET_END): selector.TimeSelector(),
        vol.Optional(options.CONF_LEAST, default=Urgency.LOW.value): selector.SelectSelector(
            {"options": [urgency.value for urgency in Urgency], "translation_key": options.CONF_LEAST}
        ),
        vol.Optional(options.CONF_TOPICS, default=_TOPICS): selector.SelectSelector(
            {"options": _TOPICS, "multiple": True, "translation_key": options.CONF_TOPICS}
        ),
        **({} if own is None else {vol.Optional(CONF_RESET, default=False): selector.BooleanSelector()}),
    }


def contact(hass: HomeAssistant, chosen: Options, own: Options | None) -> Fields:
    """Offer a contact's name and targets and, if the contact is stored, its removal."""
    return {
        vol.Optional(CONF_NAME): selector.TextSelector(),
        **_targets(hass, chosen, own or {}),
        **({} if own is None else {vol.Optional(CONF_REMOVE, default=False): selector.BooleanSelector()}),
    }


def _targets(hass: HomeAssistant, chosen: Options, own: Options) -> Fields:
    """Offer what there is, and what is stored even if it is missing just now, so that saving does not lose it."""
    usable = [bot for bot in bots(hass) if chosen.get(options.CONF_BOT) in (None, bot.entry_id)]
    chats = {str(chat): title for bot in usable for chat, title in allowed_chats(bot).items()}
    if stored := own.get(options.CONF_CHAT):
        chats.setdefault(str(stored), str(stored))
    return ({vol.Optional(options.CONF_CHAT): dropdown(chats)} if chats else {}) | notifiers(hass, own)


def check_owners(hass: HomeAssistant, before: Options, after: Options) -> dict[str, str]:
    """Return the form's errors for a change of the options. A clash that was there before holds up no other change."""
    if _chats_of_several(after) - _chats_of_several(before):
        return {"base": "chat_taken"}
    if _inside_and_outside(hass, after) - _inside_and_outside(hass, before):
        return {"base": "target_shared"}
    return {}


def _chats_of_several(chosen: Options) -> set[int]:
    """Return the private chats that more than one person or contact has."""
    owners = defaultdict[int, set[str]](set)
    contacts = {f"contact:{each[CONF_NAME]}": each for each in chosen.get(options.CONF_CONTACTS, ())}
    for owner, own in {**chosen.get(options.CONF_PEOPLE, {}), **contacts}.items():
        owners[int(own.get(options.CONF_CHAT) or 0)].add(owner)
    for user in chosen.get(options.CONF_TELEGRAM_USERS, ()):
        owners[int(user["user_id"])].add(user["person"])
    return {chat for chat, theirs in owners.items() if chat > 0 and len(theirs) > 1}


def _inside_and_outside(hass: HomeAssistant, chosen: Options) -> set[str]:
    """Return the targets of the home that a contact has too. The household would hear no more there."""
    everyone, home = Household.read(hass, chosen), Household.read(hass, {**chosen, options.CONF_CONTACTS: []})
    contacts = {recipient.id for recipient in everyone.recipients if recipient.is_contact}
    outside = {address.target.id for address in everyone.addresses if address.recipients & contacts}
    return outside & {address.target.id for address in home.addresses}
