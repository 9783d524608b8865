"""Taking a common sentence to the code that answers it, with no model."""

from functools import cache, partial

from homeassistant.util import dt as dt_util

from ...app.app import refusing
from ...app.view import View
from ...core.fact import MAX_FACT_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ...ha.actors import Rights
from ...language.reading import privacy
from ...language.reading.signs import COMMAND, QUESTION, shows
from ...language.reading.statements import statements
from ..understanding import commands
from ..understanding.parts import Said
from ..understanding.resolving import Resolver
from ..understanding.senses import TELLING, TIMES
from ..understanding.sentences import Sentences
from .lookups import Lookups
from .problems import Problems
from .questions import Questions
from .requests import Requests
from .sharing import Sharing
from .teaching import with_a_minus
from .threads import Answer, Responder, Step, named_choice

# Loaded at the first sentence, so that a home which never chats does not hold three vocabularies in memory.
_sentences = cache(Sentences.load)
# An answer to a question may be read as one of these by itself.
_MAY_BE_AN_ANSWER = (commands.Ask, commands.Remark, commands.Correct, commands.StateOf)
# These are read freely, so a wish for secrecy comes before them.
_FREELY_READ = (*_MAY_BE_AN_ANSWER, commands.About, commands.Overview, commands.Which, commands.Happened)


async def understand(view: View, text: str, language: str) -> commands.Command | None:
    """Return what a sentence asks for, if its parts add up to anything."""
    names, now = await view.names(), dt_util.now()
    return await view.hass.async_add_executor_job(lambda: _sentences().match(text, language, now, names))


async def is_a_nod(view: View, text: str) -> bool:
    """Tell whether a sentence is no more than "ok" or "thanks"."""
    language, now = view.hass.config.language, dt_util.now()
    return await view.hass.async_add_executor_job(lambda: _sentences().is_a_nod(text, language, now))


async def parts_of(view: View, text: str, language: str) -> Said:
    """Return the parts of any text."""
    now = dt_util.now()
    return await view.hass.async_add_executor_job(lambda: _sentences().split(text, language, now))


async def rules_in(view: View, text: str, language: str) -> list[Rule]:
    """Return the rules that a typed sentence states. There is no way to ask, so a doubt is a refusal."""
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    match command := await understand(view, text, language):
        case commands.Remember(wish=wish) | commands.RemoveRule(or_else=wish):
            command = wish
        case commands.AnswerProblem(or_else=notice):
            command = notice
    if isinstance(command, commands.Lacks):
        raise RefusalError(f"lacks_{command.what}")
    if not isinstance(command, commands.AddRule):
        raise RefusalError(command.reason if isinstance(command, commands.Inexpressible) else "inexpressible")
    if command.later or command.doubt is commands.Doubt.LENGTH:
        raise RefusalError("lacks_half" if command.later else "lacks_length")
    rules = await Resolver(view).rules(command)
    if with_a_minus(view, rules):
        raise RefusalError("lacks_sign", name=view.entity(rules[0].subject).name)
    return rules


class Assistant(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        turn = self._app, self._threads, self._actor, self._has_agent
        self._requests, self._questions, self._sharing = Requests(*turn), Questions(*turn), Sharing(*turn)
        self._problems, self._lookups = Problems(*turn), Lookups(*turn)

    async def answer(self, text: str, command: commands.Command | None) -> Answer | None:
        """Return None for ordinary conversation, which is the resident's own agent's."""
        try:
            with refusing():
                if hushed := await self._hush(text, command):
                    return hushed
                if not command and await is_a_nod(self._app.view, text) and (nodded := await self._problems.nod()):
                    return nodded
                if step := await self._chosen(text, command):
                    return await step()
                if completed := await self._completed(text):
                    text, command = completed
                    self._thread.current.said = text
                is_free = command is None or isinstance(command, _FREELY_READ)
                if is_free and (asked := await self._ask_if_a_hush(text)):
                    return asked
                answer = await self._carry_out(command, text) if command else None
                return answer or (self._noted(command) if is_free else await self._ask_if_a_hush(text))
        except RefusalError as refusal:
            # "Tell me when the shop opens" has the form of a rule, and is about nothing in this home.
            if refusal.key == "not_found" and self._has_agent:
                return await self._ask_if_a_hush(text)
            # A fact that was refused, or could not be found to forget, is not for the thread either.
            is_secret = isinstance(command, commands.Forget | commands.Remember)
            return Answer(self._words.refusal(refusal), is_secret)

    async def _hush(self, text: str, command: commands.Command | None) -> Answer | None:
        """Follow a wish for secrecy, in words that no template has, that adds nothing of its own."""
        may_be_a_wish = command is None or isinstance(command, (commands.Remember, *_FREELY_READ))
        if self._actor.rights is Rights.READ_ONLY or not may_be_a_wish or not privacy.asks_secrecy(text):
            return None
        wish = command.text if isinstance(command, commands.Remember) else text
        if privacy.points_back(wish) and privacy.is_an_aside(wish) and (hushed := await self._sharing.hush_if_shared()):
            return hushed
        return await self._sharing.ask_if_named(wish)

    async def _ask_if_a_hush(self, text: str) -> Answer | None:
        if privacy.asks_secrecy(text):
            is_doubtful = privacy.is_an_aside(text) and (not shows(QUESTION, text) or "," in text)
        else:
            is_doubtful = privacy.has_a_reservation(text) and not shows(QUESTION, text)
        if self._actor.rights is Rights.READ_ONLY or not is_doubtful or shows(COMMAND, text):
            return None
        return await self._sharing.ask_if_a_hush()

    async def _chosen(self, text: str, command: commands.Command | None) -> Step | None:
        """Take the answer to the question that was just asked."""
        previous = self._thread.previous
        if previous.asks_to_share and isinstance(command, commands.Share):
            return previous.choices[0][1]
        is_casual = isinstance(command, commands.Undo | commands.AnswerProblem) and command.is_casual
        if not (choices := previous.choices) or (
            command and not is_casual and not isinstance(command, _MAY_BE_AN_ANSWER)
        ):
            return None
        language, now = self._actor.language, dt_util.now()
        pick = await self._app.view.hass.async_add_executor_job(lambda: _sentences().pick(text, language, now))
        if pick is None:
            return named_choice(text, choices)
        timed = [step for hour, (_, step) in zip(previous.hours, choices, strict=False) if hour and pick.fits(hour)]
        if len(timed) == 1:
            return timed[0]
        if pick.is_all:
            return previous.for_all
        if pick.is_yes or (pick.is_negative and previous.if_not):
            return choices[0][1] if len(choices) == 1 else None
        if pick.is_no:
            return previous.if_not or self._requests.leave
        return (
            choices[pick.place - 1][1]
            if pick.place and pick.place <= len(choices) and not previous.unfinished
            else None
        )

    async def _completed(self, text: str) -> tuple[str, commands.Command] | None:
        """Take "20 minutes" or "at six" as the part that the last request lacked."""
        if not (unfinished := self._thread.previous.unfinished):
            return None
        added = await parts_of(self._app.view, text, self._actor.language)
        if added.has("word", *TELLING, "snooze") or len(unfinished) > MAX_FACT_LENGTH:
            return None
        whole = f"{unfinished.rstrip(' .!?')} {text}"
        command = await understand(self._app.view, whole, self._actor.language)
        command = command.or_else if isinstance(command, commands.AnswerProblem) else command
        is_further = isinstance(command, commands.AddRule) and command.doubt is not commands.Doubt.LENGTH
        return (
            (whole, command)
            if command and (is_further or (isinstance(command, commands.Lacks) and added.has(*TIMES)))
            else None
        )

    def _split(self, text: str) -> Said:
        return _sentences().split(text, self._actor.language, dt_util.now())

    def _noted(self, command: commands.Command | None) -> Answer | None:
        """Keep a statement from Home Assistant's own agent, which may find a command in it."""
        is_a_statement = isinstance(command, commands.Remark) or (
            isinstance(command, commands.Correct) and command.is_a_statement
        )
        if not is_a_statement or self._has_agent:
            return None
        if isinstance(command, commands.Remark) and command.fact and self._actor.rights is not Rights.READ_ONLY:
            said = self._thread.current.said
            self._thread.current.choices = [
                (said, partial(self._requests.remember, commands.Remember(command.fact), said))
            ]
            return Answer(self._words.say("talk.keep_it"))
        return Answer(self._words.say("talk.remark"))

    def _answers_the_model(self, said: str) -> bool:
        """Tell the "private" that answers "Which calendar?" by a last turn that stated nothing."""
        previous = self._thread.previous
        is_bare = not privacy.points_back(said)
        return self._has_agent and is_bare and bool(previous.said) and not (previous.facts or statements(previous.said))

    async def _carry_out(self, command: commands.Command, said: str) -> Answer | None:
        requests = self._requests
        match command:
            case commands.Remember():
                found = await requests.outdated_by(command.text, self._split) if command.corrects else None
                return await requests.remember(command, said, found[0] if found and found[1] else None)
            case commands.Correct():
                return await requests.correct(command, self._split)
            case commands.Forget(text):
                return await (requests.forget(command) if text else requests.forget_that())
            case commands.Hush() | commands.Share() if self._answers_the_model(said):
                return None
            case commands.Hush():
                return await self._sharing.hush()
            case commands.Share():
                return await self._sharing.share()
            case commands.AddRule():
                return await requests.add_rule(command, said)
            case commands.RemoveRule():
                return await requests.teaching.remove(command)
            case commands.Undo(is_casual=True) if not self._has_just_changed_something:
                return None if self._has_agent else await requests.leave()
            case commands.Undo() if self._thread.previous.shared_a_fact:
                return await self._sharing.hush()
            case commands.Undo():
                return await requests.undo()
            case commands.React(feedback):
                return await requests.react(feedback)
            case commands.AnswerProblem(or_else=other):
                answer = await self._problems.answer(command)
                return await self._carry_out(other, said) if other and not answer else answer
            # A model may see a rule where the parts do not, or keep a list, and declines if not.
            case commands.Lacks(what) if not self._has_agent:
                self._thread.current.unfinished = said
                return Answer(self._words.say(f"talk.lacks.{what}"))
            case commands.Inexpressible(reason=reason) if not self._has_agent or reason != "inexpressible":
                raise RefusalError(reason)
        return await self.look_up(command, said)

    @property
    def _has_just_changed_something(self) -> bool:
        previous = self._thread.previous
        return previous.made_a_rule or (previous.stored_a_fact and self._thread.last_fact is not None)

    async def look_up(self, command: commands.Command, said: str) -> Answer | None:
        """Answer a question. A model answers those about devices and facts more freely, and has the same tools."""
        match command:
            case commands.ListRules():
                return self._questions.rules()
            case commands.Recall(topic):
                return await self._questions.recall(topic)
            case commands.Why(name):
                return await self._questions.why(name)
            case commands.Overview():
                return await self._lookups.overview(command)
            case commands.Happened():
                return await self._lookups.happened(command)
            case commands.WouldTell():
                return await self._lookups.about(command)
            case commands.Usual():
                return await self._questions.usual(command)
        if self._has_agent or not isinstance(command, commands.Ask | commands.About | commands.Which):
            return None
        question = await parts_of(self._app.view, said, self._actor.language)
        from_facts = partial(self._questions.from_facts, question, self._split)
        if isinstance(command, commands.Which):
            return await self._lookups.which(command) or await from_facts()
        # "Where is the router?" is not about its state.
        is_of_a_thing = isinstance(command, commands.About) and not question.has("where")
        steps = (
            [from_facts, partial(self._lookups.about, command)] if isinstance(command, commands.About) else [from_facts]
        )
        for step in reversed(steps) if is_of_a_thing else steps:
            if answer := await step():
                return answer
        return await self.look_up(command.or_else, said) if command.or_else else None
