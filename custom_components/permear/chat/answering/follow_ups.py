"""Taking a sentence as the answer to the question that PERMEAR has just asked."""

from functools import partial

from ...core.fact import MAX_FACT_LENGTH
from ...language.reading.lexicon import stems
from ..understanding import commands
from ..understanding.listener import on_statements, parts_of, pick_in, understand
from ..understanding.readers.picks import Pick
from ..understanding.senses import TELLING, TIMES
from ..understanding.statements.referring import name_in
from .threads import Answer, Responder, Step

# By itself, an answer may be read as one of these.
_MAY_BE_AN_ANSWER = (commands.Ask, commands.Remark, commands.StateOf)


class FollowUps(Responder):
    """For one turn of one actor."""

    async def chosen(self, text: str, command: commands.Command | None) -> Step | None:
        """Return what the choice that it makes leads to."""
        previous = self._thread.previous
        if previous.asks_to_share and isinstance(command, commands.Share):
            return previous.choices[0][1]
        is_casual = isinstance(command, commands.Undo | commands.AnswerProblem) and command.is_casual
        if not (command is None or is_casual or isinstance(command, _MAY_BE_AN_ANSWER)):
            return None
        if not (previous.choices or previous.for_all or previous.with_a_name):
            return None
        pick = await pick_in(self._app.view, text, self._actor.language)
        if previous.with_a_name:
            name = (
                None
                if pick
                else await on_statements(self._app.view, self._actor.language, lambda read: name_in(read(text)))
            )
            return partial(previous.with_a_name, name) if name else self.leave if pick and pick.is_no else None
        if not previous.choices:
            return previous.for_all if pick and pick.is_all else None
        if pick:
            return self._picked(pick)
        [said] = await parts_of(self._app.view, self._actor.language, text)
        if not said.has("not", "no", "unless"):
            return _named(text, previous.choices)
        # "Not the kitchen one" chooses only between two. "No, the kitchen one" chooses that.
        named = _named(said.but("not", "no", "unless").phrase.text, previous.choices)
        if said.starts("opener") and not said.has("not", "unless"):
            return named
        others = [step for _, step in previous.choices if step is not named]
        return others[0] if named and len(others) == 1 else None

    def _picked(self, pick: Pick) -> Step | None:
        previous = self._thread.previous
        steps = [step for _, step in previous.choices]
        timed = [step for hour, step in zip(previous.hours, steps, strict=False) if pick.fits(hour)]
        if len(timed) == 1:
            return timed[0]
        if pick.is_all:
            return previous.for_all
        if pick.is_yes or (pick.is_negative and previous.if_not):
            return steps[0] if len(steps) == 1 else None
        if pick.is_no:
            return previous.if_not or self.leave
        # After "for how long?", a number is no place in a list.
        return steps[pick.place - 1] if pick.place and pick.place <= len(steps) and not previous.unfinished else None

    async def completed(self, text: str) -> tuple[str, commands.Command] | None:
        """Take "20 minutes" or "at six" as the part that the last request lacked, and return the whole."""
        view, language, unfinished = self._app.view, self._actor.language, self._thread.previous.unfinished
        if not 0 < len(unfinished) <= MAX_FACT_LENGTH:
            return None
        [added] = await parts_of(view, language, text)
        if added.has("word", *TELLING, "snooze"):
            return None
        command = await understand(view, whole := f"{unfinished.rstrip(' .!?')} {text}", language)
        command = command.or_else if isinstance(command, commands.AnswerProblem) else command
        is_whole = isinstance(command, commands.AddRule) and command.doubt is not commands.Doubt.LENGTH
        is_further = isinstance(command, commands.Lacks) and added.has(*TIMES)  # "tomorrow", and still no hour
        return (whole, command) if command and (is_whole or is_further) else None

    async def leave(self) -> Answer:
        return Answer(self._words.say("chat.unchanged"))


def _named(text: str, choices: list[tuple[str, Step]]) -> Step | None:
    """Take a few words that only one of several choices has."""
    if len(choices) == 1:  # that question was yes or no
        return None
    said = stems(text[:200]) - {"one"}
    fitting = [(len(stems(name)), step) for name, step in choices if said and said <= stems(name)]
    exact = [step for size, step in fitting if size == len(said)]
    return fitting[0][1] if len(fitting) == 1 else exact[0] if len(exact) == 1 else None
