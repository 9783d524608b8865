"""The actions that list problems and answer them."""

from datetime import timedelta
from typing import Any

import voluptuous as vol
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ...app.app import App
from ...app.operations.problems import SNOOZE
from ...app.problem_data import problem_data
from ...ha.actors import Actor, Rights
from .action import action

_MOST_LISTED = 100
_ID = {vol.Required("id"): vol.All(cv.string, vol.Strip)}


def _duration(value: Any) -> timedelta:
    try:
        period: timedelta = cv.time_period(value)
    except OverflowError as error:
        raise vol.Invalid("that is too long") from error
    return period


@action("problems", {}, SupportsResponse.ONLY)
async def _problems(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    now, problems = app.view.now, app.problems.open()
    listed: list[Any] = [problem_data(app.view.words, problem, now) for problem in problems[:_MOST_LISTED]]
    return {"problems": listed, "count": len(problems)}


@action("acknowledge", _ID, needs=Rights.RESIDENT)
async def _acknowledge(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    problem = await app.problems.take(actor, call.data["id"])
    return {"problem": problem_data(app.view.words, problem, app.view.now)}


@action("snooze", {**_ID, vol.Optional("duration", default=SNOOZE): _duration}, needs=Rights.RESIDENT)
async def _snooze(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    problem = await app.problems.snooze(actor, call.data["id"], call.data["duration"].total_seconds())
    return {"problem": problem_data(app.view.words, problem, app.view.now)}
