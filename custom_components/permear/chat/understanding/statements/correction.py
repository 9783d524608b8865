"""Telling what a sentence states from the words that mark it as a correction, and from what it denies."""

from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Self

from .sentence import VERBS
from .statement import Statement
from .values import Sort


@dataclass(frozen=True, slots=True)
class Correction:
    """Any sentence can be read as one. If nothing marks it, it only states."""

    stated: Statement
    denied: Statement | None = None
    """What no longer holds: the "Tuesday" of "Thursday, not Tuesday"."""
    aside: Statement | None = None
    """What comes before a fragment: the "I have checked" of "I have checked, it is 18 now"."""
    is_news: bool = False
    """It says that something has changed, or is so now."""
    amends: bool = False
    """It begins with "no", "actually" or the like."""
    is_explicit: bool = False
    """It calls itself a correction."""
    adds: bool = False
    """It says "also", and so leaves what was said before."""
    is_an_order: bool = False
    """"Change X to Y", which may be said of a device too."""

    @property
    def is_marked(self) -> bool:
        return self.is_news or self.amends or self.denied is not None

    def with_marks_of(self, whole: Self) -> Self:
        """Add those of the sentence that it was drawn from."""
        return replace(
            self,
            is_news=self.is_news or whole.is_news,
            amends=self.amends or whole.amends,
            is_explicit=self.is_explicit or whole.is_explicit,
            adds=self.adds or whole.adds,
        )

    @classmethod
    def of(cls, said: Statement) -> Self:
        end = len(said.said.before("thanks", "please").phrase)
        start, end = _past_the_lead_in(said[:end]), _before_the_last_cue(said[:end])
        cues = [at for at in range(len(said)) if not start <= at < end]
        rest, has_a_cue = said[start:end], any(said.is_at(at, "amends", "corrects") for at in cues)
        goes_on = rest.said.starts("and") and rest[1:].verb is not None  # "oh, and the ladder is..."
        plain = cls(
            rest,
            is_news=any(not said.is_at(span.start, "again") for span in said.find("news")),
            amends=(has_a_cue and not goes_on) or _amends_later(rest),
            is_explicit=any(said.is_at(at, "corrects") for at in cues),
            adds=any(not said.is_at(span.start, "corrects") for span in said.find("also")),
        )
        if found := _ordered(rest):
            return replace(plain, stated=found[0], denied=found[1], is_an_order=True)
        if found := _moved(rest) or _contrasted(rest):
            return replace(plain, stated=found[0], denied=found[1])
        if plain.is_marked and (found := _about(rest)):
            stated = found[0][_past_the_lead_in(found[0]) :]
            return replace(plain, stated=stated, denied=found[1])
        if plain.is_marked and (at := _last_fragment(rest)):
            return replace(plain, stated=rest[rest.past(at, "corrects") :], aside=rest[:at])
        return plain


def _amends_later(said: Statement) -> bool:
    """Find "it is actually 73", and an "I was wrong" that begins a later clause."""
    is_actually = bool(said.said.all("actually").but("filler"))
    return is_actually or any(span.start and said.pauses_after(span.start - 1) for span in said.find("corrects"))


def _past_the_lead_in(said: Statement) -> int:
    at = 0
    while at < len(said):
        past = said.past(at, "corrects")
        is_a_clause = past > at and said.pauses_after(past - 1)  # "update that, we are with..."
        if said.is_at(at, "change") and not is_a_clause and _ordered(said[at:]):
            break
        if past == at:
            past = next((span.stop for span in said.find("amends") if span.start == at), at)
        if past == at + 1 and (not _denies_nothing(said, at) if said.is_at(at, "not") else _begins_a_name(said, at)):
            break
        if (
            past == at
            and said.parts[at].means("opener", "please", "could_you")
            and not said.is_at(at, "determiner", "verb")
        ):
            past = at + len(said.parts[at].phrase)
        if past == at:
            past = next((end for end in range(at + 1, len(said)) if said.pauses_after(end - 1)), at)
            past = past if _is_only_a_cue(said[at:past]) else at
        if past == at:
            break
        at = past
    return at


def _begins_a_name(said: Statement, at: int) -> bool:
    """Tell "wait times are long" from "wait, times have changed" and "wait the bins go out on Friday"."""
    if said.pauses_after(at) or said.is_at(at, "adverb", "joint") or (rest := said[at + 1 :]).verb is None:
        return False
    is_someone = rest.is_at(0, "being") or (rest.is_capitalised(0) and not rest.grammar.lexicon.capitalises_nouns)
    return rest.may_be_a_noun(0) and not is_someone and not rest.said.starts("remember")


def _denies_nothing(said: Statement, at: int) -> bool:
    """Tell the "no" of "no it's Thursday" from that of "no pets upstairs"."""
    rest = said[at + 1 :]
    if said.pauses_after(at) or rest.is_at(0, "amends", "corrects", "determiner", "speaker") or rest.is_a_pronoun(0):
        return True
    return bool(rest.values) and not rest.frame and len(_clauses(said[at:])) == 1


def _before_the_last_cue(said: Statement) -> int:
    """Cut off "..., sorry" and "..., update that"."""
    last = next((span.start for span in said.find("amends", "corrects") if span.stop == len(said) and span.start), None)
    start = next((at for at in range(len(said) - 1, 0, -1) if said.pauses_after(at - 1)), None)
    if start and _is_only_a_cue(said[start:]):
        return start
    if not last or said.is_at(last, "not"):
        return len(said)
    # With no comma, one word may as well end a statement: "visitors have to wait".
    is_a_cue = (last < len(said) - 1 and said.is_at(last, "corrects")) or said.is_at(last, "adverb")
    return last if is_a_cue or not said[:last].frame else len(said)


def _is_only_a_cue(clause: Statement) -> bool:
    has_a_noun = any(
        clause.parts[at].is_word and not clause.is_at(at, "news", "amends", "corrects", "light", "change")
        for at in range(len(clause))
    )
    return clause.has("news", "amends", "corrects") and not has_a_noun and not clause.values


def _ordered(said: Statement) -> tuple[Statement, Statement] | None:
    """Read "change Tuesday to Thursday" and "change the bin day from Tuesday to Thursday"."""
    start = said.past(0, "change")
    if not start or not (into := [span for span in said.find("into") if start < span.start and span.stop < len(said)]):
        return None
    value = next((each for each in said.values[::-1] if each.end == len(said) and each.sort is not Sort.PLACE), None)
    joint = next(
        (span for span in into[::-1] if value and span.stop >= value.lead and span.stop <= value.start), into[-1]
    )
    return said[joint.stop :], said[start : joint.start]


def _moved(said: Statement) -> tuple[Statement, Statement] | None:
    """Read "it has moved from Tuesday to Thursday"."""
    for start, into in product(said.find("from"), said.find("into")) if said.has("news") else ():
        if (said.verb or 0) < start.start and start.stop < into.start and into.stop < len(said):
            return said.like(f"{said[: start.start].text} {said[into.start :].text}"), said[start.stop : into.start]
    return None


def _about(said: Statement) -> tuple[Statement, Statement] | None:
    """Read "about the ladder, it is in the shed". Like what is denied, the topic shows which fact is meant."""
    start = said.past(0, "preposition")
    end = said.name_at(start).stop if start or said.is_at(0, "determiner") else 0
    if not end or not (rest := said[end:]):
        return None
    return (rest, said[:end]) if said.pauses_after(end - 1) or (rest.is_a_pronoun(0) and rest.verb in (0, 1)) else None


def _last_fragment(said: Statement) -> int | None:
    """Return where a last clause begins that gives only a value, if what comes before it gives none."""
    for at in range(1, len(said)):
        is_a_start = said.pauses_after(at - 1) or (said.is_a_pronoun(at) and not said.is_at(at, "owner"))
        if is_a_start and all(value.lead >= at for value in said.values):
            last = said[said.past(at, "corrects") :]
            if last.values and not last.frame:
                return at if said.pauses_after(at - 1) or last.verb in (0, 1) else None
    return None


def _contrasted(said: Statement) -> tuple[Statement, Statement] | None:
    """Read "Thursday, not Tuesday" and "it is not under the mat any more, it is in the shed"."""
    clauses = _clauses(said)
    denying = [each for each in clauses if each.has("not", "instead")]
    stating = [each for each in clauses if each not in denying]
    if len(denying) != 1 or len(stating) != 1:
        return None
    [denied], [stated] = denying, stating
    # "I like tea, but not with milk" denies nothing that was said before.
    is_a_second_matter = denied is clauses[1] and denied.is_at(0, "joint") and not denied.has("instead")
    return None if is_a_second_matter else (stated[stated.past(0, "joint") :], denied)


def _clauses(said: Statement) -> list[Statement]:
    """Cut at punctuation, and where dictation runs a second clause on."""
    # What follows "if" or "while" is a condition, which neither denies nor affirms anything.
    main = next((at for at, part in enumerate(said.parts) if part.means("if", "when", "while", "because")), len(said))
    runs_on = [at for at in range(1, main) if _denies(said, at) or _affirms(said, at)]
    cuts = [at for at in range(1, len(said)) if said.pauses_after(at - 1) or at in runs_on]
    return [said[start:end] for start, end in pairwise([0, *cuts, len(said)])]


def _denies(said: Statement, at: int) -> bool:
    """Tell the "not" of "Thursday not Tuesday" from that of "she does not eat meat"."""
    if not any(span.start == at for span in said.find("not", "instead")) or said[:at].has("not"):
        return False
    rest = said[said.past(at, "not", "instead", "news") :]
    follows_a_name = said.verb is None and said.may_be_a_noun(at - 1)
    follows_more = _has_said_something(said, at) and not said.is_at(at - 1, "joint", "adverb", *VERBS)
    return bool(rest) and rest.verb is None and (follows_a_name or follows_more)


def _affirms(said: Statement, at: int) -> bool:
    """Tell where what does hold begins, after a denial: "it isn't Tuesday it's Thursday"."""
    if not any(span.stop < at for span in said.find("not")) or said.is_at(at - 1, "copula", "speaker", "preposition"):
        return False
    if len(said.values) == 2 and said.values[0].end == said.values[1].lead == at:  # "not Sunday Monday"
        return True
    has_a_pronoun = said.is_a_pronoun(at) and not said.is_at(at, "owner") and said[at:].verb in (0, 1)
    return (
        has_a_pronoun or said.parts[at].means("but") or (said.is_at(at, "implies_it") and _has_said_something(said, at))
    )


def _has_said_something(said: Statement, at: int) -> bool:
    return any(value.end <= at for value in said.values) or (said.verb is not None and said.verb < at - 1)
