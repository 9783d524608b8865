"""Set-up and options. Every field is optional."""

import sqlite3
from pathlib import Path
from typing import Any

import voluptuous as vol
from homeassistant.config_entries import ConfigEntryState, ConfigFlow, ConfigFlowResult, OptionsFlow
from homeassistant.core import HomeAssistant, callback
from homeassistant.util import dt as dt_util

from . import first_start
from .api import forms
from .api.recipient_forms import check_owners
from .api.recipient_steps import RecipientSteps
from .app.storage import erase_everything, has_database
from .backup import async_post_backup
from .chat.settings import LONGEST_NAME, LONGEST_PERSONA
from .const import DOMAIN, ENTRY_VERSION, TITLE
from .coordinator import PermearConfigEntry
from .core.engine.welcome import Inheritance
from .core.refusal import RefusalError
from .earlier.files import has_files
from .facts.model_files import holds_model
from .ha.actors import caller_of
from .ha.calls import DeliveryError
from .household import Household, household_chat
from .language.writing.words import Words
from .options import (
    CONF_AGENT_NAME,
    CONF_BOT,
    CONF_CHAT,
    CONF_PERSONA,
    CONF_SEMANTIC,
    CONF_SEMANTIC_FOLDER,
    CONF_TELEGRAM_USERS,
    CONF_THREAD,
    CONF_VOICE_HOOK,
    NO_BOT,
)

_PAGES = [
    "messages",
    "people",
    "contacts",
    "attention",
    "watching",
    "hazards",
    "upkeep",
    "models",
    "residents",
    "voice",
    "recall",
    "erase",
]
# Telegram's ids of messages, and so of topics, have 32 bits.
_LAST_TOPIC = 2**31 - 1


def _check_chat(hass: HomeAssistant, given: dict[str, Any]) -> dict[str, str]:
    has_chosen = (given.get(CONF_BOT) or given.get(CONF_CHAT)) and given.get(CONF_BOT) != NO_BOT
    return {"base": "chat_not_allowed"} if has_chosen and not household_chat(hass, given) else {}


def _check_model_folder(folder: Path) -> dict[str, str]:
    try:
        if not folder.is_dir():
            return {CONF_SEMANTIC_FOLDER: "no_such_folder"}
        return {} if holds_model(folder) else {CONF_SEMANTIC_FOLDER: "no_model_in_folder"}
    except OSError:  # Python 3.13 raises for a name that is too long, or a folder that may not be read
        return {CONF_SEMANTIC_FOLDER: "no_such_folder"}


class PermearConfigFlow(ConfigFlow, domain=DOMAIN):
    """Asks where messages go, and ends with a test message."""

    VERSION = ENTRY_VERSION

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._starts_afresh: bool | None = None

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: PermearConfigEntry) -> OptionsFlow:
        return PermearOptionsFlow()

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if self._starts_afresh is None and await has_database(self.hass):
            return await self.async_step_earlier()
        errors: dict[str, str] = {}
        if user_input is not None:
            self._options = user_input
            if not (errors := _check_chat(self.hass, user_input)):
                household = Household.read(self.hass, user_input)
                if not (user_input.get(CONF_BOT) == NO_BOT or household.reaches_anyone):
                    return await self.async_step_no_telegram()
                return await self._test_and_finish()
        return self._ask(errors)

    async def async_step_earlier(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask what is to become of an earlier entry's database. Whoever clicks through keeps it."""
        if user_input is None:
            schema = vol.Schema({vol.Required("start_afresh", default=False): bool})
            return self.async_show_form(step_id="earlier", data_schema=schema)
        self._starts_afresh = user_input["start_afresh"]
        return self._ask({})

    async def async_step_no_telegram(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is None:
            return self.async_show_form(step_id="no_telegram", data_schema=vol.Schema({}))
        return await self._test_and_finish()

    def _ask(self, errors: dict[str, str], **placeholders: str) -> ConfigFlowResult:
        fields = forms.messages(self.hass, {}) | forms.models(self.hass)
        schema = self.add_suggested_values_to_schema(vol.Schema(fields), self._options)
        return self.async_show_form(
            step_id="user", data_schema=schema, errors=errors, description_placeholders=placeholders
        )

    async def _test_and_finish(self) -> ConfigFlowResult:
        hass = self.hass
        words = await hass.async_add_executor_job(Words.load, hass.config.language, dt_util.get_default_time_zone())
        try:
            await Household.read(hass, self._options).send_test(words)
        except DeliveryError as error:
            return self._ask({"base": "cannot_send"}, reason=str(error))
        if self._starts_afresh:  # only now, so that a set-up which is given up erases nothing
            try:
                await erase_everything(hass)
            except (OSError, sqlite3.Error) as error:
                return self._ask({"base": "cannot_erase"}, reason=str(error))
        return self.async_create_entry(title=TITLE, data=await self._data(), options=self._options)

    async def _data(self) -> dict[str, Any]:
        """Owe a welcome, unless it carries on. Someone may have deleted the earlier PERMEAR's entry to get here."""
        if self._starts_afresh is False:
            return {}
        folder = Path(self.hass.config.config_dir)
        inherits = not self._starts_afresh and await self.hass.async_add_executor_job(has_files, folder)
        return first_start.data_of_a_new_entry(Inheritance() if inherits else None)


class PermearOptionsFlow(RecipientSteps):
    """A menu of short pages. Each saves by itself."""

    config_entry: PermearConfigEntry

    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        return self.async_show_menu(step_id="init", menu_options=_PAGES)

    async def async_step_messages(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        errors = _check_chat(self.hass, user_input or {})
        if user_input and (topic := user_input.get(CONF_THREAD)) is not None:
            if 0 < topic <= _LAST_TOPIC and topic == int(topic):
                user_input[CONF_THREAD] = int(topic)
            else:
                errors[CONF_THREAD] = "not_a_topic"
        return self._page("messages", forms.household(self.hass, self.config_entry.options), user_input, errors)

    async def async_step_attention(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("attention", forms.ATTENTION, user_input)

    async def async_step_watching(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("watching", forms.WATCHING, user_input)

    async def async_step_upkeep(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("upkeep", forms.UPKEEP, user_input)

    async def async_step_models(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("models", forms.models(self.hass), user_input)

    async def async_step_residents(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        users = (user_input or {}).get(CONF_TELEGRAM_USERS, [])
        is_valid = isinstance(users, list) and all(
            isinstance(user, dict) and user.get("person") and str(user.get("user_id")).strip().isdecimal()
            for user in users
        )
        return self._page("residents", forms.RESIDENTS, user_input, {} if is_valid else {"base": "not_a_user_id"})

    async def async_step_voice(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        given, errors = user_input or {}, {}
        domain, _, action = given.get(CONF_VOICE_HOOK, "").partition(".")
        if domain and (domain == DOMAIN or not self.hass.services.has_service(domain, action)):
            errors[CONF_VOICE_HOOK] = "no_such_action"
        for key, longest in ((CONF_AGENT_NAME, LONGEST_NAME), (CONF_PERSONA, LONGEST_PERSONA)):
            if len(given.get(key, "")) > longest:
                errors[key] = "too_long"
        return self._page("voice", forms.voice(self.hass), user_input, errors)

    async def async_step_recall(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        given, errors = user_input or {}, {}
        # Switching it off must work even if the folder has gone.
        if given.get(CONF_SEMANTIC) and (folder := given.get(CONF_SEMANTIC_FOLDER)):
            errors = await self.hass.async_add_executor_job(_check_model_folder, Path(self.hass.config.path(folder)))
        return self._page("recall", forms.recall(self.hass, self.config_entry.options), user_input, errors)

    async def async_step_erase(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Erase all that is stored, and start again with the same options."""
        entries, entry = self.hass.config_entries, self.config_entry
        if not (user_input and user_input[forms.CONF_CONFIRM]):
            errors = {} if user_input is None else {"base": "not_confirmed"}
            return self.async_show_form(step_id="erase", data_schema=vol.Schema(forms.ERASE), errors=errors)
        if not entry.state.recoverable or not await entries.async_unload(entry.entry_id):
            return self.async_abort(reason="not_loaded")
        try:
            await async_post_backup(self.hass)
            await erase_everything(self.hass)
            first_start.settle(self.hass, entry)  # or a move that was cut short would bring memories back
        except (OSError, sqlite3.Error) as error:
            return self.async_abort(reason="cannot_erase", description_placeholders={"reason": str(error)})
        finally:
            await entries.async_reload(entry.entry_id)
        return self.async_abort(reason="erased")

    async def async_step_hazards(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Edit the "Not a hazard" marks. They are rules, since a button makes them too, and not options.

        Submitting also answers for the sensors that PERMEAR asks about: one that is not listed is a real hazard.
        """
        if self.config_entry.state is not ConfigEntryState.LOADED:
            return self.async_abort(reason="not_loaded")
        rules, errors = self.config_entry.runtime_data.app.rules, {}
        if user_input is not None:
            try:
                # A flow does not say who runs it, and only admins can.
                await rules.set_not_hazards(
                    await caller_of(self.hass, None), user_input.get(forms.CONF_NOT_HAZARDS, [])
                )
                return self.async_create_entry(data=self.config_entry.options)
            except RefusalError:
                errors["base"] = "always_a_hazard"
        schema = self.add_suggested_values_to_schema(
            vol.Schema(forms.HAZARDS), {forms.CONF_NOT_HAZARDS: rules.not_hazards()}
        )
        return self.async_show_form(step_id="hazards", data_schema=schema, errors=errors)

    def _page(
        self, step: str, fields: forms.Fields, user_input: dict[str, Any] | None, errors: dict[str, str] | None = None
    ) -> ConfigFlowResult:
        options = self.config_entry.options
        if user_input is not None and not errors:
            # A field that was cleared is absent from the input, and must not keep its old value.
            changed = {key: value for key, value in options.items() if key not in fields} | user_input
            if not (errors := check_owners(self.hass, options, changed)):
                return self.async_create_entry(data=changed)
        schema = self.add_suggested_values_to_schema(vol.Schema(fields), user_input or options)
        return self.async_show_form(step_id=step, data_schema=schema, errors=errors)
