"""Keeping and correcting facts on a resident's word, and saying what was kept."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from ...app.interpreter import Revision
from ...app.operations import audience
from ...app.operations.drafting import Intent, Utterance
from ...app.operations.keeping import Kept
from ...core.fact import MAX_FACT_LENGTH, Fact
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import RuleKind
from ...facts.names import NameMatcher
from ...ha.actors import Rights
from ...language.reading.claims import wording
from ..understanding import commands
from ..understanding.listener import Read, on_statements, understand
from ..understanding.readers.reader import is_a_question
from ..understanding.statements.correction import Correction
from ..understanding.statements.referring import pronoun_in, with_name
from ..understanding.statements.sentence import VERBS
from ..understanding.statements.statement import Statement
from .sharing import who_can_hear
from .teaching import Beside, Teaching
from .threads import Answer, Responder


class Remembering(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._teaching = Teaching(self._app, self._threads, self._actor, self._has_agent)

    async def remember(self, command: commands.Remember, said: str) -> Answer:
        """Keep what is said, with the rule that it states, if any."""
        app, wish = self._app, command.wish
        utterance = app.keeping.utterance(self._actor, command.text, said, await self._focus(), command.private)
        wish = wish or self._teaching.as_it_reads(await understand(app.view, command.text, self._actor.language))
        private = True if command.private is None and self._thread.current.is_confided else command.private
        if private is None and wish and await self._is_for_the_household(wish, command.text):
            private = False
        if wish is None or wish.rule.kind is not RuleKind.BASELINE:
            return await self._keep_its_words(command, utterance, private, wish)
        if private is None and not wish.rule.subject:
            return self._ask_for("talk.normal_for_what", partial(self._normal_for, command, wish, said))
        try:
            taught = await self._teaching.teach(wish, Beside(utterance)) if private is False else None
        except RefusalError as refusal:
            answer = await self._keep(utterance, Intent(utterance.text), private)
            return replace(answer, text=f"{answer.text} {self._declined(refusal)}".strip())
        return taught or await self._keep_its_words(command, utterance, private)

    async def _keep_its_words(
        self,
        command: commands.Remember,
        utterance: Utterance,
        private: bool | None,
        wish: commands.AddRule | None = None,
    ) -> Answer:
        try:
            intent = await self._app.drafting.intent(utterance)
        except RefusalError as refusal:
            if refusal.key != "who_or_what":
                raise
            return self._ask_for("refusal.who_or_what", partial(self._named, command, utterance.said))
        return await self._keep(utterance, intent, private, wish)

    async def correct(self, text: str) -> Answer | None:
        """Take words that put a fact right, in whatever form they come. None if they do not."""
        app, actor, offered = self._app, self._actor, self._thread.previous.offered
        if actor.rights is Rights.READ_ONLY or len(text) > MAX_FACT_LENGTH:
            return None
        names = await app.view.names()
        if not (found := await on_statements(app.view, actor.language, lambda read: _correction(read(text), names))):
            return None
        utterance = app.keeping.utterance(actor, text, focus=await self._focus())
        private = True if self._thread.current.is_confided else None
        intent = await app.drafting.corrected(utterance)
        if intent.old:
            return await self._keep(utterance, intent, private)
        if self._has_agent:
            return None
        if intent.revision:
            return await self._offer(utterance, intent.revision, private)
        if offered and (revised := await app.drafting.reworded(utterance, offered)):
            return Answer(self.offer_to_keep(revised, revised, quoted=True))
        # What calls itself a correction is kept, even if it replaces nothing.
        is_a_fact = found.is_explicit and found.stated.is_whole and found.stated.has(*VERBS)
        return await self.remember(commands.Remember(found.stated.text), text) if is_a_fact else None

    def offer_to_keep(self, fact: str, said: str, *, quoted: bool = False) -> str:
        """Ask whether a statement is to be remembered."""
        turn = self._thread.current
        turn.choices, turn.offered = [(fact, partial(self.remember, commands.Remember(fact), said))], fact
        return self._words.say("talk.keep_this", fact=fact) if quoted else self._words.say("talk.keep_it")

    async def _offer(self, utterance: Utterance, revision: Revision, private: bool | None) -> Answer:
        agreed = await self._app.drafting.agreed(utterance, revision)
        self._thread.current.choices = [(agreed.text, partial(self._keep, utterance, agreed, private))]
        old, new = revision.old.quote, agreed.text.rstrip(".")
        return Answer(self._words.say("talk.replace", old=old, new=new), is_secret=True)

    async def _keep(
        self, utterance: Utterance, intent: Intent, private: bool | None, wish: commands.AddRule | None = None
    ) -> Answer:
        turn = self._thread.current
        try:
            kept = await self._app.keeping.keep(self._actor, utterance, intent, private)
        except RefusalError as refusal:
            if refusal.key != "may_be_private":
                raise
            turn.choices = [(intent.text, partial(self._keep, utterance, intent, False, wish))]
            turn.asks_to_share = True
            return Answer(self._words.say("chat.for_everyone"), is_secret=True)
        lines, new = self._confirmation(utterance, intent, kept), kept.fact if kept.is_new else None
        self._threads.note_change(self._actor, kept.change, new)
        if wish and not kept.fact.owner:  # rules are the household's, and would give it away
            try:
                taught = await self._teaching.teach(wish, Beside(kept=new))
                lines += [taught.text] if taught else []
            except RefusalError as refusal:
                lines.append(self._declined(refusal))
        turn.facts, turn.stored_a_fact = [kept.fact], True
        turn.note_shown([*kept.replaced, *([intent.revision.old] if intent.revision else [])])
        if not turn.choices:
            lines += self._whether_both_hold(intent, kept)
        return Answer(" ".join(filter(None, lines)))

    def _confirmation(self, utterance: Utterance, intent: Intent, kept: Kept) -> list[str]:
        """Quote a text that was put together here, so that a misreading shows."""
        words, fact = self._words, kept.fact
        is_as_said = wording(fact.text) in wording(utterance.said)
        lines = [] if is_as_said else [words.say("talk.noted", fact=fact.quote)]
        lines.append(who_can_hear(words, self._actor, fact))
        lines += [words.say("chat.replaced", old=old.quote) for old in kept.replaced[:1]]
        if fact.owner and intent.old and not intent.old.owner:
            lines.append(words.say("chat.still_shared", old=intent.old.quote))
        return lines + ([self._app.rules.confirmation(words, kept.change)] if kept.change else [])

    def _whether_both_hold(self, intent: Intent, kept: Kept) -> list[str]:
        turn, fact, rival = self._thread.current, kept.fact, intent.rival
        if rival and rival.owner == fact.owner and kept.is_new and not kept.replaced:
            turn.choices = [(rival.text, partial(self._supersede, fact, rival))]
            turn.if_not = turn.for_all = partial(self.keep_both, fact)
            return [self._words.say("talk.does_it_replace", old=rival.quote)]
        was_asked_for = intent.revision is None or intent.revision.is_marked or kept.change is not None
        if was_asked_for or not kept.replaced:
            return []
        turn.for_all = partial(self.keep_both, fact)
        return [self._words.say("talk.or_both")]

    async def _supersede(self, new: Fact, old: Fact) -> Answer:
        change = await self._app.keeping.supersede(self._actor, new, old)
        self._threads.note_change(self._actor, change, new)
        self._thread.current.stored_a_fact = True
        lines = [self._words.say("chat.replaced", old=old.quote)]
        lines += [self._app.rules.confirmation(self._words, change)] if change else []
        return Answer(" ".join(lines), is_secret=True)

    async def keep_both(self, fact: Fact) -> Answer:
        await self._app.erasing.keep_both(self._actor, fact)
        self._threads.note_change(self._actor, None)
        return Answer(self._words.say("talk.both"), is_secret=True)

    async def _is_for_the_household(self, wish: commands.AddRule, said: str) -> bool:
        """Tell whether a sentence is a rule about something of the home's, and nothing more."""
        try:
            rules = await self._teaching.resolver.rules(wish)
        except RefusalError as refusal:
            return isinstance(refusal, UnclearError) and not audience.is_personal(self._app.view, said, refusal.names)
        return not audience.is_personal(self._app.view, said, [rule.subject for rule in rules])

    def _declined(self, refusal: RefusalError) -> str:
        had_only_the_form = refusal.key in ("not_found", "about_what")
        return "" if had_only_the_form else self._words.refusal(refusal)

    def _ask_for(self, question: str, given: Callable[[str], Awaitable[Answer]]) -> Answer:
        self._thread.current.with_a_name = given
        return Answer(self._words.say(question), is_secret=True)

    async def _normal_for(self, command: commands.Remember, wish: commands.AddRule, said: str, name: str) -> Answer:
        named = wish.changed(lambda rule: replace(rule, subject=name))
        return await self.remember(replace(command, wish=named), said)

    async def _named(self, command: commands.Remember, said: str, name: str) -> Answer:
        def work(read: Read) -> str:
            at = pronoun_in(statement := read(command.text))
            return f"{name}: {command.text}" if at is None else with_name(statement, at, name)

        text = await on_statements(self._app.view, self._actor.language, work)
        return await self.remember(replace(command, text=text), said)


def _correction(said: Statement, names: NameMatcher) -> Correction | None:
    """Return None for a question, a guess, and "change the thermostat to 21", which is for whoever operates devices."""
    found = Correction.of(said)
    stated, denied = found.stated.said, found.denied
    if not found.is_marked or not stated or stated.has("hedge", "if"):
        return None
    if (said.said.has_question_mark and not said.said.has("could_you")) or (
        is_a_question(stated) and not stated.starts("is")
    ):
        return None
    may_name_a_device = found.is_an_order and denied is not None and not denied.said.has("fact")
    return None if may_name_a_device and denied and names.resolve(denied.said.name, 1) else found
