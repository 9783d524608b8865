"""The People and Contacts pages of the options."""

from collections.abc import Mapping
from typing import Any

import voluptuous as vol
from homeassistant.config_entries import ConfigFlowResult, OptionsFlow
from homeassistant.const import CONF_NAME

from ..core.problems.household import QuietHours
from ..core.text import clean, fold
from ..ha.notifiers import escape_markdown, phones_of
from ..options import CONF_CHAT, CONF_CONTACTS, CONF_NOTIFY, CONF_PEOPLE, read_quiet
from . import recipient_forms
from .forms import Fields, dropdown
from .recipient_forms import CONF_REMOVE, CONF_RESET, check_owners

_MOST_CONTACTS, _LONGEST_NAME = 10, 50
_PERSON, _CONTACT = "person", "contact"
# A stored contact's choice begins with the mark, so that no name can be taken for "new".
_NEW, _STORED = "new", ":"


class RecipientSteps(OptionsFlow):
    """Each is two steps: pick someone, and then their page."""

    _person: str
    _contact: str | None = None
    """The stored name of the contact whose page is open."""

    async def async_step_people(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is not None:
            self._person = user_input[_PERSON]
            return await self.async_step_person()
        # One who has been deleted is listed while they have settings, which may hold on to a chat.
        people = {entity_id: entity_id for entity_id in self.config_entry.options.get(CONF_PEOPLE, {})}
        people |= {state.entity_id: str(state.name) for state in self.hass.states.async_all("person")}
        if not people:
            return self.async_abort(reason="no_people")
        field = vol.Required(_PERSON, default=next(iter(people)))
        return self.async_show_form(
            step_id="people", data_schema=vol.Schema({field: dropdown(people)}), last_step=False
        )

    async def async_step_person(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        chosen, errors = self.config_entry.options, dict[str, str]()
        people = dict(chosen.get(CONF_PEOPLE, {}))
        own = people.pop(self._person, None)
        if user_input is not None:
            if user_input.pop(CONF_RESET, False):
                return self.async_create_entry(data=_with(chosen, CONF_PEOPLE, people))
            changed = _with(chosen, CONF_PEOPLE, people | {self._person: user_input})
            if not (errors := check_owners(self.hass, chosen, changed)):
                return self.async_create_entry(data=changed)
        state, quiet = self.hass.states.get(self._person), read_quiet(chosen, QuietHours())
        user_id = state.attributes.get("user_id") if state else None
        return self._form(
            "person",
            recipient_forms.person(self.hass, chosen, own),
            user_input or own,
            errors,
            name=str(state.name) if state else self._person,
            phones=", ".join(phones_of(self.hass, user_id) if user_id else ()) or "0",
            start=f"{quiet.start:%H:%M}",
            end=f"{quiet.end:%H:%M}",
        )

    async def async_step_contacts(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        names = [each[CONF_NAME] for each in self.config_entry.options.get(CONF_CONTACTS, ())]
        errors = dict[str, str]()
        if user_input is not None or not names:
            choice = user_input[_CONTACT] if user_input else _NEW
            self._contact = None if choice == _NEW else choice.removeprefix(_STORED)
            if self._contact or len(names) < _MOST_CONTACTS:
                return await self.async_step_contact()
            errors["base"] = "too_many_contacts"
        choices = dropdown({_NEW: _NEW} | {_STORED + name: name for name in names}, translation_key=_CONTACT)
        schema = vol.Schema({vol.Required(_CONTACT, default=_NEW): choices})
        return self.async_show_form(step_id="contacts", data_schema=schema, errors=errors, last_step=False)

    async def async_step_contact(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        chosen, errors = self.config_entry.options, dict[str, str]()
        stored = chosen.get(CONF_CONTACTS, [])
        own = next((each for each in stored if each[CONF_NAME] == self._contact), None)
        others = [each for each in stored if each is not own]
        if user_input is not None:
            if user_input.pop(CONF_REMOVE, False):
                return self.async_create_entry(data=_with(chosen, CONF_CONTACTS, others))
            given = user_input | {CONF_NAME: clean(user_input.get(CONF_NAME, ""))}
            contacts = [given if each is own else each for each in stored] if own else [*stored, given]
            changed = _with(chosen, CONF_CONTACTS, contacts)
            if not (errors := _check_contact(given, others) or check_owners(self.hass, chosen, changed)):
                return self.async_create_entry(data=changed)
        fields = recipient_forms.contact(self.hass, chosen, own)
        return self._form("contact", fields, own if user_input is None else user_input, errors)

    def _form(
        self, step: str, fields: Fields, values: Mapping[str, Any] | None, errors: dict[str, str], **texts: str
    ) -> ConfigFlowResult:
        schema = self.add_suggested_values_to_schema(vol.Schema(fields), values or {})
        shown = {key: escape_markdown(text) for key, text in texts.items()}
        return self.async_show_form(step_id=step, data_schema=schema, errors=errors, description_placeholders=shown)


def _with(chosen: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    """Return the options with one changed or, if it is empty, left out."""
    return {name: each for name, each in chosen.items() if name != key} | ({key: value} if value else {})


def _check_contact(given: Mapping[str, Any], others: list[Mapping[str, Any]]) -> dict[str, str]:
    name, errors = given[CONF_NAME], {}
    if not name:
        errors[CONF_NAME] = "no_name"
    elif len(name) > _LONGEST_NAME:
        errors[CONF_NAME] = "too_long"
    elif fold(name) in {fold(each[CONF_NAME]) for each in others}:
        errors[CONF_NAME] = "name_taken"
    if len(others) >= _MOST_CONTACTS:
        errors["base"] = "too_many_contacts"
    elif not (given.get(CONF_CHAT) or given.get(CONF_NOTIFY)):
        errors["base"] = "no_target"
    return errors
