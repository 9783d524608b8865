"""Finding the words that ask to be told, such as "could you send me an alert", at either end of a sentence."""

from dataclasses import dataclass, replace
from itertools import takewhile

from ....core.roles.shape import Urgency
from ....core.rules.rule import Rule, RuleKind
from ..parts import Part, Said
from ..senses import QUESTION_WORDS, TELLING, Senses
from .reader import is_a_question, opened

_ASKING: Senses = (*TELLING, "alerts", "watch", "would", "cares", "reminders")
_BESIDE_IT: Senses = (
    *_ASKING, "want", "i", "me", "us", "you", "everyone", "all", "could_you", "would_you", "urgently", "quietly",
    "rules", "start", "filler",
)  # fmt: skip
_BEFORE_THE_EVENT: Senses = (
    "word", "number", "pronoun", "any", "every", "all", "and", "only", "while", "up", "i", "we", "asks", "actually"
)  # fmt: skip
_VALUES: Senses = ("on", "off", "open", "closed", "home", "away", "number")


@dataclass(frozen=True, slots=True)
class Request:
    """A sentence in three pieces, with its times taken out."""

    said: Said
    asking: Said
    before: Said
    """What else stands before "if", such as the name of the thing."""
    event: Said
    """All from "if" on or, if there is none, all but the asking."""

    @property
    def has_a_joint(self) -> bool:
        return self.event.starts("if", "when") or self._is_inverted

    @property
    def _is_inverted(self) -> bool:
        """Tell "should it open, warn me", which has its verb in the place of "if"."""
        said = self.said
        if not said.starts("asks", "gets", "left", "did", "after") or said.has("if", "when", *QUESTION_WORDS):
            return False
        return self.asking.has("warn", "wake", "remind", "want") and said.parts[-1] in self.asking.parts

    @property
    def run_on(self) -> Said:
        """Return the "I'm going upstairs" that no comma parts from "tell me if..."."""
        start, asking = opened(self.said), self.asking.parts[0]
        lead = start.up_to(asking) if asking in start else Said()
        has_a_subject = lead.starts("article", "i", "we") and lead.has("strange") and not lead.has("if", "when", "so")
        return lead if has_a_subject and not (lead.ends_clause or self.asking.has("so")) else Said()

    @property
    def may_be_a_statement(self) -> bool:
        """Tell "the kids tell me when it opens", whose verb has a subject."""
        return self.run_on.starts("article") or self.run_on.before("word").ends("article")

    @property
    def is_plain(self) -> bool:
        """Tell "tell me", which may ask about now, from "warn me"."""
        return not self.asking.has("warn", "wake", "remind", "alerts", "watch")

    @property
    def is_only_asked(self) -> bool:
        """Tell a question from "do let me know if..." and "you'll warn me if...?"."""
        start = opened(self.said)
        is_a_plea = start.after("asks", "i", "me", "you").starts(*TELLING, "want") and not start[1:].starts("you")
        return is_a_question(self.said) and not (self._is_inverted or (is_a_plea and self.has_a_joint))


def request_in(said: Said) -> Request | None:
    """Return None if nobody asks to be told, or if somebody says what others do."""
    # Portuguese has one verb for waking someone and for waking up.
    cues = said.all(*_ASKING).but("word").but("up") if said.has("nobody") else said.all(*_ASKING).but("word")
    taken = {part for cue in cues for part in _run_around(said, cue)}
    asking = Said(tuple(part for part in said if part in taken))
    if not asking or said.up_to(asking.parts[0]).ends("stop", "remove", "not"):
        return None
    if asking.has("did") and not asking.has("is", "gets", "want", "would"):  # "he warned me"
        return None
    wanting: Senses = ("want", "could_you", "would_you", "would", "is", "gets", "me")
    if asking.has("i") and not asking.has(*wanting):  # "I'll tell you"
        return None
    before, event = said.without(asking).cut("if", "when")
    before, event = (before, event) if event else (event, before)
    # "Tell my wife when..."
    is_for_another = said.past(asking.parts[-1])[:1].without(event).has("word") and asking.ends("article", *TELLING)
    if is_for_another and not asking.has("me", "us", "alerts", "watch", "want"):
        return None
    return (
        Request(said, asking, before, event) if before.is_only(*_BEFORE_THE_EVENT) or states_a_limit(before) else None
    )


def states_a_limit(said: Said) -> bool:
    """Tell "the freezer must not go above -15", which "warn me if it does" may follow."""
    return said.has("not") and said.has("above", "below") and said.has("number") and not said.has("was", "did")


def _run_around(said: Said, cue: Part) -> list[Part]:
    left = takewhile(lambda part: _may_precede(said, part), reversed(said.up_to(cue).parts))
    return [*left, cue, *takewhile(lambda part: _may_follow(said, part), said.past(cue))]


def _is_beside_it(said: Said, part: Part) -> bool:
    sets_one_up = part.means("operate") and said.past(part).after("please", "me")[:2].has("alerts")
    return (part.means(*_BESIDE_IT) or sets_one_up) and not part.means("word", "if", "when")


def _may_precede(said: Said, part: Part) -> bool:
    """Tell the "be" of "I'd like to be told", which does, from the "on" of "if it is on tell me"."""
    if part.means("is", "gets") and said.up_to(part)[-2:].has("want"):
        return True
    is_a_value = part.means(*_VALUES) and not part.means("some") and not said.up_to(part).ends(*_ASKING)
    return _is_beside_it(said, part) and not is_a_value and not part.ends_clause


def _may_follow(said: Said, part: Part) -> bool:
    """Tell the "it" of "tell me about it", which does, from the "a" of "warn me a door opens"."""
    after = said.past(part)
    if part.means("pronoun") and said.up_to(part).ends("about", *TELLING) and not after.starts("word", "is", "gets"):
        return True
    return _is_beside_it(said, part) and (not part.means("some", "any") or after.has("alerts"))


def addressed(rule: Rule, asking: Said) -> Rule:
    """Read "wake" and "us" from the words that ask, and not from a name such as "family room"."""
    rule = replace(rule, tells=() if asking.has("us", "everyone") else None)
    if rule.kind is RuleKind.NOTICE:
        return rule
    return replace(rule, wakes=asking.has("wake", "urgently"), urgency=Urgency.LOW if asking.has("quietly") else None)
