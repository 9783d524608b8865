"""What is wrong right now, and answering it."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import time

from ...core.clock import DAY, HOUR
from ...core.engine.message import Message
from ...core.engine.problem import Problem
from ...core.kinds import Feedback
from ...core.problems.household import QuietHours
from ...core.refusal import RefusalError
from ...ha.actors import Actor, Rights
from ..driver import Driver
from .rules import RuleChange, RuleOperations

SNOOZE, LONGEST_SNOOZE = HOUR, 30 * DAY
_NOON = time(12)


@dataclass(eq=False, repr=False)
class ProblemOperations:
    """An answer holds even if the database cannot take it: a Repair says why, and a hazard has a file of its own."""

    _driver: Driver
    _rules: RuleOperations

    def open(self) -> list[Problem]:
        """Return those that are not over, the most pressing first."""
        return self._driver.current.problems.open()

    def find(self, problem_id: str) -> Problem:
        """Return one that is not over, or refuse."""
        if problem := self._driver.current.problems.find(problem_id):
            return problem
        raise RefusalError("no_such_problem")

    async def take(self, actor: Actor, problem_id: str) -> Problem:
        """Say "I'm on it"."""
        return await self._answer(actor, problem_id, None)

    async def snooze(self, actor: Actor, problem_id: str, seconds: float | None = SNOOZE) -> Problem:
        """Have it told again after so long or, with None, in the actor's morning."""
        engine = self._driver.current
        if seconds is None:
            own = (
                each.quiet for each in engine.calling.recipients if each.user_id and each.user_id == actor.speaker.id
            )
            quiet = next(own, engine.settings.quiet)
            is_a_night = quiet.start != quiet.end and quiet.end < _NOON
            return await self._answer(actor, problem_id, (quiet if is_a_night else QuietHours()).next_end(engine.clock))
        if not 0 < seconds <= LONGEST_SNOOZE:
            raise RefusalError("snooze_length", days=round(LONGEST_SNOOZE / DAY))
        return await self._answer(actor, problem_id, engine.clock.now + seconds)

    async def press(self, actor: Actor, message: Message, feedback: Feedback) -> RuleChange:
        """Act on any button of a message, from any surface."""
        if feedback is Feedback.TAKE:
            await self.take(actor, message.token)
        elif feedback in (Feedback.SNOOZE, Feedback.UNTIL_MORNING):
            await self.snooze(actor, message.token, SNOOZE if feedback is Feedback.SNOOZE else None)
        else:
            return await self._rules.answer(actor, message, feedback)
        return RuleChange()

    async def sound_test_alarm(self, actor: Actor) -> None:
        """Send a critical message that is marked as a test to everyone, the way that a real one goes."""
        with suppress(sqlite3.Error):
            async with self._driver.change(actor) as engine:
                engine.sound_test_alarm()

    async def _answer(self, actor: Actor, problem_id: str, snoozed_until: float | None) -> Problem:
        actor.require(Rights.RESIDENT)
        problem = self.find(problem_id)
        with suppress(sqlite3.Error):
            async with self._driver.change(actor) as engine:
                engine.problems.answer(problem, actor.speaker.name, snoozed_until)
        return problem
