"""The actions that concern what is told: explain, submit, speak and run_cycle."""

from dataclasses import asdict

import voluptuous as vol
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import ServiceCall, ServiceResponse, SupportsResponse
from homeassistant.exceptions import Unauthorized, UnknownUser
from homeassistant.helpers import config_validation as cv
from homeassistant.util.dt import utc_from_timestamp

from ...app.app import App
from ...core.detectors.asked.submitted import Submission
from ...core.engine.cycles.schedule import Cycle
from ...core.judging.aras import Reason, Verdict
from ...core.refusal import RefusalError
from ...core.sequences.habit_pairs import Fate
from ...ha.actors import Actor, Rights
from ...language.writing.explanation import account_of
from ...language.writing.wording import evidence_of, text_of
from ...options import CONF_VOICE_HOOK
from .action import action, loaded_coordinator

# Room for a long report. Telegram takes it in three app.
LONGEST_MESSAGE = 10_000
_LONGEST_KEY = 255


@action("explain", {vol.Required(ATTR_ENTITY_ID): cv.entity_id}, SupportsResponse.ONLY)
async def _explain(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    entity_id, user_id = call.data[ATTR_ENTITY_ID], call.context.user_id
    user = await call.hass.auth.async_get_user(user_id) if user_id else None
    if user_id and not user:
        raise UnknownUser(call.context)
    if user and not user.permissions.check_entity(entity_id, POLICY_READ):
        raise Unauthorized(call.context, entity_id=entity_id)
    explanation = await app.attention.explain(app.view.words, entity_id)
    return {
        "watched": explanation.watched,
        "summary": explanation.summary,
        "decisions": [
            {
                "at": utc_from_timestamp(decision.at).isoformat(),
                "kind": decision.finding.kind.value,
                "verdict": decision.verdict.value,
                "reason": decision.reason.value,
                "text": account_of(app.view.words, decision, app.view.now),
                **asdict(decision.score),
            }
            for decision in explanation.decisions
        ],
    }


def _message(call: ServiceCall) -> str:
    text = str(call.data.get("message", "")).strip()
    if len(text) > LONGEST_MESSAGE:
        raise RefusalError("too_long", limit=LONGEST_MESSAGE)
    return text


@action(
    "submit",
    {
        vol.Required("message"): cv.string,
        vol.Optional(ATTR_ENTITY_ID): cv.entity_id,
        vol.Optional("key"): vol.All(cv.string, vol.Length(max=_LONGEST_KEY)),
        vol.Optional("priority", default=1): vol.All(vol.Coerce(int), vol.Range(0, 2)),
    },
    needs=Rights.RESIDENT,
)
async def _submit(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if not (text := _message(call)):
        raise RefusalError("empty")
    about = call.data.get("key") or call.data.get(ATTR_ENTITY_ID)
    decision = app.attention.submit(actor, Submission(text, about, call.data["priority"]))
    verdict, reason = (decision.verdict, decision.reason) if decision else (Verdict.DROP, Reason.SAME_CAUSE)
    return {"verdict": verdict.value, "reason": reason.value}


@action("speak", {vol.Optional("message"): cv.string}, needs=Rights.RESIDENT)
async def _speak(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    if not (hook := loaded_coordinator(call.hass).config_entry.options.get(CONF_VOICE_HOOK)):
        raise RefusalError("no_voice_hook")
    if not (text := _message(call)):
        latest = max(
            (each for each in app.view.state.messages.values() if not each.is_private),
            key=lambda message: message.id,
            default=None,
        )
        if latest is None:
            raise RefusalError("nothing_to_speak")
        text = text_of(app.view.words, latest, app.view.now)
    domain, _, action = hook.partition(".")
    await call.hass.services.async_call(domain, action, {"message": text}, blocking=True, context=call.context)
    return {"message": text}


@action(
    "run_cycle",
    {vol.Required("cycle"): vol.In([cycle.value for cycle in (Cycle.HEARTBEAT, Cycle.SLEEP, Cycle.SYSTEMS)])},
    needs=Rights.ADMIN,
)
async def _run_cycle(app: App, actor: Actor, call: ServiceCall) -> ServiceResponse:
    await app.cycles.run(actor, cycle := Cycle(call.data["cycle"]))
    if cycle is not Cycle.SYSTEMS:
        await loaded_coordinator(call.hass).outbox.wait_for_sends()  # a message counts as told once it has arrived
        return {"today": asdict(app.view.state.overall.funnel)}
    offered = (each for each in app.view.state.suggestions.values() if each.fate is Fate.OPEN)
    return {"suggestions": [{"id": s.pair.id, "text": evidence_of(app.view.words, s), "yaml": s.yaml} for s in offered]}
