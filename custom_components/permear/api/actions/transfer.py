"""The actions that carry facts and rules out of a home and into one."""

from functools import partial
from pathlib import Path

import voluptuous as vol
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ...app.app import App
from ...app.operations import transfer_format
from ...ha.actors import Actor, Rights
from .action import action

_SOURCE = vol.Any(dict, str, msg="expected an export, or its JSON or YAML")


@action("export", {}, SupportsResponse.ONLY, needs=Rights.ADMIN)
async def _export(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    return await app.transfer.export(actor)


@action(
    "import", {vol.Optional("data"): _SOURCE, vol.Optional("path"): cv.string}, needs=Rights.ADMIN, unrecorded=("data",)
)
async def _import(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if len(call.data) != 1:
        raise transfer_format.refusal("import_one_source")
    if "path" in call.data:
        read = partial(transfer_format.read_file, Path(call.hass.config.config_dir), call.data["path"], app.view.now)
    else:
        read = partial(transfer_format.read, call.data["data"], app.view.now)
    return await app.transfer.read_in(actor, read)
