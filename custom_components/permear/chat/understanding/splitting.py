"""Finding the parts of a sentence. At each place, the longest one wins."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from . import amounts, times
from .parts import Part, Said
from .phrase import Phrase
from .senses import TIMES, Sense, Senses
from .vocabulary import Vocabulary

_WORD = frozenset[Sense]({"word"})
_BEFORE_A_DATE: Senses = ("until", "on_day", "since", "from", "between", "and", "every")
_NO_TOPICS: Senses = ("pronoun", "any", "all", "me", "us", "home", "guests", "rules", "reminders", "alerts")


@dataclass(frozen=True, slots=True)
class Splitter:
    """`is_in_a_name` tells two words that stand together in one of the home's names, as "night light" may."""

    vocabulary: Vocabulary
    today: date
    is_in_a_name: Callable[[str, str], bool] = lambda first, second: False
    begins_a_name: Callable[[str], bool] = lambda word: False
    knows: Callable[[str], bool] = lambda words: True
    """Words that it does not know are marked as `strange`: they can name nothing in this home."""
    respell: Callable[[str], str | None] = lambda word: None

    def split(self, phrase: Phrase) -> Said:
        keys, parts, at = [token.key for token in phrase.tokens], list[Part](), 0
        pairs = [place for place in range(len(keys) - 1) if self.is_in_a_name(keys[place], keys[place + 1])]
        named = {*pairs, *(place + 1 for place in pairs)}
        while at < len(phrase):
            rest, last = phrase[at:], parts[-1] if parts else None
            part = self._known(rest)
            if self._ends_in_a_comparison(part, rest):
                part = self._known(part.phrase[:-1])
            # The 2 of "CO2".
            is_glued = last is not None and last.is_word and not rest.tokens[0].before and keys[at].isdecimal()
            if is_glued or (at in named and not part.is_word):
                part = Part(_WORD, rest[:1])
            elif value := self._value(rest, last):
                if len(value.phrase) > len(part.phrase) or (len(value.phrase) == len(part.phrase) and part.is_word):
                    part = value
                elif len(value.phrase) == len(part.phrase):  # "um" is one, and also an article
                    part = replace(value, senses=value.senses | part.senses)
            parts.append(part)
            at += len(part.phrase)
        said = Said(tuple(parts))
        if not said.has("word"):
            said = Said(tuple(Part(_WORD, part.phrase) if self._is_a_name(part, said) else part for part in said))
        return Said(tuple(replace(part, senses=self._senses_beside(part, said)) for part in said))

    def _ends_in_a_comparison(self, part: Part, rest: Phrase) -> bool:
        """Tell "is over 27" from "is over"."""
        last = self.vocabulary.senses.get(part.phrase[-1:].key, _WORD)
        may_compare = len(part.phrase) > 1 and not part.means("above", "below") and bool(last & {"above", "below"})
        return may_compare and amounts.amount(self.vocabulary, rest[len(part.phrase) :]) is not None

    def _is_a_name(self, part: Part, said: Said) -> bool:
        """Tell the "range" of "is the range on?" in a home that has one."""
        before = said.up_to(part)
        is_a_noun = before.ends("article") and part.senses == {"filler"}
        is_the_topic = before.ends("about") and not said.past(part) and not part.means(*TIMES, *_NO_TOPICS)
        return (is_a_noun or is_the_topic) and self.begins_a_name(part.phrase.key)

    def _senses_beside(self, part: Part, said: Said) -> frozenset[Sense]:
        """Settle what its neighbours, and the home's names, show of it."""
        after = said.past(part)
        opens_it = not said.up_to(part).after("opener", "no") and (
            not after or after.starts("opener", "never_mind", "undo", "scratch", "no", "correction")
        )
        if part.means("no") and (part.ends_clause or opens_it or after[:1].all("pronoun").has("is")):
            return part.senses - {"not"} | {"opener", "filler"}  # "no, tell me if..." denies nothing
        if (
            part.means("alerts")
            and after.starts("about", "please", "for")
            and after.has("word")
            and not said.up_to(part).has("word", "if", "when", "about")
        ):
            return part.senses - {"word"}  # "the alarm for the freezer"
        is_strange = part.is_word and not part.phrase.key.isdecimal() and not self.knows(part.phrase.text)
        return part.senses | {"strange"} if is_strange else part.senses

    def _known(self, rest: Phrase) -> Part:
        senses = self.vocabulary.senses
        ending = self.vocabulary.is_ending
        if ending and rest[1:2].key.endswith(ending) and "word" in senses.get(rest[:2].key.removesuffix(ending), ()):
            return Part(_WORD, rest[:1])  # the "back" of "the back door's open"
        if size := len(rest) - len(rest.after(senses)):
            return Part(senses[rest[:size].key], rest[:size])
        key = rest.tokens[0].key
        if ending and key.endswith(ending) and "word" not in senses.get(rest[1:2].key, _WORD):  # "the door's open"
            return Part(senses.get(key.removesuffix(ending), _WORD) | {"is"}, rest[:1])
        return Part(senses.get(self.respell(key) or "", _WORD), rest[:1])

    def _value(self, rest: Phrase, last: Part | None) -> Part | None:
        """Read a number, a length, a time of day or a date. "10 h" is two of those."""
        words, found = self.vocabulary, list[Part]()

        def part(sense: Sense, left: Phrase) -> Part:
            return Part(frozenset({sense}), rest[: len(rest) - len(left)])

        if dates := times.dates(words, rest, self.today, is_expected=bool(last and last.means(*_BEFORE_A_DATE))):
            found.append(replace(part("date", dates[1]), dates=dates[0]))
        if amount := amounts.amount(words, rest):
            found.append(replace(part("number", amount[1]), amount=amount[0]))
        if length := times.length(words, rest):
            found.append(replace(part("length", length[1]), seconds=length[0]))
        if clock := times.clock(words, rest):
            found.append(replace(part("clock", clock[1]), times=clock[0]))
        longest = [each for each in found if len(each.phrase) == max(len(other.phrase) for other in found)]
        if not longest or longest[0].dates:
            return next(iter(longest), None)
        senses = frozenset[Sense]().union(*(each.senses for each in longest))
        seconds = next((each.seconds for each in longest if each.seconds), None)
        return Part(senses, longest[0].phrase, longest[0].amount, seconds, longest[-1].times)
