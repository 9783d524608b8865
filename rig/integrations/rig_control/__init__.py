"""The launcher's hands inside Home Assistant: what its public API cannot do."""

import gc
from datetime import timedelta

from homeassistant.auth.const import GROUP_ID_ADMIN, GROUP_ID_USER
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN, User
from homeassistant.auth.providers.homeassistant import async_get_provider
from homeassistant.components.assist_pipeline.pipeline import async_get_pipeline, async_update_pipeline
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.components.persistent_notification import _async_get_or_create_notifications
from homeassistant.components.person import async_create_person
from homeassistant.config_entries import SOURCE_USER, ConfigEntryState
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.data_entry_flow import FlowResultType
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.recorder import get_instance
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.storage import Store
from homeassistant.helpers.typing import ConfigType

from rig import clock
from rig.owner import PASSWORD, USERNAME

DOMAIN = "rig_control"
CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Offer the actions, and hand over a token once Home Assistant has started."""
    hass.services.async_register(DOMAIN, "set_up", _set_up, supports_response=SupportsResponse.ONLY)
    hass.services.async_register(DOMAIN, "use_agent", _use_agent)
    hass.services.async_register(DOMAIN, "save", _save)
    hass.services.async_register(DOMAIN, "notifications", _notifications, supports_response=SupportsResponse.ONLY)
    hass.services.async_register(DOMAIN, "add_resident", _add_resident, supports_response=SupportsResponse.ONLY)
    hass.services.async_register(DOMAIN, "skip", _skip)
    async_at_started(hass, _hand_over_token)
    return True


async def _owner(hass: HomeAssistant) -> User:
    """Find or create the owner. Onboarding would also add a person, who would count as a third resident."""
    for user in await hass.auth.async_get_users():
        if user.is_owner:
            return user
    provider = async_get_provider(hass)
    await provider.async_initialize()
    # The login is saved at once and the user later, so a start that was killed can leave just the login.
    if not (provider.data and provider.data.users):
        await provider.async_add_auth(USERNAME, PASSWORD)
    user = await hass.auth.async_create_user("Demo", group_ids=[GROUP_ID_ADMIN])
    await hass.auth.async_link_user(user, await provider.async_get_or_create_credentials({"username": USERNAME}))
    return user


async def _hand_over_token(hass: HomeAssistant) -> None:
    store = Store[dict[str, str]](hass, 1, DOMAIN, private=True)
    await store.async_save({"token": await _token_of(hass, await _owner(hass))})


async def _token_of(hass: HomeAssistant, user: User) -> str:
    grant = next((token for token in user.refresh_tokens.values() if token.client_name == DOMAIN), None)
    grant = grant or await hass.auth.async_create_refresh_token(
        user,
        client_name=DOMAIN,
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=timedelta(days=3650),
    )
    return hass.auth.async_create_access_token(grant)


async def _add_resident(call: ServiceCall) -> ServiceResponse:
    hass, name = call.hass, call.data["name"]
    user = await hass.auth.async_create_user(name, group_ids=[GROUP_ID_USER])
    await async_create_person(hass, name, user_id=user.id, device_trackers=[call.data["tracker"]])
    return {"token": await _token_of(hass, user)}


async def _skip(call: ServiceCall) -> None:
    await call.hass.async_add_executor_job(clock.skip, call.data["seconds"])


async def _set_up(call: ServiceCall) -> ServiceResponse:
    entries, domain = call.hass.config_entries, call.data["domain"]
    if not entries.async_entries(domain):
        step = await entries.flow.async_init(domain, context={"source": SOURCE_USER})
        while step["type"] is FlowResultType.FORM and not step["errors"]:
            step = await entries.flow.async_configure(step["flow_id"], {})
        if step["type"] is not FlowResultType.CREATE_ENTRY:
            return {"problem": f"its set-up ended with {step.get('errors') or step.get('reason')}."}
    entry = entries.async_entries(domain)[0]
    async with entry.setup_lock:
        if entry.state is ConfigEntryState.LOADED or entry.disabled_by:
            return {"problem": None, "is_settling_in": "first_start" in entry.data and not entry.disabled_by}
        return {"problem": entry.reason or f"its entry is in the state {entry.state.value}."}


async def _use_agent(call: ServiceCall) -> None:
    pipeline = async_get_pipeline(call.hass)
    if pipeline.conversation_engine == HOME_ASSISTANT_AGENT:  # any other was someone's choice
        await async_update_pipeline(call.hass, pipeline, conversation_engine=call.data["agent_id"])


async def _save(call: ServiceCall) -> None:
    # Home Assistant keeps no list of its stores, and its "final write" event also shuts the recorder down.
    for store in [each for each in gc.get_objects() if issubclass(type(each), Store)]:
        await store._async_handle_write_data()
    await get_instance(call.hass).async_block_till_done()


async def _notifications(call: ServiceCall) -> ServiceResponse:
    return {"messages": [each["message"] for each in _async_get_or_create_notifications(call.hass).values()]}
