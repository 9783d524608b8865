"""Only a config entry can own devices, and an entry loads only if its integration has a flow."""

from typing import Any

from homeassistant.config_entries import ConfigFlow, ConfigFlowResult

from .home import DOMAIN


class SampleHomeFlow(ConfigFlow, domain=DOMAIN):
    """There is nothing to ask."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return self.async_create_entry(title="Sample home", data={})
