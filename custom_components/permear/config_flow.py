"""Set-up and options. Every field is optional."""

import asyncio
from collections.abc import Mapping
from typing import Any

import voluptuous as vol
from homeassistant.config_entries import ConfigEntryState, ConfigFlow, ConfigFlowResult, OptionsFlow
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import selector
from homeassistant.util import dt as dt_util

from .attention.aras import Sensitivity
from .attention.entity import DOUBTFUL_HAZARDS
from .attention.rules import Rule, RuleKind
from .const import DOMAIN, TITLE
from .coordinator import PermearConfigEntry
from .delivery import telegram
from .delivery.notify import notify_targets
from .delivery.target import DeliveryError, Letter
from .delivery.words import Words
from .engine.settings import Settings
from .options import CONF_BOT, CONF_CHAT, CONF_NOTIFY, CONF_SENSITIVITY, NO_BOT, TIMES, Recipients

CONF_NOT_HAZARDS = "not_hazards"

_ATTENTION = vol.Schema(
    {
        vol.Optional(CONF_SENSITIVITY, default=Sensitivity.BALANCED.value): selector.SelectSelector(
            {"options": [level.value for level in Sensitivity], "translation_key": CONF_SENSITIVITY}
        ),
        **{vol.Optional(key, default=getattr(Settings(), key).isoformat()): selector.TimeSelector() for key in TIMES},
    }
)
_WATCHING = vol.Schema(
    {
        vol.Optional(f"{way}_{what}"): selector.selector({picker: {"multiple": True}})
        for way in ("include", "exclude")
        for what, picker in (("entities", "entity"), ("areas", "area"), ("labels", "label"))
    }
)
_HAZARDS = vol.Schema(
    {
        vol.Optional(CONF_NOT_HAZARDS): selector.EntitySelector(
            {"multiple": True, "filter": {"domain": "binary_sensor", "device_class": sorted(DOUBTFUL_HAZARDS)}}
        )
    }
)


def _dropdown(options: Mapping[str, str], *, multiple: bool = False) -> selector.SelectSelector:
    return selector.SelectSelector(
        {
            "options": [selector.SelectOptionDict(value=value, label=label) for value, label in options.items()],
            "mode": selector.SelectSelectorMode.DROPDOWN,
            "multiple": multiple,
            "translation_key": CONF_BOT,
        }
    )


def _messages_schema(hass: HomeAssistant, current: Mapping[str, Any]) -> vol.Schema:
    bots = telegram.bots(hass)
    fields: dict[Any, Any] = {}
    if bots:
        chats = {str(chat): title for bot in bots for chat, title in telegram.allowed_chats(bot).items()}
        fields[vol.Optional(CONF_BOT)] = _dropdown({bot.entry_id: bot.title for bot in bots} | {NO_BOT: NO_BOT})
        fields[vol.Optional(CONF_CHAT)] = _dropdown(chats)
    notifiers = (*notify_targets(hass), *current.get(CONF_NOTIFY, ()))
    fields[vol.Optional(CONF_NOTIFY)] = _dropdown({name: name for name in notifiers}, multiple=True)
    return vol.Schema(fields)


def _check_chat(hass: HomeAssistant, recipients: Recipients) -> dict[str, str]:
    has_chosen = (recipients.bot or recipients.chat) and recipients.bot != NO_BOT
    return {"base": "chat_not_allowed"} if has_chosen and not recipients.telegram(hass) else {}


class PermearConfigFlow(ConfigFlow, domain=DOMAIN):
    """Asks where messages go, and ends with a test message."""

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: PermearConfigEntry) -> OptionsFlow:
        return PermearOptionsFlow()

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        errors: dict[str, str] = {}
        if user_input is not None:
            self._options, recipients = user_input, Recipients.read(user_input)
            if not (errors := _check_chat(self.hass, recipients)):
                if recipients.bot != NO_BOT and not recipients.telegram(self.hass):
                    return await self.async_step_no_telegram()
                return await self._test_and_finish()
        return self._ask(errors)

    async def async_step_no_telegram(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is None:
            return self.async_show_form(step_id="no_telegram", data_schema=vol.Schema({}))
        return await self._test_and_finish()

    def _ask(self, errors: dict[str, str], **placeholders: str) -> ConfigFlowResult:
        schema = self.add_suggested_values_to_schema(_messages_schema(self.hass, {}), self._options)
        return self.async_show_form(
            step_id="user", data_schema=schema, errors=errors, description_placeholders=placeholders
        )

    async def _test_and_finish(self) -> ConfigFlowResult:
        hass = self.hass
        words = await hass.async_add_executor_job(Words.load, hass.config.language, dt_util.get_default_time_zone())
        letter = Letter("test", words.say("message.test"))
        try:
            await asyncio.gather(*(target.send(letter) for target in Recipients.read(self._options).targets(hass)))
        except DeliveryError as error:
            return self._ask({"base": "cannot_send"}, reason=str(error))
        return self.async_create_entry(title=TITLE, data={}, options=self._options)


class PermearOptionsFlow(OptionsFlow):
    """A menu of short pages. Each saves by itself."""

    config_entry: PermearConfigEntry

    async def async_step_init(self, user_input: None = None) -> ConfigFlowResult:
        return self.async_show_menu(step_id="init", menu_options=["messages", "attention", "watching", "hazards"])

    async def async_step_messages(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        errors = _check_chat(self.hass, Recipients.read(user_input or {}))
        return self._page("messages", _messages_schema(self.hass, self.config_entry.options), user_input, errors)

    async def async_step_attention(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("attention", _ATTENTION, user_input)

    async def async_step_watching(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self._page("watching", _WATCHING, user_input)

    async def async_step_hazards(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Edit the "Not a hazard" marks. They are rules, since a button makes them too, and not options."""
        if self.config_entry.state is not ConfigEntryState.LOADED:
            return self.async_abort(reason="not_loaded")
        coordinator = self.config_entry.runtime_data
        engine, errors = coordinator.engine, {}
        marked = {rule.subject: rule for rule in engine.state.rules.values() if rule.kind is RuleKind.NOT_A_HAZARD}
        if user_input is not None:
            chosen = user_input.get(CONF_NOT_HAZARDS, [])
            if all(entity_id in marked or engine.rulebook.may_dismiss(entity_id) for entity_id in chosen):
                now = coordinator.catch_up()
                for entity_id in marked.keys() - chosen:
                    engine.rulebook.remove(marked[entity_id].id)
                for entity_id in chosen:
                    engine.rulebook.add(Rule(kind=RuleKind.NOT_A_HAZARD, subject=entity_id, created=now))
                await coordinator.commit()
                return self.async_create_entry(data=self.config_entry.options)
            errors["base"] = "always_a_hazard"
        schema = self.add_suggested_values_to_schema(_HAZARDS, {CONF_NOT_HAZARDS: list(marked)})
        return self.async_show_form(step_id="hazards", data_schema=schema, errors=errors)

    def _page(
        self, step: str, schema: vol.Schema, user_input: dict[str, Any] | None, errors: dict[str, str] | None = None
    ) -> ConfigFlowResult:
        options = self.config_entry.options
        if user_input is None or errors:
            schema = self.add_suggested_values_to_schema(schema, user_input or options)
            return self.async_show_form(step_id=step, data_schema=schema, errors=errors)
        # A field that was cleared is absent from the input, and must not keep its old value.
        others = {key: value for key, value in options.items() if key not in schema.schema}
        return self.async_create_entry(data=others | user_input)
