"""Understanding with no language model: a sentence is acted on only if its parts add up to one reading."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Self

from ...core.kinds import Feedback
from ...core.rules.rule import RuleKind
from ...facts.names import NameMatcher
from ...facts.spelling import form_of, slip_of
from ...language.folders import TAGS, tag_for
from .commands import (
    About,
    AddRule,
    AnswerProblem,
    Ask,
    Command,
    Happened,
    Overview,
    Remark,
    Remember,
    Undo,
    Which,
    Why,
)
from .parts import Said
from .phrase import Phrase
from .readers.memory import read_correction, read_memory
from .readers.modes import read_mode
from .readers.notices import read_notice
from .readers.picks import Pick, read_pick
from .readers.questions import read_question, slashed
from .readers.reader import Reader, is_a_question, opened
from .readers.replies import read_reply
from .readers.watches import declined_watch, read_unasked_watch, read_watch
from .readers.wishes import read_wish
from .senses import DOINGS, KINDS, QUESTION_WORDS, TELLING, TIMES, Sense
from .splitting import Splitter
from .vocabulary import Vocabulary

type _Read = Callable[[Reader, Said], Command | None]

_REQUESTS: tuple[_Read, ...] = (read_reply, read_memory, read_mode, read_notice, read_wish, read_watch)
_MOST_CLAUSES = 6
# A clause with one of these may change what the others mean.
_NO_REMARK: tuple[Sense, ...] = ("hedge", "only", "unless", "privately", "never_mind", "undo", "scratch")


class Sentences:
    """Every language at once, because households mix them."""

    def __init__(self, vocabularies: dict[str, Vocabulary]) -> None:
        self._vocabularies = vocabularies

    @classmethod
    def load(cls) -> Self:
        """Read the languages' files from disk."""
        return cls({language: Vocabulary.load(language) for language in TAGS})

    def match(self, text: str, language: str, now: datetime, names: NameMatcher | None = None) -> Command | None:
        """Find what is asked for. `now` is in the home's time zone."""
        if not (phrase := Phrase.of(text)) or text.startswith("/"):
            return slashed(text)
        words, *others = self._by_fit(phrase, language)
        reader, plain = (
            Reader(words, now),
            Splitter(words, now.date(), knows=cache(names.knows) if names else lambda _: True),
        )
        said, named = (
            plain.split(phrase),
            (replace(plain, is_in_a_name=names.has_pair) if names else plain).split(phrase),
        )
        asked = _read(reader, named)
        if (not asked or isinstance(asked, Ask)) and [p.senses for p in named] != [p.senses for p in said]:
            asked = _read(reader, said) or asked
        if (
            not asked
            or isinstance(asked, Ask)
            or (isinstance(asked, AddRule) and (asked.doubt or asked.is_loose or asked.state))
        ):
            respelt = replace(plain, respell=lambda key: None if names and names.knows(key) else _respelt(words, key))
            guess = _read(reader, respelt.split(phrase))
            asked = guess if _may_be_guessed(guess) else asked
        # A fact may be in another language than the "remember" before it.
        facts = (read_memory(Reader(each, now), Splitter(each, now.date()).split(phrase)) for each in others)
        return asked or next(filter(None, facts), None) or declined_watch(said) or _remark(said)

    def split(self, text: str, language: str, now: datetime) -> Said:
        """Return the parts of any text, such as a fact."""
        phrase = Phrase.of(text)
        return Splitter(self._by_fit(phrase, language)[0], now.date()).split(phrase)

    def is_a_nod(self, text: str, language: str, now: datetime) -> bool:
        """Tell whether a sentence is no more than "ok" or "thanks"."""
        said = self.split(text, language, now)
        return bool(said) and not said.after("nod", "thanks") and "?" not in text

    def pick(self, text: str, language: str, now: datetime) -> Pick | None:
        """Read an answer to a question."""
        phrase = Phrase.of(text)
        readers = (Reader(words, now) for words in self._by_fit(phrase, language))
        return next(filter(None, (read_pick(r, Splitter(r.words, now.date()).split(phrase)) for r in readers)), None)

    def _by_fit(self, phrase: Phrase, language: str) -> list[Vocabulary]:
        """Put first the language that knows most of the words and, of equals, the given one."""
        given = tag_for(language)

        def fit(tag: str) -> tuple[int, bool]:
            senses, rest, known = self._vocabularies[tag].senses, phrase, 0
            while rest:
                size = len(rest) - len(rest.after(senses))
                known, rest = known + size, rest[size or 1 :]
            return known, tag == given

        return [self._vocabularies[tag] for tag in sorted(self._vocabularies, key=fit, reverse=True)]


def _read(reader: Reader, said: Said) -> Command | None:
    """Read it whole or, failing that, without the remarks around the request."""
    if command := _request(reader, said):
        return command
    clauses = said.clauses
    spans = [
        (start, start + size)
        for size in range(len(clauses) - 1, 0, -1)
        for start in range(len(clauses) - size + 1)
        if len(clauses) <= _MOST_CLAUSES
    ]
    cores = [
        (sum(clauses[start:end], Said()), clauses[:start] + clauses[end:])
        for start, end in spans
        if all(map(_is_a_remark, clauses[:start] + clauses[end:]))
    ]
    for core, remarks in cores:
        if (command := _request(reader, core)) and not _is_casual(command):
            # "The dryer is driving me mad, stop telling me about it"
            named = _request(reader, _with_name(core, remarks)) if not core.has("word") else None
            return named if type(named) is type(command) and not isinstance(command, AnswerProblem) else command
    if (correction := read_correction(reader, said)) and correction.is_explicit:
        return correction
    questions = [read_question(reader, each.without_strays) for each in (said, *(core for core, _ in cores))]
    # What names nothing is the surest, since a remark's words are taken for names.
    found = min(
        filter(None, questions),
        key=lambda each: (isinstance(each, Ask), isinstance(each, About) or _has_a_place(each)),
        default=None,
    )
    if isinstance(found, Ask | About) and not questions[0]:
        return correction
    if _has_a_place(found) and all(part.means("strange", *KINDS) for part in said.all("word")) and said.strays:
        return read_question(reader, said.without(*said.strays))
    if isinstance(found, Ask | About | None) and (unnamed := _without_names(reader, said)):
        return replace(found, or_else=unnamed) if found else correction or Ask(unnamed)
    return found or correction or read_unasked_watch(reader, said)


def _has_a_place(command: Command | None) -> bool:
    return isinstance(command, Which) and bool(command.group.place)


def _without_names(reader: Reader, said: Said) -> Command | None:
    """Read "is anything open before I turn in?" as if its other words were not there, in case they name nothing."""
    if not said.has("any", "all", "several", "batteries", "happened", "home") or said.has("where", "who", "what_time"):
        return None
    found = read_question(reader, said.without(*(part for part in said.all("word") if not part.means(*KINDS))))
    return found if isinstance(found, Overview | Which | Happened) else None


def _respelt(words: Vocabulary, key: str) -> str | None:
    """Find the word that was meant. Another form of a verb will do, but "I remembered that..." asks nothing."""
    return slip_of(key, words.senses) or form_of(key, words.senses.keys() - words.words["remember"])


def _may_be_guessed(command: Command | None) -> bool:
    """A word that is taken for a slip may be another word. No guess may take anything away."""
    is_a_watch = isinstance(command, AddRule) and command.rule.kind is RuleKind.WATCH
    return is_a_watch or isinstance(command, Remember | Overview | Which | Happened | Why)


def _request(reader: Reader, said: Said) -> Command | None:
    return next(filter(None, (read(reader, said) for read in _REQUESTS)), None)


def _is_casual(command: Command) -> bool:
    """ "Later, I'll go shopping" puts nothing off."""
    is_put_off = isinstance(command, AnswerProblem) and command.feedback is Feedback.SNOOZE and command.seconds is None
    return isinstance(command, AnswerProblem | Undo) and command.is_casual and is_put_off


def _is_a_remark(clause: Said) -> bool:
    start = opened(clause)
    if clause.has(*_NO_REMARK) or start.starts("operate", "if", "when", "while", "but", "and", "not", *TELLING):
        return False
    is_asked = clause.has_question_mark or start.starts(*QUESTION_WORDS)
    return not is_asked and not (
        clause.has(*TIMES) and clause.is_only(*TIMES, "number", "above", "every", "and") and not clause.is_only()
    )


def _with_name(core: Said, remarks: list[Said]) -> Said:
    """Put the subject of a remark in the place of "it"."""
    known = next((each.without(*each.strays) for each in remarks if each.without(*each.strays).has("word")), Said())
    subject = known[known.find("word") :]
    name = subject[: len(subject) - len(subject.after("word", "in_place", "article"))].before("filler")
    at = core.find("pronoun")
    return core if at is None else core[: at + 1] + name + core[at + 1 :]


def _remark(said: Said) -> Remark | None:
    """Tell a statement, in which Home Assistant's own agent might find a command: "the gate was open yesterday"."""
    start = opened(said)
    is_a_statement = (start.starts("article", "word", "i", "we") and start.has("was", "hedge")) or (
        start.starts("article") and start.has("is")
    )
    may_be_kept = start.starts("article") and start.has("is") and not start.has("was", "hedge", "not", *DOINGS)
    return (
        Remark(start.phrase.verbatim if may_be_kept else "")
        if is_a_statement and not said.has("operate", "want") and not is_a_question(said)
        else None
    )
