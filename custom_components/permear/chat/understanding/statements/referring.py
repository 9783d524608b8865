"""Putting what "he" or "it" stands for in its place, from what the resident said before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..senses import QUESTION_WORDS
from .correction import Correction
from .grammar import Use
from .sentence import PRONOUNS, VERBS
from .statement import Statement
from .values import LENGTH, Sort

_LONGEST_NAME = 6


@dataclass(frozen=True, slots=True)
class _Referent:
    text: str
    is_a_being: bool
    is_plural: bool
    gender: Use | None


def pronoun_in(statement: Statement) -> int | None:
    """Return the position of a pronoun that nothing in the statement itself can explain."""
    subject = statement.subject
    for at in range(len(statement)):
        if statement.is_at(at, "joint") or (at and statement.pauses_after(at - 1) and at > subject.start):
            break
        if statement.is_at(at, "dummy") or not (statement.is_a_pronoun(at) or _is_a_place(statement, at)):
            continue
        is_the_subjects = at >= subject.stop > 0 and not statement.is_at(subject.start, "speaker")
        follows_a_name = at > 1 and statement.is_capitalised(0) and statement.is_a_being(range(1))
        is_own = statement.is_at(at, "owner") and (is_the_subjects or (follows_a_name and not statement.has("speaker")))
        if not (is_own or _takes_up_a_noun(statement, at) or _only_opens_it(statement, at)):
            return at
    return None


def _takes_up_a_noun(statement: Statement, at: int) -> bool:
    """Tell "the lid needs a brick on it" and "the kiln cools before it is opened" from "the red key opens it"."""
    if at < statement.subject.stop or statement.verb is None or at <= statement.verb:
        return False
    since_the_verb = range(statement.verb + 1, at)
    if statement.is_at(at - 1, "preposition") and statement.is_at(at + 1, *VERBS):  # "...until it is cold"
        return any(_fits(statement, at, each) for each in _referents(statement[:at]))
    is_far_on = any(statement.may_be_a_noun(each) or statement.gives_a_value(each) for each in since_the_verb)
    is_far_on |= bool(since_the_verb) and statement[at:].verb == 1  # "...is finished once it stays low"
    has_a_subject = bool(statement.subject) and not statement.is_at(statement.subject.start, "speaker")
    subject = next(_referents(statement), None) if has_a_subject else None
    return is_far_on and subject is not None and _fits(statement, at, subject)


def _is_a_place(statement: Statement, at: int) -> bool:
    return statement.is_at(at, "there") and statement.place is None


def _only_opens_it(statement: Statement, at: int) -> bool:
    """Tell "it is bin day on Tuesday", which says what it is about."""
    if at > 0 or not statement.is_at(at, "it") or statement.is_at(at, "he", "she", "they"):
        return False
    picks_one_out = statement.said[2:-1].has("who", "that")  # "it is Maya who likes it warm"
    if picks_one_out and statement.is_at(statement.verb or 0, "copula"):
        return True
    if any(value.unit == LENGTH for value in statement.values):  # "it takes an hour to heat the water"
        return any(statement.parts[span.start].means("to") for span in statement.find("preposition"))
    has_a_day = any(value.sort is Sort.DAY for value in statement.values)
    return has_a_day and len(statement.frame) > 1 and not statement.has("verb", "light")


def standing_alone(statement: Statement, earlier: Sequence[Statement]) -> str | None:
    """Return its text with a name for its pronoun, or None if there is none to give. The latest words come first."""
    if (at := pronoun_in(statement)) is None:
        # Portuguese may leave the pronoun out.
        lacks_one = statement.is_at(0, "implies_it") and not statement.is_at(0, "dummy")
        found = next((each for said in earlier[:1] for each in _referents(said)), None) if lacks_one else None
        return f"{found.text} {statement.text[0].lower()}{statement.text[1:]}" if found else statement.text
    for said in earlier:
        if statement.is_at(at, "there"):
            if place := said.place:
                return statement.spliced([(at, at + 1, said.words_in(range(place.lead, place.end)))])
        elif fitting := [each for each in _referents(said) if _fits(statement, at, each)]:
            # After an order to a device, it may as well mean someone who was spoken of before that.
            is_an_order = not (said.is_whole or said.said.has_question_mark)
            others = _beings_in([other for other in earlier if other is not said]) if is_an_order else []
            is_unclear = any(_fits(statement, at, each) for each in others)
            return None if is_unclear else with_name(statement, at, fitting[0].text)
    # "They collect the bins on Tuesday" and "the sun is there by noon" need nobody, unless someone was just named.
    is_anyone = statement.is_at(at, "they") and not _beings_in(earlier[:1])
    is_vague = (is_anyone or statement.is_at(at, "there")) and not statement.is_at(at, "she", "owner")
    return statement.text if is_vague and len(statement.frame) > 1 else None


def _beings_in(statements: Sequence[Statement]) -> list[_Referent]:
    return [each for said in statements for each in _referents(said) if each.is_a_being]


def with_name(statement: Statement, at: int, name: str) -> str:
    """Return its text with a name in the place of the pronoun at a position."""
    grammar, pronoun, end = statement.grammar, statement.phrase.tokens[at].text, at + 1
    named = statement.like(name)
    if at and named.is_at(0, "determiner"):
        name = name[0].lower() + name[1:]
    has_a_noun = end < len(statement) and statement.may_be_a_noun(end)
    if statement.is_at(at, "owner") and (has_a_noun or not statement.is_at(at, "determiner")):
        bare = named[1:].text if named.keys[0] in grammar.definite.values() else name
        name = grammar.forms["owner"].format(name=name, bare=bare or name, pronoun=pronoun)
    elif statement.is_at(at, "inflected", "there"):
        name = f"{pronoun} ({name})"
    for size in (2, 1):
        if rest := grammar.spelled_out.get(statement.phrase[at : at + size].key):
            return statement.spliced([(at, min(at + size, len(statement)), f"{name} {rest}")])
    return statement.spliced([(at, end, name)])


def name_in(answer: Statement) -> str | None:
    """Return the "the dog" of "I mean the dog", if an answer is no more than a name."""
    named = Correction.of(answer).stated
    named = named[named.past(named.is_a_pronoun(0), "copula", "preposition") :]
    is_a_name = 0 < len(named) <= _LONGEST_NAME and named.verb is None and named.said.has("word")
    is_a_question = named.said.starts(*QUESTION_WORDS)
    return (
        named.phrase.text if is_a_name and not is_a_question and not named.said.has("operate", "what", "not") else None
    )


def subject_of(said: Statement) -> str | None:
    """Return what a statement is about, in its own words."""
    return next((each.text for each in _referents(said)), None)


def _fits(statement: Statement, at: int, referent: _Referent) -> bool:
    may_be = {use for use in PRONOUNS if statement.is_at(at, use)}
    if referent.is_plural:
        return "they" in may_be
    if may_be.isdisjoint(("he", "she")):
        is_a_person = referent.is_a_being and referent.gender and not statement.grammar.lexicon.capitalises_nouns
        return "it" in may_be and not is_a_person
    if referent.gender is None:
        return referent.is_a_being
    # Where a thing has a gender, its pronoun is listed under "it" too.
    return ("he" if referent.gender == "male" else "she") in may_be and (referent.is_a_being or "it" in may_be)


def _referents(said: Statement) -> Iterator[_Referent]:
    """Yield the likeliest first: the subject with its name, then the others who are named."""
    subject = said.subject if said.verb and not said.said.has("what", "where", "who", "what_time", "how") else range(0)
    is_named = bool(subject) and not (
        said.is_at(subject.start, "speaker", "indefinite") or said.is_a_pronoun(subject.start)
    )
    others = list(_names_in(said, subject.stop))
    spans = [subject] * (is_named and len(subject) <= _LONGEST_NAME) + others
    if not spans:
        return
    lead, ending = spans[0], said.splitter.vocabulary.is_ending
    owner = next((at for at in lead[:-1] if ending and said.keys[at].endswith(ending)), None)
    if name := _name_given(said, lead):
        if owner is not None:  # "the dog's name is Rex"
            lead = range(lead.start, owner + 1)
        yield _referent(said, lead, name)
    elif owner is not None:  # of "Tom's school", "it" is the school and "he" is Tom
        whole = _referent(said, lead)
        yield _Referent(whole.text, False, whole.is_plural, None)
        yield _referent(said, range(lead.start, owner + 1))
    else:
        # Of "Lucy bought a kayak", "it" is the kayak.
        things = [span for span in spans[1:] if span.start - 1 == said.verb and not said.is_a_being(span)]
        has_an_object = said.is_a_being(lead) and said.verb is not None and not said.is_at(said.verb, "copula")
        yield from (_referent(said, span) for span in things if has_an_object)
        yield _referent(said, lead)
    yield from (_referent(said, span) for span in spans[1:] if said.is_a_being(span))


def _names_in(said: Statement, start: int) -> Iterator[range]:
    at = start
    while at < len(said):
        is_capitalised = at > 0 and said.is_capitalised(at) and not said.pauses_after(at - 1)
        begins_one = (said.is_at(at, "determiner") or is_capitalised) and not said.is_a_pronoun(at)
        span = said.name_at(at) if begins_one and not said.is_at(at, "speaker") else range(0)
        if 0 < len(span) <= _LONGEST_NAME:
            yield span
        at = max(span.stop, at + 1)


def _name_given(said: Statement, lead: range) -> str:
    """Return the "Rex" of "our dog is called Rex" and "our vet is Rex"."""
    start = said.past(lead.stop, "copula", "naming", "adverb", "news")
    has_an_article = start + 2 == len(said) and said.is_at(start, "male", "female") and said.is_at(start, "determiner")
    start += has_an_article and not said.grammar.lexicon.capitalises_nouns  # "é o Gilmar"
    span = said.name_at(start) if lead.stop < start < len(said) and not said.is_at(start, "determiner") else range(0)
    is_capitalised = bool(span) and said.is_capitalised(start) and said.is_a_being(lead)
    has_a_title = len(span) > 1 and said.is_at(start, "being")
    is_called = any(said.is_at(at, "naming") for at in range(lead.start, start))
    return said.words_in(span) if span and (is_called or is_capitalised or has_a_title) else ""


def _referent(said: Statement, span: range, name: str = "") -> _Referent:
    ending = said.splitter.vocabulary.is_ending
    first, *others = said.words_in(span).removesuffix(ending).split()
    text = " ".join([said.grammar.definite.get(said.keys[span.start], first), *others, name]).strip()
    genders: list[Use] = [use for at in span for use in ("male", "female") if said.is_at(at, use)]
    return _Referent(
        text, bool(name) or said.is_a_being(span), not name and _is_plural(said, span), next(iter(genders), None)
    )


def _is_plural(said: Statement, span: range) -> bool:
    """Tell "the keys" from "the glass", "the dog's" and "my brother James"."""
    last = said.keys[span[-1]]
    has_the_ending = last.endswith(said.grammar.plural_endings) and not last.endswith(("ss", "'s"))
    ends_in_a_name = len(span) > 2 and said.is_capitalised(span[-1])
    is_joined = any(said.parts[at].means("and") for at in span)
    is_led = said.is_at(span.start, "determiner") or "'" in said.keys[span.start]
    return is_joined or (has_the_ending and is_led and not ends_in_a_name)
