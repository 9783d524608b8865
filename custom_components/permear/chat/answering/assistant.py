"""Taking what a sentence asks for to the code that answers it, with no model."""

from contextlib import suppress

from ...app.app import refusing
from ...core.refusal import RefusalError
from ...ha.actors import Rights
from ...language.reading import privacy
from ...language.reading.signs import COMMAND, QUESTION, shows
from ...language.reading.statements import statements
from ..understanding import commands
from ..understanding.listener import is_a_nod
from .explaining import Explaining
from .follow_ups import FollowUps
from .lookups import Lookups
from .problems import Problems
from .requests import Requests
from .sharing import Sharing
from .threads import Answer, Responder

# These are read freely, so a wish for secrecy comes before them.
_FREELY_READ = (
    commands.Ask, commands.Remark, commands.About, commands.Overview, commands.Which,
    commands.Happened,
)  # fmt: skip


class Assistant(Responder):
    """For one turn of one actor."""

    def __post_init__(self) -> None:
        super().__post_init__()
        turn = self._app, self._threads, self._actor, self._has_agent
        self._requests, self._follow_ups, self._sharing = Requests(*turn), FollowUps(*turn), Sharing(*turn)
        self._problems, self._lookups, self._explaining = Problems(*turn), Lookups(*turn), Explaining(*turn)

    async def answer(self, text: str, command: commands.Command | None) -> Answer | None:
        """Return None for ordinary conversation, which is the resident's own agent's."""
        try:
            with refusing():
                if hushed := await self._hush(text, command):
                    return hushed
                if not command and await is_a_nod(self._app.view, text) and (nodded := await self._problems.nod()):
                    return nodded
                if step := await self._follow_ups.chosen(text, command):
                    return await step()
                if completed := await self._follow_ups.completed(text):
                    text, command = completed
                    self._thread.current.said = text
                if answer := await self._follow_the_thread(text, command):
                    return answer
                is_free = command is None or isinstance(command, _FREELY_READ)
                if is_free and (asked := await self._ask_if_a_hush(text)):
                    return asked
                answer = await self._carry_out(command, text) if command else None
                return answer if answer or is_free else await self._ask_if_a_hush(text)
        except RefusalError as refusal:
            # "Tell me when the shop opens" has the form of a rule, and is about nothing in this home.
            if refusal.key == "not_found" and self._has_agent:
                return await self._ask_if_a_hush(text)
            # A fact that was refused, or could not be found to forget, is not for the thread either.
            is_secret = isinstance(command, commands.Forget | commands.Remember)
            return Answer(self._words.refusal(refusal), is_secret)

    async def look_up(self, text: str, command: commands.Command | None) -> Answer | None:
        """Answer it only if it is a question."""
        with suppress(RefusalError), refusing():
            return await self._lookups.answer(command, text)
        return None

    def offer_to_keep(self, fact: str, said: str) -> str:
        return self._requests.remembering.offer_to_keep(fact, said)

    async def _follow_the_thread(self, text: str, command: commands.Command | None) -> Answer | None:
        """Take words that ask for nothing else as an explanation of the last alert, or a correction of a fact."""
        is_casual = isinstance(command, commands.AnswerProblem | commands.Undo) and command.is_casual
        wish = command if isinstance(command, commands.AddRule) and command.is_loose else None
        is_free = command in (None, commands.Forget()) or isinstance(command, (*_FREELY_READ, commands.Inexpressible))
        # "That should be eight hours" has the form of a snooze.
        follows_a_fact = isinstance(command, commands.AnswerProblem) and self._thread.previous.stored_a_fact
        if not (is_free or is_casual or wish or follows_a_fact):
            return None
        if explained := await self._explaining.answer(text):
            return explained
        if normal := self._requests.teaching.as_it_reads(command):
            return await self._requests.add_rule(normal, text)
        if wish and wish.rule.subject and not self._thread.previous.stored_a_fact:
            return None
        return await self._requests.remembering.correct(text)

    async def _hush(self, text: str, command: commands.Command | None) -> Answer | None:
        """Follow a wish for secrecy, in any words, that adds nothing of its own."""
        may_be_a_wish = command is None or isinstance(command, (commands.Remember, *_FREELY_READ))
        if self._actor.rights is Rights.READ_ONLY or not may_be_a_wish or not privacy.asks_secrecy(text):
            return None
        if isinstance(command, commands.Remember) and command.private:  # the wish is about its own text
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

    def _answers_the_model(self, said: str) -> bool:
        """Tell the "private" that answers "Which calendar?" by a last turn that stated nothing."""
        previous = self._thread.previous
        is_bare = not privacy.points_back(said)
        return self._has_agent and is_bare and bool(previous.said) and not (previous.facts or statements(previous.said))

    async def _carry_out(self, command: commands.Command, said: str) -> Answer | None:
        requests = self._requests
        match command:
            case commands.Remember():
                return await requests.remembering.remember(command, said)
            case commands.Forget(text):
                return await (requests.forget(command) if text else requests.forget_that())
            case commands.Hush(text) | commands.Share(text) if text:
                return await self._sharing.set_audience(command)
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
                return None if self._has_agent else await self._follow_ups.leave()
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
        return await self._lookups.answer(command, said)

    @property
    def _has_just_changed_something(self) -> bool:
        previous = self._thread.previous
        return previous.made_a_rule or (previous.stored_a_fact and bool(self._thread.last_facts))
