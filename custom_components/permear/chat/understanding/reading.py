"""Putting the readers in order, and telling a request from the remarks around it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...core.kinds import Feedback
from .commands import (
    About,
    AddRule,
    AnswerProblem,
    Ask,
    Command,
    Doubt,
    Happened,
    History,
    Inexpressible,
    Overview,
    Remark,
    StateOf,
    Which,
)
from .measure import Measure
from .parts import Said
from .readers.forgetting import read_forget
from .readers.modes import read_mode
from .readers.notices import read_notice
from .readers.questions import read_question
from .readers.reader import Reader, is_a_question, opened
from .readers.remembering import read_audience, read_remember
from .readers.removals import read_removal
from .readers.replies import read_reply
from .readers.watches import looks_ahead, read_unasked_watch, read_watch
from .readers.wishes import read_wish
from .senses import DOINGS, KINDS, QUESTION_WORDS, TELLING, TIMES, Senses

_REQUESTS: tuple[Callable[[Reader, Said], Command | None], ...] = (
    read_reply, read_forget, read_remember, read_audience, read_mode, read_notice, read_removal, read_wish, read_watch
)  # fmt: skip
_MOST_CLAUSES = 6
# A clause that has one of the first, or starts with one of the second, may change what the others mean.
_RESTRICTING: Senses = ("hedge", "only", "unless", "privately", "never_mind", "undo", "scratch")
_GOING_ON: Senses = ("operate", "if", "when", "while", "but", "and", "not", *TELLING, *QUESTION_WORDS)

type _Core = tuple[Said, list[Said]]
"""Some clauses in a row, and the remarks that are the rest."""


def read(reader: Reader, said: Said) -> Command | None:
    """Read it whole or, failing that, without its remarks."""
    if command := _request(reader, said):
        return command
    cores = list(_cores(said))
    for core, remarks in cores:
        if (command := _request(reader, core)) and not _is_a_bare_later(command):
            return command if isinstance(command, AnswerProblem) else _with_remarks(reader, command, core, remarks)
    question = _question(reader, said, [core for core, _ in cores])
    if isinstance(question, About | Which) and looks_ahead(said) and said.all("word").but("strange"):
        return Inexpressible()
    return question or read_unasked_watch(reader, said) or _unless_it_names_nothing(reader, said, None)


def _request(reader: Reader, said: Said) -> Command | None:
    return next(filter(None, (each(reader, said) for each in _REQUESTS)), None)


def _cores(said: Said) -> Iterator[_Core]:
    """Yield the longest first."""
    clauses = said.clauses
    for size in range(len(clauses) - 1, 0, -1) if len(clauses) <= _MOST_CLAUSES else ():
        for start in range(len(clauses) - size + 1):
            if all(map(_is_a_remark, remarks := clauses[:start] + clauses[start + size :])):
                yield sum(clauses[start : start + size], Said()), remarks


def _is_a_remark(clause: Said) -> bool:
    if clause.has(*_RESTRICTING) or opened(clause).starts(*_GOING_ON) or clause.has_question_mark:
        return False
    if is_a_question(clause) and clause.has("all", "any"):  # "we are off, is everything shut"
        return False
    # "..., at night" and "..., the window too" are part of the request.
    is_more = clause.is_only(*TIMES, "number", "above", "every", "and", "word") and not clause.has("strange")
    is_more &= not clause.starts("about", "that")
    return not is_more or clause.is_only()


def _is_a_bare_later(command: Command) -> bool:
    """Tell the "later" of "later, I'll go shopping", which puts nothing off."""
    return isinstance(command, AnswerProblem) and command == AnswerProblem(Feedback.SNOOZE, is_casual=True)


def _with_remarks(reader: Reader, command: Command, core: Said, remarks: list[Said]) -> Command:
    """Take from the remarks what "it" and "then" stand for. Other hours in them may have been meant, too."""
    if not core.has("word") and type(named := _request(reader, _with_name(core, remarks))) is type(command) and named:
        core, command = _with_name(core, remarks), named
    timed = next((each for each in remarks if reader.timed(each)[1].clocks), None)
    if not timed or not isinstance(command, AddRule):
        return command
    hours = timed.all(*TIMES, "and", "every")
    if core.cut("if", "when")[1].has("then") and isinstance(bounded := _request(reader, core + hours), AddRule):
        return bounded
    return replace(command, doubt=command.doubt or Doubt.READING)


def _with_name(core: Said, remarks: list[Said]) -> Said:
    """Put what a remark names in the place of "it": "the dryer is driving me mad, stop telling me about it"."""
    known = next(filter(None, (each.without(each.strays).cut("word")[1] for each in remarks)), Said())
    name = known.without(known.after("word", "in_place", "article")).before("filler")
    head, rest = core.cut("pronoun")
    return head + rest[:1] + name + rest[1:] if rest else core


def _question(reader: Reader, said: Said, cores: list[Said]) -> Command | None:
    whole, *others = (read_question(reader, each.without_strays) for each in (said, *cores))
    is_vague = isinstance(whole, History) and whole.measure is Measure.SUMMARY and not whole.doings
    if (is_vague or isinstance(whole, StateOf)) and any(len(each.without_strays) < len(each) for each in said.clauses):
        whole = Ask()  # "what is Anna allergic to?" is not about where she is
    # What names nothing is the surest, since a remark's words are taken for names.
    if sure := next((each for each in (whole, *others) if each and not _may_name_nothing(each)), None):
        return sure
    found = next((each for each in (whole, *others) if each and not isinstance(each, Ask)), whole) if whole else None
    return _unless_it_names_nothing(reader, said, found) if found else None


def _may_name_nothing(question: Command) -> bool:
    return isinstance(question, Ask | About) or (isinstance(question, Which) and bool(question.group.place))


def _unless_it_names_nothing(reader: Reader, said: Said, question: Command | None) -> Command | None:
    """Add how "is anything open before I turn in?" reads without its other words, in case those name nothing."""
    is_of_the_home = said.has("any", "all", "several", "batteries", "happened", "home", "status")
    if not is_of_the_home or said.has("where", "who", "what_time", "unless", "place", "tomorrow"):
        return question
    if not question and opened(said).starts("article") and said.has("is", "was"):  # "the pump is as old as the house"
        return None
    unnamed = read_question(reader, said.without(said.all("word").but(*KINDS)))
    if not isinstance(unnamed, Overview | Which | Happened):
        return question
    if isinstance(question, Which):
        return question if said.without(said.strays).all("word").but(*KINDS) else unnamed
    return replace(question, or_else=unnamed) if isinstance(question, About) else Ask(unnamed)


def read_remark(said: Said) -> Remark | None:
    """Tell a statement, in which Home Assistant's own agent might find a command: "the gate was open yesterday"."""
    start = opened(said).after("correction", "opener", "now")
    if said.has("operate", "want") or is_a_question(said):
        return None
    if start.starts("article", "word", "i", "we") and start.has("was", "hedge"):
        return Remark()
    if start.has("is") and (
        start.starts("article") or (start.starts("word") and said.has("actually", "now", "correction"))
    ):
        return Remark() if start.has("not", *DOINGS) else Remark(start.phrase.verbatim)
    return None
