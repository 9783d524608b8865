"""Tools for what residents have said."""

from dataclasses import replace

import voluptuous as vol

from ...app.operations import audience
from ...app.operations.speech import for_a_model
from ...core.fact import Category
from ...core.refusal import RefusalError
from ...facts import prompt
from ...language.reading.lexicon import stems
from .. import consent
from ..answering.sharing import who_can_hear
from ..answering.threads import focus_of
from .tool import Call, Result, tool

_MOST_FACTS = 10


@tool("recall", "Search what residents have told you. Each fact comes with its id.", {vol.Required("query"): str})
async def _recall(call: Call) -> Result:
    facts = await call.app.facts.recall(call.actor, call.arguments["query"], _MOST_FACTS)
    turn = call.threads.of(call.actor).current
    turn.note_shown(facts := await for_a_model(call.app.view.hass, facts, turn.said))
    return Result({}, prompt.fill(facts, call.app.view.settings.zone))


@tool(
    "remember",
    "Keep something that the resident has just said and wants kept, in their own words. Never your own guess.",
    {
        vol.Required("text"): str,
        vol.Optional("category"): vol.In([category.value for category in Category]),
        vol.Optional("private", description="Only if they asked that nobody else hears it"): bool,
        vol.Optional("replaces", description="The id of a fact that this corrects"): vol.Coerce(int),
    },
    changes_memory=True,
)
async def _remember(call: Call) -> Result:
    text, replaces, turn = call.arguments["text"], call.arguments.get("replaces"), call.threads.of(call.actor).current
    turn.is_confided |= call.arguments.get("private", False)
    if not consent.rests_on_the_resident(text):
        raise RefusalError("not_said")
    category = Category(call.arguments["category"]) if "category" in call.arguments else None
    said = consent.residents_words().rpartition("\n")[2]
    # A model may keep a fact private, but only the resident's words can share one. Those may span two turns.
    is_new = stems(text) <= stems(said)
    private = turn.is_confided or await audience.is_private(
        call.app.view, call.actor, said if is_new else consent.residents_words()
    )
    utterance = call.app.keeping.utterance(call.actor, text, said, await focus_of(call.app, call.threads, call.actor))
    intent = await call.app.drafting.intent(utterance := replace(utterance, replaces=replaces))
    is_shared = intent.private is False and not turn.is_confided
    kept = await call.app.keeping.keep(call.actor, utterance, intent, None if is_shared else private or None, category)
    call.threads.note_change(call.actor, kept.change, kept.fact if kept.is_new else None)
    turn.stored_a_fact = True
    turn.note_shown([kept.fact])
    lines = [who_can_hear(call.words, call.actor, kept.fact)]
    lines += [call.app.rules.confirmation(call.words, kept.change)] if kept.change else []
    data = {"stored": True, "replaced": [old.id for old in kept.replaced], "tell_the_resident": " ".join(lines)}
    return Result(data, prompt.fill([kept.fact], call.app.view.settings.zone))


@tool(
    "forget",
    "Erase a fact for good, when the resident asks for that.",
    {vol.Required("id"): vol.Coerce(int)},
    changes_memory=True,
)
async def _forget(call: Call) -> Result:
    fact = await call.app.facts.get(call.actor, call.arguments["id"])
    if not stems(f"{fact.text} {' '.join(fact.cues)}") & stems(consent.residents_words()):
        raise RefusalError("not_said")
    await call.app.erasing.forget(call.actor, [fact])
    return Result({"forgotten": True})


TOOLS = (_recall, _remember, _forget)
