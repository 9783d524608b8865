"""Changing who can hear what was just said, and saying who can."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...core.fact import Fact
from ...core.refusal import RefusalError
from ...ha.actors import Actor, Rights
from ...language.reading import privacy
from ...language.reading.lexicon import stems
from ...language.reading.statements import statements
from ...language.writing.words import Words
from ..understanding import commands
from .threads import Answer, Exchange, Responder

_NEAR = 5


def who_can_hear(words: Words, actor: Actor, fact: Fact) -> str:
    """Confirm a fact, with the word that changes who can hear it."""
    may_change_it = actor.viewer is not None and fact.speaker.id == actor.viewer
    audience = words.say("chat.private" if fact.owner else "chat.shared" if may_change_it else "chat.remembered")
    return (
        f"{audience} {words.say('talk.until_it_is_over', day=words.day_of(fact.until - 1))}" if fact.until else audience
    )


class Sharing(Responder):
    """For one turn of one actor. Each answer quotes its facts, so that a "that" which was misread shows."""

    async def hush(self) -> Answer:
        """Make private what was last said, whether or not it is a fact yet."""
        self._actor.require(Rights.RESIDENT)
        exchanges = self._last_said()
        if facts := await self._take_out_of_speech(exchanges):
            return await self._make_private(facts, exchanges)
        said = [each.said for each in exchanges if statements(each.said) and stems(each.said)]
        if not said or (privacy.asks_secrecy(said[-1]) and privacy.is_an_aside(said[-1])):
            raise RefusalError("about_what")
        try:
            kept = await self._app.keeping.remember(self._actor, said[-1], private=True)
        except RefusalError as refusal:
            return Answer(self._words.refusal(refusal), is_secret=True)
        return self._confirm("made_private", [kept.fact])

    async def hush_if_shared(self) -> Answer | None:
        """Take "it is a secret" as a wish to make private what was just kept, if anything was."""
        exchanges = self._last_said()
        facts = await self._take_out_of_speech(exchanges)
        return await self._make_private(facts, exchanges) if facts else None

    async def ask_if_a_hush(self) -> Answer | None:
        """Ask whether a doubtful remark was a wish for secrecy, if it follows a fact that was just shared."""
        previous = self._thread.previous
        if previous.facts and not previous.stored_a_fact:
            return None
        if not self._thread.current.is_confided:
            return self._ask(previous.facts)
        facts = await self._take_out_of_speech([previous])
        # To make private can be taken back, and to erase cannot.
        return await self._make_private(facts, [previous]) if facts and self._actor.viewer else self._ask(facts)

    async def ask_if_named(self, wish: str) -> Answer | None:
        """Ask about the shared facts that "keep the spare key a secret" may mean."""
        app = self._app
        near, people = await app.facts.near(None, wish, _NEAR, loose=True), app.view.people
        return self._ask([fact for fact in near if privacy.names_only(wish, fact.text, people)][:1])

    def _ask(self, facts: Sequence[Fact]) -> Answer | None:
        actor, turn = self._actor, self._thread.current
        if not (shared := [fact for fact in facts if fact.owner is None and fact.speaker.id == actor.speaker.id]):
            return None
        turn.facts, turn.stored_a_fact = shared, True
        turn.choices = [(shared[0].text, partial(self._agree, shared))]
        key = "forget_instead" if actor.viewer is None else "keep_from_others"
        return Answer(self._words.say(f"chat.{key}", fact="; ".join(fact.text for fact in shared)), is_secret=True)

    async def _agree(self, facts: Sequence[Fact]) -> Answer:
        answer = await self._make_private(facts, [self._thread.previous])
        return answer if self._actor.viewer else Answer(self._words.say("chat.forgotten"), is_secret=True)

    async def share(self) -> Answer:
        """Share what the last turn kept or showed. Unlike a hush, it never reaches further back."""
        facts = await self._facts_of(self._thread.previous)
        if len(facts) != 1:
            raise RefusalError("about_what")
        return await self._share(facts[0])

    async def _share(self, fact: Fact) -> Answer:
        kept = await self._app.keeping.keep_for(self._actor, fact, private=False)
        answer = self._confirm("made_shared", [kept.fact])
        self._thread.current.shared_a_fact = fact.owner is not None
        lines = [
            answer.text,
            *(self._words.say("chat.replaced", old=old.quote) for old in kept.replaced[:1]),
        ]
        lines += [self._app.rules.confirmation(self._words, kept.change)] if kept.change else []
        return replace(answer, text=" ".join(lines))

    async def set_audience(self, wish: commands.Share | commands.Hush) -> Answer | None:
        """Share, or make private, the fact that some words describe. What cannot be unheard is asked about first."""
        self._actor.require(Rights.RESIDENT)
        meant, private = await self._app.facts.which(self._actor, wish.text), isinstance(wish, commands.Hush)
        facts = [meant.fact] if meant.fact else [fact for fact in meant.candidates if (fact.owner is None) == private]
        if not facts:
            return None if self._has_agent else Answer(self._words.say("refusal.no_such_fact"), is_secret=True)
        steps = [(f.text, partial(self._make_private, [f], []) if private else partial(self._share, f)) for f in facts]
        is_sure = isinstance(wish, commands.Hush) or (
            wish.names_the_household and not privacy.holds_code(facts[0].text)
        )
        if meant.fact and self._actor.viewer and (is_sure or meant.fact.owner is None):
            return await steps[0][1]()
        if private and not self._actor.viewer:
            return self._ask(facts[:1])
        if len(steps) > 1:
            return self._ask_among(steps, "talk.which_one", None)
        self._thread.current.choices = [*steps]
        return Answer(
            self._words.say("chat.keep_from_others" if private else "talk.share_this", fact=facts[0].quote),
            is_secret=True,
        )

    def _last_said(self) -> list[Exchange]:
        """Return the latest turn that said something of its own, after those that only followed it."""
        passed = []
        for exchange in self._thread.earlier:
            passed.append(exchange)
            if exchange.facts or (statements(exchange.said) and not _only_follows(exchange.said)):
                break
        return passed

    async def _facts_of(self, exchange: Exchange) -> list[Fact]:
        if len(exchange.facts) > 1 and not exchange.stored_a_fact:
            raise RefusalError("about_what")
        drawn = await self._app.facts.resting_on(self._actor, exchange.said, exchange.at)
        return list({fact.id: fact for fact in (*exchange.facts, *drawn)}.values())

    async def _take_out_of_speech(self, exchanges: Sequence[Exchange]) -> list[Fact]:
        """Erase these turns, so that no more is drawn from them, and return what has been."""
        facts = []
        for exchange in exchanges:
            if statements(exchange.said):
                await self._app.speech.unsay(exchange.said)
            facts += await self._facts_of(exchange)
        return facts

    async def _make_private(self, facts: Sequence[Fact], exchanges: Sequence[Exchange]) -> Answer:
        app, actor = self._app, self._actor
        if any(fact.owner is None and fact.speaker.id != actor.speaker.id for fact in facts):
            raise RefusalError("not_yours")
        if actor.viewer is None:
            was_only_shown = any(each.facts and not each.stored_a_fact for each in exchanges)
            if was_only_shown and (question := self._ask(facts)):
                return question
            await app.erasing.forget(actor, facts)
            self._threads.note_change(actor, None)
            return Answer(self._words.refusal(RefusalError("cannot_be_private")), is_secret=True)
        kept = [await app.keeping.keep_for(actor, fact, private=True) for fact in facts]
        return self._confirm("made_private", [each.fact for each in kept])

    def _confirm(self, key: str, facts: list[Fact]) -> Answer:
        self._threads.note_change(self._actor, None)
        self._thread.current.facts, self._thread.current.stored_a_fact = facts, True
        return Answer(" ".join(self._words.say(f"chat.{key}", fact=fact.quote) for fact in facts), is_secret=True)


def _only_follows(said: str) -> bool:
    """Tell "thanks" and "it is for her birthday" from a statement of its own."""
    is_a_remark = privacy.points_back(said) or privacy.may_be_a_confidence(said)
    return not stems(said) or (is_a_remark and privacy.is_an_aside(said))
