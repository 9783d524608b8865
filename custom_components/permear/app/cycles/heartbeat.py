"""Where a model helps with what is being told: it breaks the Heartbeat's ties, and phrases a reflex."""

from dataclasses import dataclass

from homeassistant.util import dt as dt_util

from ...core.engine.effects import Ask
from ...core.engine.message import Message
from ...core.fact import Fact
from ...core.finding import Finding
from ...facts.prompt import fill
from ...facts.store import Facts
from ...language.reading.lexicon import stems
from ...language.reading.privacy import holds_code
from ...language.writing.findings import sentence
from ...language.writing.wording import text_of
from ...models.data import DataProvider
from ...models.phrasing import phrase_reflex
from ...models.verdicts import MAX_ITEMS, Item, Situation, judge
from ..driver import Driver
from ..view import View

# Of each sort: those that are linked to the entity, and those that its name and room recall.
_FACTS_AN_ITEM = 3
_MOST_RESIDENTS = 12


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
            shown = [position for position, finding in enumerate(findings) if self._view.may_show(finding)][:MAX_ITEMS]
            if items := [await self._item(findings[position]) for position in shown]:
                answered = await judge(self._provider, items, self._situation(), self._view.hass.config.language)
                verdicts = {shown[index]: verdict for index, verdict in answered.items()}
        finally:
            with self._driver.step() as engine:
                engine.triage.answer(ask, verdicts)

    async def _item(self, finding: Finding) -> Item:
        facts = await self._facts_on(finding) if await self._facts.count(None) else []
        now, zone = self._driver.engine.clock.now, self._view.settings.zone
        return Item(
            sentence(self._view.words, finding, now), tuple(fill((f for f in facts if not f.is_over(now)), zone))
        )

    async def _facts_on(self, finding: Finding) -> list[Fact]:
        """Return those of the household that bear on it, but for any code."""
        await self._view.names()
        linked = await self._facts.page(None, entity_id=finding.subject, limit=_FACTS_AN_ITEM)
        recalled = await self._facts.recall(f"{finding.name} {finding.area or ''}", None, 2 * _FACTS_AN_ITEM)
        facts = list({fact.id: fact for fact in (*linked.facts, *recalled)}.values())
        own = {finding.subject, *self._view.parts_of(finding.subject)}
        return await self._view.hass.async_add_executor_job(_bearing_on, finding.name, own, facts)

    def _situation(self) -> Situation:
        """Name only the persons that are exposed. Of the rest, not even a count is given."""
        house = self._driver.engine.house
        known = [track for track in house.residents.values() if track.status.state is not None]
        named = [track for track in known if self._view.is_exposed(track.entity.entity_id)][:_MOST_RESIDENTS]
        by_trackers = any(track.status.active for track in known) if known else None
        return Situation(
            time=f"{dt_util.now():%A %Y-%m-%d %H:%M}",
            a_resident_is_home=False if house.rules.away else by_trackers,
            has_guests=house.rules.guests is not None,
            at_home=tuple(track.entity.name for track in named if track.status.active),
            out=tuple(track.entity.name for track in named if not track.status.active),
        )

    def may_be_phrased(self, message: Message) -> bool:
        """Tell whether there is a model, and it may see all that a message names."""
        return self._provider.is_set_up and all(map(self._view.may_show, message.findings))

    async def phrase(self, message: Message) -> None:
        """Edit a model's words into a reflex that has gone out in its written form."""
        if message.is_over or message.feedback:  # it no longer asks, or has had its answer
            return
        revision, written = message.revision, text_of(self._view.words, message, self._driver.engine.clock.now)
        names = [decision.finding.name for decision, _ in message.lines]
        if phrased := await phrase_reflex(self._provider, written, names, self._view.hass.config.language):
            with self._driver.step() as engine:
                engine.dispatch.rephrase(message, phrased, revision)


def _bearing_on(name: str, entity_ids: set[str], facts: list[Fact]) -> list[Fact]:
    """Leave out codes, and what is about another thing and was recalled only for being of the same kind."""
    return [
        fact
        for fact in facts
        if (not fact.entity_ids or entity_ids.intersection(fact.entity_ids) or stems(name) & stems(fact.text))
        and not holds_code(fact.text)
    ][: 2 * _FACTS_AN_ITEM]
