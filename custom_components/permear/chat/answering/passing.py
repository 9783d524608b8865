"""Showing, at the end of a reply, what was picked up in passing. It never gets a message of its own."""

from functools import partial

from ...core.fact import Fact
from ...language.reading.privacy import holds_code
from .remembering import Remembering
from .threads import Responder

_MOST_SHOWN = 3


class Passing(Responder):
    """For one turn of one actor."""

    async def note(self) -> str:
        """Return the lines to add, if any. They wait while "undo" or "yes" would mean something else."""
        app, actor, turn = self._app, self._actor, self._thread.current
        is_busy = (
            turn.choices
            or turn.for_all
            or turn.unfinished
            or turn.with_a_name
            or turn.made_a_rule
            or turn.facts
            or turn.about
        )
        if is_busy or self._thread.changed_at >= turn.at > self._thread.previous.at or actor.is_an_automation:
            return ""
        if not (facts := await app.facts.unshown(actor, _MOST_SHOWN)):
            return ""
        lines = [line for fact in facts for line in await self._lines(fact)]
        self._threads.note_change(actor, None, *facts)
        turn.stored_a_fact = True
        if len(facts) == 1 and await app.facts.history(actor, facts[0].id):
            turn.for_all = partial(Remembering(app, self._threads, actor, self._has_agent).keep_both, facts[0])
        return " ".join([*lines, self._words.say("talk.passing.undo")])

    async def _lines(self, fact: Fact) -> list[str]:
        """Leave a code unsaid, as nobody has asked for it."""
        app, say = self._app, self._words.say
        audience = say("talk.passing.private" if fact.owner else "talk.passing.shared")
        if holds_code(fact.text):
            return [say("talk.passing.code", audience=audience)]
        lines = [say("talk.passing.fact", fact=fact.text.rstrip("."), audience=audience)]
        replaced = (await app.facts.history(self._actor, fact.id))[:1]
        lines += [say("chat.replaced", old=old.text.rstrip(".")) for old in replaced if not holds_code(old.text)]
        rule = await app.facts.baselines.stated_by(fact)
        in_force = rule and app.view.rules.find(rule.kind, rule.subject)
        return lines + ([app.rules.describe(self._words, in_force)] if in_force else [])
