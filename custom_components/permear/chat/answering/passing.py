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
        asks = turn.choices or turn.for_all or turn.unfinished or turn.with_a_name
        if asks or turn.made_a_change or turn.facts or turn.about or actor.is_an_automation:
            return ""
        overall = app.view.state.overall
        if facts := await app.keeping.unshown(actor, overall.unshown, _MOST_SHOWN):
            lines = [line for fact in facts for line in await self._lines(fact)]
            overall.merged.drop(fact.id for fact in facts)
            self._threads.note_change(actor, None, *facts)
            turn.stored_a_fact = True
            return " ".join([*lines, self._words.say("talk.passing.undo")])
        for fact in await app.keeping.unshown(actor, overall.merged, 1):
            for old in (await app.facts.history(actor, fact.id))[:1]:
                turn.undo = turn.for_all = partial(Remembering(app, self._threads, actor, False).keep_both, fact)
                key = "merged_code" if holds_code(fact.text) or holds_code(old.text) else "merged"
                return self._words.say(f"talk.passing.{key}", new=fact.quote, old=old.quote)
        return ""

    async def _lines(self, fact: Fact) -> list[str]:
        """Leave a code unsaid, as nobody has asked for it."""
        app, say = self._app, self._words.say
        audience = say("talk.passing.private" if fact.owner else "talk.passing.shared")
        if holds_code(fact.text):
            return [say("talk.passing.code", audience=audience)]
        lines = [say("talk.passing.fact", fact=fact.quote, audience=audience)]
        replaced = (await app.facts.history(self._actor, fact.id))[:1]
        lines += [say("chat.replaced", old=old.quote) for old in replaced if not holds_code(old.text)]
        rule = await app.baselines.stated_by(fact)
        in_force = rule and app.view.rules.find(rule.kind, rule.subject)
        return lines + ([app.rules.describe(self._words, in_force)] if in_force else [])
