"""Tools that look back over any span of dates."""

from datetime import datetime, timedelta
from typing import Any

import voluptuous as vol
from homeassistant.util import dt as dt_util

from ...core.clock import HOUR, MINUTE
from ...core.entity import Entity
from ...core.rules.rule import Check
from ...ha.recorder import past_states
from ...ha.recorder.figures import Extreme, Figures, is_a_meter, read_figures
from ...ha.recorder.past_states import stamp
from ..answering.past import Past
from ..answering.states import ACTIVE, counted_by, described, is_a_load
from .tool import NAME, Call, Result, exposed, tool

_SPAN = {
    vol.Optional("start", description="YYYY-MM-DD or YYYY-MM-DD HH:MM, in local time"): str,
    vol.Optional("end", description="Likewise. A date alone includes that day. Now if left out"): str,
    vol.Optional("hours", description="With no start: how far back from the end; 24 if left out"): vol.All(
        vol.Coerce(float), vol.Range(min=0.1)
    ),
}


@tool(
    "history",
    "Get a device's past states over any span, with its lowest, highest, mean and total, "
    "and how often and for how long it was open, on or running.",
    {
        **NAME,
        **_SPAN,
        vol.Optional("state", description="Count and time this state instead"): str,
        **{
            vol.Optional(side, description=f"Count and time readings {side} this"): vol.Coerce(float)
            for side in ("above", "below")
        },
    },
)
async def _history(call: Call) -> Result:
    view, (start, end) = call.app.view, _span(call)
    entity = described(view, await exposed(call))
    past = await past_states.read(view.hass, entity.entity_id, start, end)
    data: dict[str, Any] = {"name": entity.name, "unit": entity.unit, "covers": past.covers}
    if view.is_numeric(entity) and (levels := _levels(await read_figures(view.hass, entity, start, end))):
        data["readings"] = levels
    if (check := _check(call, entity)) and past.changes:
        figures = await read_figures(view.hass, entity, start, end, counted_by(view, entity, check))
        data["counts"] = {
            "of": "being open, unlocked, on, running or at home" if check is ACTIVE else "what was asked for",
            "times": figures.count,
            "minutes_in_all": round(figures.seconds_held / MINUTE, 1),
            "last_began": figures.last_began and stamp(figures.last_began),
        }
    if past.stretches:
        return Result({**data, "history_in_local_time": past.stretches, "latest_changes": past.changes})
    return Result({**data, "history_in_local_time": past.changes})


@tool(
    "what_happened",
    "Get what was reported or noted in a span, and how often the ways in were opened.",
    {**_SPAN, vol.Optional("while_out", description="Take the resident's last absence as the span"): bool},
)
async def _what_happened(call: Call) -> Result:
    past = Past(call.app, call.threads, call.actor, _has_agent=True, _is_for_a_model=True)
    answer = await (past.while_out() if call.arguments.get("while_out") else past.happened(*_span(call)))
    return Result({"answer": answer.text})


def _span(call: Call) -> tuple[float, float]:
    arguments, now = call.arguments, call.app.view.now
    end = min(_moment(arguments["end"], is_an_end=True), now) if "end" in arguments else now
    start = _moment(arguments["start"]) if "start" in arguments else end - arguments.get("hours", 24) * HOUR
    if not max(start, 0) < end:
        raise vol.Invalid(f"The start must be before the end, and before now, which is {stamp(now)}.")
    return max(start, 0), end


def _moment(text: str, *, is_an_end: bool = False) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
        if is_an_end and dt_util.parse_date(text.strip()):
            moment += timedelta(days=1)
        return moment.replace(tzinfo=moment.tzinfo or dt_util.get_default_time_zone()).timestamp()
    except (ValueError, OverflowError) as error:
        raise vol.Invalid("Give start and end as YYYY-MM-DD or YYYY-MM-DD HH:MM.") from error


def _check(call: Call, entity: Entity) -> Check | None:
    arguments = call.arguments
    if "state" in arguments:
        return Check(states=(arguments["state"],))
    if "above" in arguments or "below" in arguments:
        return Check(above=arguments.get("above"), below=arguments.get("below"))
    can_be_active = is_a_load(entity) or not (entity.domain == "sensor" or call.app.view.is_numeric(entity))
    return ACTIVE if can_be_active else None


def _levels(figures: Figures) -> dict[str, object]:
    def shown(extreme: Extreme) -> str:
        return f"{extreme.value:.10g} {'in the hour from' if extreme.is_of_an_hour else 'at'} {stamp(extreme.at)}"

    found: dict[str, object] = {}
    if total := figures.total:
        found["total"] = f"{round(total[0], 3):.10g} {total[1] or ''}".strip()
    if figures.lowest and figures.highest and figures.mean is not None and not is_a_meter(figures.entity):
        found |= {"lowest": shown(figures.lowest), "highest": shown(figures.highest), "mean": round(figures.mean, 3)}
    if not found or figures.since is None:
        return {}
    hourly = f" Until {stamp(figures.hourly_until)} they are from hourly statistics." if figures.hourly_until else ""
    return found | {"cover": f"{round(figures.seconds_read / HOUR, 2):g} hours from {stamp(figures.since)} on.{hourly}"}


TOOLS = (_history, _what_happened)
