"""Understanding with no language model: a sentence is acted on only if its parts add up to one reading."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Self

from ...core.rules.rule import RuleKind
from ...facts.names import NameMatcher
from ...facts.spelling import form_of, slip_of
from ...language.folders import TAGS, tag_for
from .commands import AddRule, Ask, Command, Happened, Overview, Remember, Which, Why
from .parts import Said
from .phrase import Phrase
from .readers.picks import Pick, read_pick
from .readers.questions import slashed
from .readers.reader import Reader
from .readers.remembering import read_remember
from .readers.watches import declined_watch
from .reading import read, read_remark
from .run_ons import read_run_on
from .splitting import Splitter
from .statements.grammar import Grammar
from .statements.statement import Statement
from .vocabulary import Vocabulary

_grammar = cache(Grammar.load)


class Sentences:
    """Every language at once, because households mix them."""

    def __init__(self, vocabularies: dict[str, Vocabulary]) -> None:
        self._vocabularies = vocabularies

    @classmethod
    def load(cls) -> Self:
        """Read the languages' files from disk."""
        return cls({language: Vocabulary.load(language) for language in TAGS})

    def match(self, text: str, language: str, now: datetime, names: NameMatcher | None = None) -> Command | None:
        """Find what is asked for. `now` is in the home's time zone, and `names` tell a name from other words."""
        if not (phrase := Phrase.of(text)) or text.startswith("/"):
            return slashed(text)
        words, *others = self._by_fit(phrase, language)
        reader, splitter = Reader(words, now), Splitter(words, now.date())
        if names:
            splitter = replace(splitter, knows=cache(names.knows))
        named = said = splitter.split(phrase)
        # "Night light" is a name, unless the sentence makes sense only if its words are read one by one.
        if names:
            named = replace(splitter, is_in_a_name=names.has_pair, begins_a_name=names.begins_one).split(phrase)
        command = read(reader, named)
        if _is_weak(command) and [part.senses for part in named] != [part.senses for part in said]:
            command = command if _is_weak(plain := read(reader, said)) and command else plain
        if _is_weak(command):
            guess = read(reader, replace(splitter, respell=partial(_respelt, words, names)).split(phrase))
            command = guess if _may_be_guessed(guess) else command
        # A fact may be in another language than the "remember" before it.
        facts = (read_remember(Reader(each, now), Splitter(each, now.date()).split(phrase)) for each in others)
        command = command or next(filter(None, facts), None)
        return command or read_run_on(reader, named) or declined_watch(said) or read_remark(said)

    def split(self, text: str, language: str, now: datetime) -> Said:
        """Return the parts of any text, such as a fact."""
        phrase = Phrase.of(text)
        return Splitter(self._by_fit(phrase, language)[0], now.date()).split(phrase)

    def statement(self, text: str, language: str, now: datetime) -> Statement:
        """Take any text apart as a statement."""
        phrase = Phrase.of(text)
        # "Opa" is a grandfather in German, and "oops" in Portuguese.
        beings = {
            tag: sum(token.key in _grammar(tag).words["being"] for token in phrase.tokens) for tag in self._vocabularies
        }
        tag = self._tags_by_fit(phrase, language, beings)[0]
        return Statement(phrase, Splitter(self._vocabularies[tag], now.date()), _grammar(tag))

    def pick(self, text: str, language: str, now: datetime) -> Pick | None:
        """Read an answer to a question."""
        phrase = Phrase.of(text)
        readers = (Reader(words, now) for words in self._by_fit(phrase, language))
        return next(filter(None, (read_pick(r, Splitter(r.words, now.date()).split(phrase)) for r in readers)), None)

    def _by_fit(self, phrase: Phrase, language: str) -> list[Vocabulary]:
        return [self._vocabularies[tag] for tag in self._tags_by_fit(phrase, language)]

    def _tags_by_fit(self, phrase: Phrase, language: str, more: Mapping[str, int] | None = None) -> list[str]:
        """Put first the language that knows most of the words, with any `more`, and, of equals, the given one."""
        given = tag_for(language)

        def fit(tag: str) -> tuple[int, bool]:
            senses, rest, known = self._vocabularies[tag].senses, phrase, 0
            while rest:
                size = len(rest) - len(rest.after(senses))
                known, rest = known + size, rest[size or 1 :]
            return known + (more[tag] if more else 0), tag == given

        return sorted(self._vocabularies, key=fit, reverse=True)


def _is_weak(command: Command | None) -> bool:
    is_unsure = isinstance(command, AddRule) and bool(command.doubt or command.is_loose or command.state)
    return command is None or isinstance(command, Ask) or is_unsure


def _respelt(words: Vocabulary, names: NameMatcher | None, key: str) -> str | None:
    """Find the word that was meant. Another form of a verb will do, but "I remembered that..." asks nothing."""
    if names and names.knows(key):
        return None
    return slip_of(key, words.senses) or form_of(key, words.senses.keys() - words.words["remember"])


def _may_be_guessed(command: Command | None) -> bool:
    """Let no guess take anything away, since what looks like a slip may be another word."""
    is_a_watch = isinstance(command, AddRule) and command.rule.kind is RuleKind.WATCH
    return is_a_watch or isinstance(command, Remember | Overview | Which | Happened | Why)
