"""From words in a conversation to a fact that stands alone, is dated, and knows which one it puts right."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from operator import attrgetter

from homeassistant.util import dt as dt_util

from ...core.clock import MINUTE
from ...core.fact import Bearing, Category, Fact, Speaker
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ...facts.store import Facts
from ...language.reading import privacy
from ...language.reading.claims import is_personal, wording
from ...language.reading.lexicon import stems
from ...language.reading.signs import sentences
from ..interpreter import Focus, Interpreter, Revision
from ..view import View
from . import audience

_NEAR, _LATEST = 6, 3


@dataclass(frozen=True, slots=True)
class Utterance:
    """Something to be kept, and the turn that it comes from. An action or the panel has no `focus`."""

    text: str
    said: str
    at: float
    speaker: Speaker
    viewer: str | None
    focus: Focus | None = None
    replaces: int | None = None
    """The fact that a model takes it to correct."""
    is_in_passing: bool = False
    """Nobody asked for it to be remembered."""
    until: float | None = None
    """When it is over, if it is a passing plan."""


@dataclass(frozen=True, slots=True)
class Intent:
    """What is meant to be kept."""

    text: str
    until: float | None = None
    baseline: Rule | None = None
    revision: Revision | None = None
    """Of the fact that it surely replaces, or likely does."""
    private: bool | None = None
    """It is None unless what it leans on, or replaces, says who may hear it."""
    leaves_some_out: bool = False
    """The words that it came from say more than the household is to hear, so they are not kept with it."""

    @property
    def old(self) -> Fact | None:
        return self.revision.old if self.revision and self.revision.bearing is Bearing.SURE else None

    @property
    def rival(self) -> Fact | None:
        return self.revision.old if self.revision and self.revision.bearing is Bearing.LIKELY else None


@dataclass(eq=False, repr=False)
class Drafting:
    """It changes nothing."""

    _view: View
    _facts: Facts
    _interpreter: Interpreter

    async def intent(self, utterance: Utterance) -> Intent:
        """Refuse, as `who_or_what`, words of a conversation that mean nothing by themselves."""
        await self._view.names()
        interpreter, text, focus = self._interpreter, utterance.text, utterance.focus
        if rule := await interpreter.baseline(text, focus.entity_ids if focus else ()):
            return await self.of_a_baseline(utterance, rule)
        intent = await self._revised(utterance, text)
        if intent.old or focus is None:
            return intent
        before, is_quoted, _ = utterance.said.partition(text)  # "We have a dog. He..."
        own = sentences(before)[::-1] if is_quoted else []
        if (alone := await interpreter.standing_alone(text, [*own, *focus.said])) is None:
            if intent.revision:
                return intent
            raise RefusalError("who_or_what")
        if alone == text:
            return intent
        intent, heard_by_all = await self._revised(utterance, alone), [s for s in focus.said if s not in focus.confided]
        is_confided = bool(focus.confided) and alone != await interpreter.standing_alone(text, [*own, *heard_by_all])
        return replace(intent, private=True) if is_confided else intent

    async def of_a_baseline(self, utterance: Utterance, rule: Rule, *since: str) -> Intent:
        """Return the fact that goes with a rule. The household hears it, so a remark in passing is left out."""
        text, heard = utterance.text, (*since, utterance.said, *(utterance.focus or Focus()).said)
        plainly = utterance.is_in_passing and not await audience.is_about_the_home(self._view, text)
        plainly &= privacy.may_be_a_confidence(text) or utterance.said != text
        text = await self._interpreter.naming(text, rule, heard, plainly=plainly)
        is_confided = privacy.asks_secrecy(utterance.said) or audience.is_personal(self._view, text, [rule.subject])
        text = await self._dated_as_a_baseline(text, utterance.at, rule)
        return Intent(text, rule.until, rule, private=None if is_confided else False, leaves_some_out=plainly)

    async def _dated_as_a_baseline(self, text: str, at: float, rule: Rule) -> str:
        """Leave "this week" as it is, since no rule is read from its two dates. The fact's own end stands for it."""
        dated, _ = await self._interpreter.dated(text, at)
        is_readable = dated == text or await self._interpreter.baseline(dated, [rule.subject], is_linked=True)
        return dated if is_readable else text

    async def in_place_of(self, old: Fact, text: str, at: float, *, is_a_plan: bool) -> Intent:
        """Return what a fact's new text means: its dates, its end and its rule."""
        read = partial(
            self._interpreter.baseline, entity_ids=old.entity_ids, is_linked=old.category is Category.BASELINE
        )
        if (rule := await read(text)) is None:
            return Intent(*await self._interpreter.dated(text, at, is_a_plan=is_a_plan))
        before = await read(old.text) if old.until else None
        if before and before.until and rule.until and abs(before.until - rule.until) < MINUTE:
            rule = replace(rule, until=old.until)  # "for 3 hours" does not begin anew with another figure
        return Intent(await self._dated_as_a_baseline(text, at, rule), rule.until, rule)

    async def corrected(self, utterance: Utterance) -> Intent:
        """Do as `intent` for words that are only to be kept if they put something right."""
        await self._view.names()
        return await self._revised(utterance, utterance.text)

    async def reworded(self, utterance: Utterance, earlier: str) -> str | None:
        """Return what the words make of a statement that is no fact yet, if they surely correct it."""
        old = Fact(earlier, Category.PREFERENCE, id=0, at=utterance.at, strength=1)
        [found] = await self._interpreter.revisions(utterance.text, utterance.said, [old], Focus(facts=(old,)))
        return found.text if found.bearing is Bearing.SURE else None

    async def agreed(self, utterance: Utterance, revision: Revision) -> Intent:
        """Return what is meant if it does replace that fact."""
        old, focus = revision.old, utterance.focus or Focus()
        is_a_plan = old.until is not None and revision.is_marked
        # "No, on Thursday" is that of the plan's own week.
        at = max(utterance.at, _start_of_its_week(old.until - 1)) if is_a_plan and old.until else utterance.at
        intent = await self.in_place_of(old, revision.text, at, is_a_plan=is_a_plan)
        text = intent.text
        private = True if old.owner else None
        # A correction is for those who could hear what it corrects, unless its new words might be a confidence.
        is_own = old.speaker.id == utterance.speaker.id and any(old.id == each.id for each in focus.facts)
        is_a_word_more = len(stems(text) - stems(old.text)) <= 1 and not privacy.may_be_a_confidence(text)
        adds_a_code = privacy.holds_code(text) and not (is_own and privacy.holds_code(old.text))
        is_plain = (not revision.adds_words or (is_own and is_a_word_more)) and not adds_a_code
        if not old.owner and revision.is_marked and is_plain and not privacy.asks_secrecy(utterance.said):
            private = False
        return replace(intent, revision=replace(revision, bearing=Bearing.SURE), private=private)

    async def _revised(self, utterance: Utterance, text: str) -> Intent:
        text, until = await self._interpreter.dated(text, utterance.at)
        revision = _foremost(await self.revisions(replace(utterance, text=text, until=until)), utterance)
        if revision and revision.bearing is Bearing.SURE:
            intent = await self.agreed(utterance, revision)
            old = revision.old
            ends_a_rule = old.category is Category.BASELINE and revision.adds_words and not intent.baseline
            if not (ends_a_rule and await self._interpreter.baseline(old.text, old.entity_ids, is_linked=True)):
                return replace(intent, until=intent.until or until)
            revision = replace(revision, bearing=Bearing.LIKELY)
        return Intent(text, until, revision=revision)

    async def revisions(self, utterance: Utterance) -> list[Revision]:
        """Hold it against the facts that it might put right."""
        text, focus = utterance.text, utterance.focus or Focus()
        olds = await self.candidates(utterance)
        if any(wording(old.text) == wording(text) for old in olds):  # it is only said again
            return []
        # The answer quotes the old fact, so a code counts only if these words are about that very code.
        meant = {fact.id for fact in focus.facts}
        olds = await asyncio.to_thread(lambda: [o for o in olds if o.id in meant or privacy.may_show(o.text, text)])
        found = await self._interpreter.revisions(text, utterance.said, olds, focus)
        return [replace(each, bearing=min(each.bearing, _most_for(each, utterance, meant))) for each in found]

    async def candidates(self, utterance: Utterance) -> list[Fact]:
        """Return those in focus, those with like words, and the speaker's latest. One's "I" is not another's."""
        viewer, speaker = utterance.viewer, utterance.speaker
        ids = [*filter(None, [utterance.replaces]), *(fact.id for fact in (utterance.focus or Focus()).facts)]
        found = [fact for fact in await self._facts.whoever_owns(ids) if fact.owner in (None, viewer)]
        found += await self._facts.recall(utterance.text, viewer, _NEAR, loose=True)
        found += (await self._facts.page(viewer, speaker_id=speaker.id, limit=_LATEST)).facts
        return [
            fact
            for fact in {fact.id: fact for fact in found}.values()
            if (fact.speaker.id == speaker.id or not is_personal(fact.text)) and not fact.is_over(utterance.at)
        ]


def _start_of_its_week(at: float) -> float:
    day = dt_util.as_local(dt_util.utc_from_timestamp(at)).date()
    return dt_util.start_of_local_day(day - timedelta(days=day.weekday())).timestamp()


def _most_for(revision: Revision, utterance: Utterance, in_focus: set[int]) -> Bearing:
    """Keep a plan and a routine apart. If the one took the other's place, nothing would be left once it is over."""
    if (utterance.until is None) == (revision.old.until is None) or (
        revision.is_marked and revision.old.id in in_focus
    ):
        return Bearing.SURE
    if utterance.until is None:
        return Bearing.SURE if revision.is_marked else Bearing.LIKELY
    return Bearing.LIKELY if revision.is_marked else Bearing.NONE


def _foremost(revisions: list[Revision], utterance: Utterance) -> Revision | None:
    """Choose one. A model's word settles a doubt, and so does the focus. Of several that fit alike, none is sure."""
    earlier = [each for each in revisions if each.old.at <= utterance.at]
    if chosen := next((e for e in earlier if e.old.id == utterance.replaces and e.bearing >= Bearing.POSSIBLE), None):
        return replace(chosen, bearing=Bearing.SURE)
    best = max(map(attrgetter("bearing"), earlier), default=Bearing.NONE)
    if best < Bearing.LIKELY:
        return None
    tied = [each for each in earlier if each.bearing is best]
    tied = [each for each in tied if utterance.focus and each.old in utterance.focus.facts] or tied
    tied = [each for each in tied if each.old.owner] or tied  # one's own version comes before the household's
    newest = max(tied, key=lambda each: (each.old.at, each.old.id))
    return newest if len(tied) == 1 else replace(newest, bearing=Bearing.LIKELY)
