"""Where a model helps with what is being told: it breaks the Heartbeat's ties, and phrases a reflex."""

from ...core.engine.effects import Ask
from ...core.engine.message import Message
from ...language.reading.privacy import holds_code
from ...language.writing.wording import sentence, text_of
from ...models.phrasing import phrase_reflex
from ...models.verdicts import judge
from ..parts import Parts

_FACTS_AN_ITEM, _ITEMS_WITH_FACTS = 2, 10


async def break_ties(parts: Parts, ask: Ask) -> None:
    """Put the gray zone to the model in one call. Whatever goes wrong, the fixed rule is behind it."""
    verdicts: dict[int, bool] = {}
    try:
        findings = [decision.finding for decision in ask.decisions]
        # Exposure can change between the engine's last look and now.
        shown = [position for position, finding in enumerate(findings) if parts.gate.sees(finding.subject)]
        items = [sentence(parts.words, findings[position], parts.engine.clock.now) for position in shown]
        context: dict[str, None] = {}
        for position in shown[:_ITEMS_WITH_FACTS]:
            page = await parts.facts.page(None, entity_id=findings[position].subject, limit=_FACTS_AN_ITEM)
            context |= dict.fromkeys(fact.text for fact in page.facts if not holds_code(fact.text))
        if items:
            answered = await judge(parts.provider, items, list(context), parts.hass.config.language)
            verdicts = {shown[index]: verdict for index, verdict in answered.items()}
    finally:
        parts.driver.catch_up()
        parts.engine.triage.answer(ask, verdicts)
        parts.driver.follow_up()
        parts.driver.publish()


def may_be_phrased(parts: Parts, message: Message) -> bool:
    """Tell whether there is a model, and it may see all that a message names."""
    findings = message.findings
    return parts.provider.is_set_up and all(f.is_entity and parts.gate.sees(f.subject) for f in findings)


async def phrase(parts: Parts, message: Message) -> None:
    """Edit a model's words into a reflex that has gone out in its written form."""
    if message.is_over or message.feedback:  # it no longer asks, or has had its answer
        return
    revision, written = message.revision, text_of(parts.words, message, parts.engine.clock.now)
    names = [decision.finding.name for decision, _ in message.lines]
    if phrased := await phrase_reflex(parts.provider, written, names, parts.hass.config.language):
        parts.engine.dispatch.rephrase(message, phrased, revision)
        parts.driver.follow_up()
