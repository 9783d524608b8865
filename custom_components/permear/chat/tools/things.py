"""Tools for how things are now, and what is expected of them."""

import voluptuous as vol
from homeassistant.const import STATE_UNAVAILABLE

from ...core.refusal import UnclearError
from ...core.rules.rule import Among, Check
from ..answering.states import ACTIVE
from ..answering.status import Status
from .tool import NAME, ONLY_EXPOSED, Call, Result, exposed, tool

_ASKED = {
    "open": (ACTIVE, None),
    "lights_on": (ACTIVE, Among(domains=("light",))),
    "at_home": (ACTIVE, Among(domains=("person",))),
    "offline": (Check(states=(STATE_UNAVAILABLE,)), Among()),
}


def _status(call: Call) -> Status:
    return Status(call.app, call.threads, call.actor, _has_agent=True, _is_for_a_model=True)


@tool(
    "whats_now",
    "List what is open or unlocked, which lights are on, who is at home, what is offline or which batteries are low.",
    {vol.Required("what"): vol.In([*_ASKED, "low_batteries"])},
)
async def _whats_now(call: Call) -> Result:
    asked, status = _ASKED.get(call.arguments["what"]), _status(call)
    answer = await (status.in_state(*asked) if asked else status.batteries())
    return Result({"answer": answer.text, "covers": ONLY_EXPOSED})


@tool(
    "things",
    "Get what a device is taken for and what would be reported of it, with the limits and rules. "
    "With no name, count what is watched.",
    {vol.Optional("name", description="The device, as the resident called it"): str},
)
async def _things(call: Call) -> Result:
    if "name" not in call.arguments:
        return Result({"answer": (await _status(call).watching()).text, "covers": ONLY_EXPOSED})
    try:
        entity_ids = [await exposed(call)]
    except UnclearError as unclear:  # "the fridge" is its plug, its door and its thermometer
        entity_ids = list(unclear.names)
    return Result({"answer": (await _status(call).would_tell(entity_ids)).text, "covers": ONLY_EXPOSED})


@tool(
    "usual",
    "Get what has been learned to be usual for a device at this hour, and whether a value is.",
    {**NAME, vol.Optional("value"): vol.Coerce(float)},
)
async def _usual(call: Call) -> Result:
    entity_id = await exposed(call)
    usual = call.app.attention.usual(call.words, entity_id, call.arguments.get("value"))
    return Result({"usual": usual, "noticed_before": await call.app.attention.observed(entity_id)})


@tool("why", "Find out why something about a device was or was not reported.", NAME)
async def _why(call: Call) -> Result:
    return Result({"explanation": (await call.app.attention.explain(call.words, await exposed(call))).summary})


TOOLS = (_whats_now, _things, _usual, _why)
