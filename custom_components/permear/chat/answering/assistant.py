"""Taking a common sentence to the code that answers it, with no model."""

from functools import cache

from homeassistant.util import dt as dt_util

from ...app.app import App, refusing
from ...app.view import View
from ...core.fact import MAX_FACT_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ...ha.actors import Actor, Rights
from ...language.reading import privacy
from ...language.reading.signs import COMMAND, QUESTION, shows
from ...language.reading.statements import statements
from ..understanding import commands
from ..understanding.resolving import resolve
from ..understanding.sentences import Sentences
from .questions import Questions
from .requests import Requests
from .sharing import Sharing
from .threads import Answer, Step, Threads, named_choice

# Loaded at the first sentence, so that a home which never chats does not hold three grammars in memory.
_sentences = cache(Sentences.load)


async def understand(view: View, text: str, language: str) -> commands.Command | None:
    """Return what a sentence asks for, if it is a common one."""
    return await view.hass.async_add_executor_job(lambda: _sentences().match(text, language, dt_util.now()))


async def rules_in(view: View, text: str, language: str) -> list[Rule]:
    """Return the rules that a typed sentence states."""
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await understand(view, text, language)
    if not isinstance(command, commands.AddRule | commands.Remember) or command.rule is None:
        raise RefusalError("inexpressible")
    return await resolve(view, command.rule)


class Assistant:
    """`has_agent` says whether there is a model to leave the doubtful cases to."""

    def __init__(self, app: App, threads: Threads, *, has_agent: bool) -> None:
        self._app = app
        self._has_agent = has_agent
        self._threads = threads

    async def answer(self, text: str, command: commands.Command | None, actor: Actor) -> Answer | None:
        """Return None for ordinary conversation, which is the resident's own agent's."""
        try:
            with refusing():
                if hushed := await self._hush(text, command, actor):
                    return hushed
                if step := await self._chosen(text, command, actor):
                    return await step()
                if command:
                    return await self._carry_out(command, text, actor)
                return await self._ask_if_a_hush(text, actor)
        except RefusalError as refusal:
            # "Tell me when the shop opens" has the form of a rule, and is about nothing in this home.
            if refusal.key == "not_found" and self._has_agent:
                return None
            # A fact that was refused, or could not be found to forget, is not for the thread either.
            is_secret = isinstance(command, commands.Forget | commands.Remember)
            return Answer(self._app.view.words_in(actor.language).refusal(refusal), is_secret)

    async def _hush(self, text: str, command: commands.Command | None, actor: Actor) -> Answer | None:
        """Follow a wish for secrecy, in words that no template has, that adds nothing of its own."""
        may_be_a_wish = command is None or isinstance(command, commands.Remember)
        if actor.rights is Rights.READ_ONLY or not may_be_a_wish or not privacy.asks_secrecy(text):
            return None
        sharing = Sharing(self._app, self._threads, actor)
        wish = command.text if isinstance(command, commands.Remember) else text
        if privacy.points_back(wish) and privacy.is_an_aside(wish) and (hushed := await sharing.hush_if_shared()):
            return hushed
        return await sharing.ask_if_named(wish)

    async def _ask_if_a_hush(self, text: str, actor: Actor) -> Answer | None:
        if privacy.asks_secrecy(text):
            is_doubtful = privacy.is_an_aside(text) and (not shows(QUESTION, text) or "," in text)
        else:
            is_doubtful = privacy.has_a_reservation(text) and not shows(QUESTION, text)
        if actor.rights is Rights.READ_ONLY or not is_doubtful or shows(COMMAND, text):
            return None
        return await Sharing(self._app, self._threads, actor).ask_if_a_hush()

    async def _chosen(self, text: str, command: commands.Command | None, actor: Actor) -> Step | None:
        """Take the answer to the question that was just asked."""
        previous = self._threads.of(actor).previous
        if previous.asks_to_share and isinstance(command, commands.Share):
            return previous.choices[0][1]
        if command or not (choices := previous.choices):
            return None
        place = await self._app.view.hass.async_add_executor_job(lambda: _sentences().pick(text, len(choices)))
        if place is None:
            return named_choice(text, choices)
        return choices[place - 1][1] if place else Requests(self._app, self._threads, actor).leave

    def _answers_the_model(self, said: str, actor: Actor) -> bool:
        """Tell the "private" that answers "Which calendar?" by a last turn that stated nothing."""
        previous = self._threads.of(actor).previous
        is_bare = not privacy.points_back(said)
        return self._has_agent and is_bare and bool(previous.said) and not (previous.facts or statements(previous.said))

    async def _carry_out(self, command: commands.Command, said: str, actor: Actor) -> Answer | None:
        requests = Requests(self._app, self._threads, actor)
        questions = Questions(self._app, self._threads, actor, has_agent=self._has_agent)
        sharing = Sharing(self._app, self._threads, actor)
        match command:
            case commands.Remember():
                return await requests.remember(command, said)
            case commands.Forget(text):
                return await (requests.forget(text) if text else requests.forget_that())
            case commands.Hush() | commands.Share() if self._answers_the_model(said, actor):
                return None
            case commands.Hush():
                return await sharing.hush()
            case commands.Share():
                return await sharing.share()
            case commands.AddRule(rule):
                return await requests.add_rule(rule, said)
            case commands.RemoveRule():
                return await requests.remove_rule(command)
            case commands.Undo() if self._threads.of(actor).previous.shared_a_fact:
                return await sharing.hush()
            case commands.Undo():
                return await requests.undo()
            case commands.React(feedback):
                return await requests.react(feedback)
            case commands.ListRules():
                return questions.rules()
            case commands.Recall(topic):
                return await questions.recall(topic)
            case commands.Why(name):
                return await questions.why(name)
            case commands.Usual():
                return await questions.usual(command)
        if self._has_agent:  # it may see a rule where the sentences do not, and declines if not
            return None
        raise RefusalError("inexpressible")
