"""Taking a common sentence to the code that answers it, with no model."""

from functools import cache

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
from ..understanding.naming import resolve
from ..understanding.sentences import Sentences
from .problems import Problems
from .questions import Questions
from .requests import Requests
from .sharing import Sharing
from .threads import Answer, Responder, Step, named_choice

# Loaded at the first sentence, so that a home which never chats does not hold three grammars in memory.
_sentences = cache(Sentences.load)


async def understand(view: View, text: str, language: str) -> commands.Command | None:
    """Return what a sentence asks for, if it is a common one."""
    return await view.hass.async_add_executor_job(lambda: _sentences().match(text, language, dt_util.now()))


async def is_a_nod(view: View, text: str) -> bool:
    """Tell whether a sentence is no more than "ok" or "thanks"."""
    return await view.hass.async_add_executor_job(lambda: _sentences().is_a_nod(text))


async def rules_in(view: View, text: str, language: str) -> list[Rule]:
    """Return the rules that a typed sentence states."""
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await understand(view, text, language)
    if not isinstance(command, commands.AddRule | commands.Remember) or command.rule is None:
        raise RefusalError("inexpressible")
    return await resolve(view, command.rule)


class Assistant(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        turn = self._app, self._threads, self._actor, self._has_agent
        self._requests, self._questions, self._sharing = Requests(*turn), Questions(*turn), Sharing(*turn)
        self._problems = Problems(*turn)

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
                if command:
                    return await self._carry_out(command, text)
                return await self._ask_if_a_hush(text)
        except RefusalError as refusal:
            # "Tell me when the shop opens" has the form of a rule, and is about nothing in this home.
            if refusal.key == "not_found" and self._has_agent:
                return None
            # A fact that was refused, or could not be found to forget, is not for the thread either.
            is_secret = isinstance(command, commands.Forget | commands.Remember)
            return Answer(self._words.refusal(refusal), is_secret)

    async def _hush(self, text: str, command: commands.Command | None) -> Answer | None:
        """Follow a wish for secrecy, in words that no template has, that adds nothing of its own."""
        may_be_a_wish = command is None or isinstance(command, commands.Remember)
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
        if command or not (choices := previous.choices):
            return None
        place = await self._app.view.hass.async_add_executor_job(lambda: _sentences().pick(text, len(choices)))
        if place is None:
            return named_choice(text, choices)
        return choices[place - 1][1] if place else self._requests.leave

    def _answers_the_model(self, said: str) -> bool:
        """Tell the "private" that answers "Which calendar?" by a last turn that stated nothing."""
        previous = self._thread.previous
        is_bare = not privacy.points_back(said)
        return self._has_agent and is_bare and bool(previous.said) and not (previous.facts or statements(previous.said))

    async def _carry_out(self, command: commands.Command, said: str) -> Answer | None:
        match command:
            case commands.Remember():
                return await self._requests.remember(command, said)
            case commands.Forget(text):
                return await (self._requests.forget(text) if text else self._requests.forget_that())
            case commands.Hush() | commands.Share() if self._answers_the_model(said):
                return None
            case commands.Hush():
                return await self._sharing.hush()
            case commands.Share():
                return await self._sharing.share()
            case commands.AddRule(rule):
                return await self._requests.add_rule(rule, said)
            case commands.RemoveRule():
                return await self._requests.remove_rule(command)
            case commands.Undo() if self._thread.previous.shared_a_fact:
                return await self._sharing.hush()
            case commands.Undo():
                return await self._requests.undo()
            case commands.React(feedback):
                return await self._requests.react(feedback)
            case commands.AnswerProblem():
                return await self._problems.answer(command)
            case commands.ListRules():
                return self._questions.rules()
            case commands.Recall(topic):
                return await self._questions.recall(topic)
            case commands.Why(name):
                return await self._questions.why(name)
            case commands.Usual():
                return await self._questions.usual(command)
        if self._has_agent:  # it may see a rule where the sentences do not, and declines if not
            return None
        raise RefusalError("inexpressible")
