"""Where a model helps with what is being told: it breaks the Heartbeat's ties, and phrases a reflex."""

from dataclasses import dataclass

from ...core.engine.effects import Ask
from ...core.engine.message import Message
from ...facts.store import Facts
from ...language.reading.privacy import holds_code
from ...language.writing.wording import sentence, text_of
from ...models.data import DataProvider
from ...models.phrasing import phrase_reflex
from ...models.verdicts import judge
from ..driver import Driver
from ..view import View

_FACTS_AN_ITEM, _ITEMS_WITH_FACTS = 2, 10


@dataclass(eq=False, repr=False)
class Heartbeat:
    """The engine has judged all else by itself."""

    _driver: Driver
    _view: View
    _provider: DataProvider
    _facts: Facts

    async def break_ties(self, ask: Ask) -> None:
        """Put the gray zone to the model in one call. Whatever goes wrong, the fixed rule is behind it."""
        verdicts: dict[int, bool] = {}
        try:
            findings = [decision.finding for decision in ask.decisions]
            # Exposure can change between the engine's last look and now.
            shown = [position for position, finding in enumerate(findings) if self._view.is_exposed(finding.subject)]
            words, now = self._view.words, self._driver.engine.clock.now
            items = [sentence(words, findings[position], now) for position in shown]
            context: dict[str, None] = {}
            for position in shown[:_ITEMS_WITH_FACTS]:
                page = await self._facts.page(None, entity_id=findings[position].subject, limit=_FACTS_AN_ITEM)
                context |= dict.fromkeys(fact.text for fact in page.facts if not holds_code(fact.text))
            if items:
                answered = await judge(self._provider, items, list(context), self._view.hass.config.language)
                verdicts = {shown[index]: verdict for index, verdict in answered.items()}
        finally:
            with self._driver.step() as engine:
                engine.triage.answer(ask, verdicts)

    def may_be_phrased(self, message: Message) -> bool:
        """Tell whether there is a model, and it may see all that a message names."""
        findings = message.findings
        return self._provider.is_set_up and all(f.is_entity and self._view.is_exposed(f.subject) for f in findings)

    async def phrase(self, message: Message) -> None:
        """Edit a model's words into a reflex that has gone out in its written form."""
        if message.is_over or message.feedback:  # it no longer asks, or has had its answer
            return
        revision, written = message.revision, text_of(self._view.words, message, self._driver.engine.clock.now)
        names = [decision.finding.name for decision, _ in message.lines]
        if phrased := await phrase_reflex(self._provider, written, names, self._view.hass.config.language):
            with self._driver.step() as engine:
                engine.dispatch.rephrase(message, phrased, revision)
