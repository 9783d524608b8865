"""Keeping and correcting facts on a resident's word, and saying what was kept."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from ...app.operations import audience
from ...app.operations.drafting import Intent, Utterance
from ...app.operations.facts import Kept
from ...core.fact import MAX_FACT_LENGTH, Fact
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.rule import RuleKind
from ...ha.actors import Rights
from ...language.reading.claims import claim_of, wording
from ..understanding import commands
from ..understanding.listener import Read, on_statements, understand
from ..understanding.readers.reader import is_a_question
from ..understanding.statements.correction import Correction
from ..understanding.statements.referring import pronoun_in, with_name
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
        utterance = app.facts.utterance(self._actor, command.text, said, await self._focus())
        if not wish and isinstance(
            stated := await understand(app.view, command.text, self._actor.language), commands.AnswerProblem
        ):
            wish = self._teaching.as_it_reads(stated)
        private = True if command.private is None and self._thread.current.is_confided else command.private
        if private is None and wish and await self._is_for_the_household(wish, command.text):
            private = False
        is_a_baseline, declined = wish is not None and wish.rule.kind is RuleKind.BASELINE, ""
        if wish and is_a_baseline and private is False:
            try:
                if taught := await self._teaching.teach(wish, Beside(utterance)):
                    return taught
            except RefusalError as refusal:
                declined = self._declined(refusal)
        if wish and is_a_baseline and not wish.rule.subject and private is None:
            return self._ask_for("talk.normal_for_what", partial(self._normal_for, command, wish, said))
        try:
            intent = await app.facts.drafting.intent(utterance)
        except RefusalError as refusal:
            if refusal.key != "who_or_what":
                raise
            return self._ask_for("refusal.who_or_what", partial(self._named, command, said))
        answer = await self._keep(
            utterance, replace(intent, baseline=None) if declined else intent, private, None if is_a_baseline else wish
        )
        return replace(answer, text=f"{answer.text} {declined}".strip())

    async def correct(self, text: str) -> Answer | None:
        """Take words that put a fact right, in whatever form they come. None if they do not."""
        app, actor = self._app, self._actor
        if (
            actor.rights is Rights.READ_ONLY
            or len(text) > MAX_FACT_LENGTH
            or not (found := await self._correction_in(text))
        ):
            return None
        utterance = app.facts.utterance(actor, text, focus=await self._focus())
        private = True if self._thread.current.is_confided else None
        intent = await app.facts.drafting.corrected(utterance)
        if intent.old:
            return await self._keep(utterance, intent, private)
        if intent.revision and not self._has_agent:
            return await self._offer(utterance, intent, private)
        if (offered := self._thread.previous.offered) and (
            revised := await app.facts.drafting.reworded(utterance, offered)
        ):
            return Answer(self.offer_to_keep(revised, revised, quoted=True))
        # What calls itself a correction is kept, even if it replaces nothing.
        if found.is_explicit and found.stated.is_whole and not self._has_agent:
            return await self.remember(commands.Remember(found.stated.text), text)
        return None

    def offer_to_keep(self, fact: str, said: str, *, quoted: bool = False) -> str:
        """Ask whether a statement is to be remembered."""
        turn = self._thread.current
        turn.choices, turn.offered = [(fact, partial(self.remember, commands.Remember(fact), said))], fact
        return self._words.say("talk.keep_this", fact=fact) if quoted else self._words.say("talk.keep_it")

    async def _correction_in(self, text: str) -> Correction | None:
        view = self._app.view
        names = await view.names()

        def work(read: Read) -> Correction | None:
            found = Correction.of(said := read(text))
            if (
                not found.is_marked
                or not found.stated
                or (said.said.has_question_mark and not said.said.has("could_you"))
            ):
                return None
            # "Change the thermostat to 21" is for whoever operates devices.
            names_a_device = (
                found.is_an_order
                and found.denied
                and not found.denied.said.has("fact")
                and names.resolve(" ".join(found.denied.frame), 1)
            )
            is_asked = is_a_question(found.stated.said) and not found.stated.said.starts("is")
            is_unsure = found.stated.said.has("hedge", "if")
            return None if names_a_device or is_asked or is_unsure else found

        return await on_statements(view, self._actor.language, work)

    async def _offer(self, utterance: Utterance, intent: Intent, private: bool | None) -> Answer:
        assert intent.revision
        agreed = await self._app.facts.drafting.agreed(utterance, intent.revision)
        self._thread.current.choices = [(agreed.text, partial(self._keep, utterance, agreed, private))]
        return Answer(self._words.say("talk.replace", old=intent.revision.old.text, new=agreed.text), is_secret=True)

    async def _keep(
        self, utterance: Utterance, intent: Intent, private: bool | None, wish: commands.AddRule | None = None
    ) -> Answer:
        turn = self._thread.current
        try:
            kept = await self._app.facts.keep(self._actor, utterance, intent, private)
        except RefusalError as refusal:
            if refusal.key != "may_be_private":
                raise
            turn.choices, turn.asks_to_share = (
                [(intent.text, partial(self._keep, utterance, intent, False, wish))],
                True,
            )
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
        if not turn.choices:
            lines += self._whether_both_hold(intent, kept)
        return Answer(" ".join(filter(None, lines)))

    def _confirmation(self, utterance: Utterance, intent: Intent, kept: Kept) -> list[str]:
        """Quote a text that was put together here, so that a misreading shows."""
        words, fact = self._words, kept.fact
        lines = (
            []
            if wording(fact.text) == wording(utterance.text)
            else [words.say("talk.noted", fact=fact.text.rstrip("."))]
        )
        lines.append(who_can_hear(words, self._actor, fact))
        lines += [words.say("chat.replaced", old=old.text) for old in kept.replaced[:1]]
        if fact.owner and intent.old and not intent.old.owner:
            lines.append(words.say("chat.still_shared", old=intent.old.text))
        return lines + ([self._app.rules.confirmation(words, kept.change)] if kept.change else [])

    def _whether_both_hold(self, intent: Intent, kept: Kept) -> list[str]:
        turn, fact, rival = self._thread.current, kept.fact, intent.rival
        if rival and rival.owner == fact.owner and kept.is_new and not kept.replaced:
            turn.choices = [(rival.text, partial(self._supersede, fact, rival))]
            turn.if_not = turn.for_all = partial(self.keep_both, fact)
            return [self._words.say("talk.does_it_replace", old=rival.text)]
        was_asked_for = intent.revision is None or intent.revision.is_marked or kept.change is not None
        if was_asked_for or not kept.replaced or claim_of(fact.text).contradicts(claim_of(kept.replaced[0].text)):
            return []
        turn.for_all = partial(self.keep_both, fact)
        return [self._words.say("talk.or_both")]

    async def _supersede(self, new: Fact, old: Fact) -> Answer:
        await self._app.facts.supersede(new, old)
        self._threads.note_change(self._actor, None, new)
        self._thread.current.stored_a_fact = True
        return Answer(self._words.say("chat.replaced", old=old.text), is_secret=True)

    async def keep_both(self, fact: Fact) -> Answer:
        await self._app.facts.keep_both(self._actor, fact)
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
        answer = await self.remember(replace(command, text=text), said)
        return (
            replace(answer, text=f"{self._words.say('talk.noted', fact=text)} {answer.text}")
            if self._thread.current.facts and text not in answer.text
            else answer
        )
