"""Whether a statement puts an older one right, and what holds then.

In doubt the two are apart: both are kept, and the newer is given first. What is replaced stays in the history.
"""

from itertools import product
from math import inf

from ....core.fact import Bearing
from .correction import Correction
from .referring import pronoun_in, subject_of, with_name
from .statement import SPEAKER, Sort, Statement, Value

_LONGEST_FRAGMENT = 4
# A cat that is fed at 7 may be fed at 18 too.
_HOURS_APART = 5
_ENDING = 6

type _Pairs = list[tuple[Value, Value]]


def revise(new: Correction, old: Statement, *, is_in_focus: bool) -> tuple[Bearing, str]:
    """Return how far it takes the place of the old, and the text that would. That is in focus if it was just said."""
    stated, denied = new.stated, new.denied
    if not stated or (stated.has("also") and denied is None):
        return Bearing.NONE, stated.text
    is_quoted = denied is not None and _quotes(denied, old)
    if denied is not None and not is_quoted and (new.is_an_order or not stated.frame):
        is_in_focus = is_in_focus and not denied.frame
    is_meant = (is_in_focus or is_quoted) and new.is_marked
    if (
        is_meant
        and (not stated.is_whole or _only_puts_it(stated))
        and (text := _completed(new, old, is_quoted=is_quoted))
    ):
        is_named = is_quoted and denied is not None and (bool(denied.frame) or new.is_an_order)
        return Bearing.SURE if is_in_focus or is_named else Bearing.LIKELY, text
    if (at := pronoun_in(stated)) is not None and at == stated.subject.start:
        subject = (
            old.words_in(old.subject) if old.is_whole and SPEAKER not in old.telling(old.subject) else subject_of(old)
        )
        if not is_meant or not subject:
            return Bearing.NONE, stated.text
        stated = stated.like(with_name(stated, at, subject))
    if stated.verb is None and not (stated.values and stated.frame):
        return Bearing.NONE, stated.text
    bearing, changed = _bearing(new, stated, old, is_meant=is_meant, is_quoted=is_quoted), _changed(stated, old)
    # What it leaves out still holds: "the dentist is at 4 now" keeps the day.
    says_less = stated.frame < old.frame or (stated.frame == old.frame and len(stated.values) < len(old.values))
    is_clumsy = stated.frame == old.frame and (stated.verb is None or stated.is_at(stated.verb, "news"))
    if new.is_marked and changed and (says_less or is_clumsy) and _fits_into(stated, old):
        return bearing, _spliced(stated, old, changed)
    return bearing if stated.is_whole or not new.is_marked or stated.verb == 0 else Bearing.NONE, stated.text


def _only_puts_it(stated: Statement) -> bool:
    """Tell "I have put it in the shed", which is about "it" and not about who did that."""
    is_the_object = (
        (at := pronoun_in(stated)) is not None and at >= stated.subject.stop and not stated.is_at(at, "owner")
    )
    return is_the_object and stated.has("light") and stated.frame <= stated.telling(stated.subject)


def _quotes(denied: Statement, old: Statement) -> bool:
    """Tell whether all that is denied is in the old statement."""
    places = [range(each.start, each.end) for each in denied.values if each.sort is Sort.PLACE]
    marks = set[str]().union(*map(denied.telling, denied.find("instead", "joint")))
    words = denied.topic.union(*map(denied.telling, places)) - marks
    others = [value for value in denied.values if value.sort is not Sort.PLACE]
    are_its_values = all(any(_is_the_same(value, other) for other in old.values) for value in others)
    return bool(words or others) and words <= old.telling(old.whole) and are_its_values


def _completed(new: Correction, old: Statement, *, is_quoted: bool) -> str | None:
    """Put a fragment, such as "on Thursday", in its place in the old statement."""
    stated = new.stated
    if stated.has("not"):
        return None
    if stated.values and (stated.topic <= old.frame or _only_puts_it(stated)):
        changed = _changed(stated, old, new.denied if is_quoted else None)
        if changed and _fits_into(stated, old, new.denied if is_quoted else None):
            return _spliced(stated, old, changed)
        if changed and stated.verb is not None and (subject := subject_of(old)):  # "it has moved to the shed"
            return (
                with_name(stated, at, subject) if (at := pronoun_in(stated)) is not None else f"{subject} {stated.text}"
            )
    start = stated.past(stated.is_a_pronoun(0), "copula", "naming", "news", "adverb", "into")
    end = next((span.start for span in stated.find("news") if span.stop == len(stated)), len(stated))
    words = stated[start:end]
    if (
        not 0 < len(words) <= _LONGEST_FRAGMENT
        or words.verb is not None
        or not any(map(words.may_be_a_noun, words.whole))
    ):
        return None
    if words.values and not (len(words.values) == 1 and words.values[0].sort is Sort.PLACE):
        return None
    span = _denied_in(old, new.denied) if is_quoted and new.denied else None
    # "No worries" corrects nothing.
    is_a_value = new.is_explicit or new.is_an_order or start > 0 or words.is_at(0, "determiner", "preposition")
    if not span and (is_a_value or (old.has("single", "naming") and words.text[0].isupper())):
        span = _last_name(old)
        is_an_adjective = start > 0 and not (
            old.has("single", "naming") or words.is_at(0, "determiner") or words.text[0].isupper()
        )
        span = None if is_an_adjective and not new.is_explicit else span
    if not span:
        return None
    first = span.start
    while first and (
        (old.is_at(first - 1, "determiner") and words.is_at(0, "determiner", "preposition"))
        or (old.is_at(first - 1, "preposition") and words.is_at(0, "preposition"))
    ):
        first -= 1
    return old.spliced([(first, span.stop, words.phrase.text)])


def _denied_in(old: Statement, denied: Statement) -> range | None:
    """Return where the old statement has the words that are denied, past its subject if any are."""
    stems = denied.telling(range(len(denied)))
    found = [at for at in range(len(old)) if old.telling(range(at, at + 1)) & stems]
    later = [at for at in found if at not in old.subject]
    if not later:  # "change the password to..." names the matter, and "Tom, not Tim" the subject
        return (
            range(found[0], found[-1] + 1) if found and denied.has("not", "instead") and denied.verb is None else None
        )
    last = _last_name(old)
    return (
        range(max(later[0], last.start), later[-1] + 1)
        if last and later[-1] in last
        else range(later[-1], later[-1] + 1)
    )


def _last_name(old: Statement) -> range | None:
    """Return the words at its end that say what, who or where."""
    if old.verb is None:
        return None
    is_verb_last = old.verb == len(old) - 1
    if place := next((value for value in old.values if value.sort is Sort.PLACE), None):
        return range(old.past(place.start, "determiner"), place.end)
    start = end = len(old) - is_verb_last
    first = 1 if is_verb_last else old.past(old.verb + 1, "copula", "naming")
    while (
        start > first and not old.is_at(start - 1, "preposition", "determiner") and not (is_verb_last and start < end)
    ):
        start -= 1
    return range(start, end) or None


def _is_the_same(one: Value, other: Value) -> bool:
    return one.sort is other.sort and one.meaning == other.meaning


def _paired(new: Statement, old: Statement, denied: Statement | None = None) -> _Pairs:
    """Give each new value the one old value that it can stand for."""
    pairs = []
    for value in new.values:
        alike = [other for other in old.values if value.is_like(other)]
        named = [other for other in alike if denied and any(_is_the_same(other, each) for each in denied.values)]
        same = [other for other in alike if _is_the_same(other, value)]
        alike = named or same[:1] or [other for other in alike if other.unit == value.unit] or alike
        led = [other for other in alike if old.keys[other.lead : other.start] == new.keys[value.lead : value.start]]
        if len(alike) == 1 or len(alike := led) == 1:
            pairs.append((value, alike[0]))
    return pairs if len({other for _, other in pairs}) == len(pairs) else []


def _fits_into(new: Statement, old: Statement, denied: Statement | None = None) -> bool:
    is_a_move = any(value.sort is Sort.PLACE and new.is_at(value.lead, "towards") for value in new.values)
    return not is_a_move and len(_paired(new, old, denied)) == len(new.values)


def _changed(new: Statement, old: Statement, denied: Statement | None = None) -> _Pairs:
    return [pair for pair in _paired(new, old, denied) if not _is_the_same(*pair)]


def _spliced(new: Statement, old: Statement, changed: _Pairs) -> str:
    changes = []
    for value, other in changed:
        is_led = value.lead < value.start and other.lead < other.start
        is_led &= value.sort is Sort.PLACE or not new.is_at(value.lead, "into")
        words = new.words_in(range(value.lead if is_led else value.start, value.end))
        start, end = other.lead if is_led else other.start, other.end
        if value.sort is Sort.FIGURE and _is_bare(new, value) and _has_a_unit_word(old, other):  # "no, 20"
            end = other.start + 1
        changes.append((start, end, words[0].lower() + words[1:] if is_led else words))
    return old.spliced(changes)


def _is_bare(statement: Statement, value: Value) -> bool:
    times = statement.parts[value.start].times
    return value.end - value.start == 1 and (value.unit is None or len(times) == 2)


def _has_a_unit_word(statement: Statement, value: Value) -> bool:
    return value.unit is not None and not any(map(str.isdigit, "".join(statement.keys[value.start + 1 : value.end])))


def _bearing(new: Correction, stated: Statement, old: Statement, *, is_meant: bool, is_quoted: bool) -> Bearing:
    changed = _changed(stated, old)
    if stated.frame == old.frame and stated.frame:
        if stated.has("not") or old.has("not"):
            is_opposite = stated.has("not") != old.has("not") and not changed
            return Bearing.SURE if is_opposite and len(stated.values) <= len(old.values) else Bearing.NONE
        if changed:
            return _of_new_values(stated, old, changed, is_marked=new.is_marked)
        if not new.is_marked:
            return Bearing.NONE
    if _are_apart(stated, old) and not is_quoted:
        return Bearing.NONE
    subject, other = stated.telling(stated.subject), old.telling(old.subject)
    if (
        subject == other
        and subject
        and (_names_a_single_thing(stated, old) or (stated.has("naming") and old.has("naming")))
    ):
        return Bearing.SURE
    if not new.is_marked:
        return _of_other_words(stated, old, changed)
    is_about_it = bool(other) and other <= stated.frame | subject and subject <= other | {SPEAKER}
    if is_about_it or set() < subject <= other:
        return Bearing.SURE if is_quoted else _of_the_same_subject(new, stated, old, is_meant=is_meant)
    are_related, amends_it = _are_related(stated, old), is_meant and (new.amends or is_quoted)
    if subject > other and not amends_it:  # "the baby's bedtime" is not "bedtime"
        return Bearing.NONE
    has_its_matters = stated.concepts(stated.whole) == old.concepts(old.whole)
    if is_quoted or (changed and are_related and (is_meant or has_its_matters)):
        return Bearing.SURE if amends_it else Bearing.LIKELY
    is_comparable = bool(changed) or not (stated.values or old.values)
    return Bearing.POSSIBLE if is_comparable or are_related else Bearing.NONE


def _of_other_words(new: Statement, old: Statement, changed: _Pairs) -> Bearing:
    """Weigh what is put differently, with nothing to say that it is a change. Only a model can tell."""
    has_the_subject = set() < new.telling(new.subject) == old.telling(old.subject)
    if changed and len(changed) == len(old.values):
        is_at_about_that_hour = (
            has_the_subject and not new.predicate & old.predicate and _hours_between(new, old, changed) < _HOURS_APART
        )
        shares_part_of_it = not has_the_subject and new.telling(new.subject) & old.telling(old.subject)
        return (
            Bearing.POSSIBLE
            if (_are_related(new, old) and not shares_part_of_it) or is_at_about_that_hour
            else Bearing.NONE
        )
    # A thing is one make, and a person many things.
    is_of_a_thing = has_the_subject and not (new.values or old.values or old.is_a_being(old.subject))
    return Bearing.POSSIBLE if is_of_a_thing and _verb_of(new) == _verb_of(old) else Bearing.NONE


def _of_the_same_subject(new: Correction, stated: Statement, old: Statement, *, is_meant: bool) -> Bearing:
    """Weigh news of the same person or thing, which may be on another matter."""
    changed, are_related, has_the_verb = (
        _changed(stated, old),
        _are_related(stated, old),
        _verb_of(stated) == _verb_of(old),
    )
    other = old.telling(old.subject)
    is_of_oneself, is_comparable = SPEAKER in other, bool(changed) or not (stated.values or old.values)
    says_no_more = not stated.frame - stated.telling(stated.subject) - other or not old.frame - other
    if changed and (are_related or is_meant or (says_no_more and not is_of_oneself)):
        return Bearing.SURE
    if is_comparable and are_related and (is_meant or new.is_explicit or stated.has("not") != old.has("not")):
        return Bearing.SURE
    if (
        is_comparable
        and has_the_verb
        and is_meant
        and new.amends
        and (new.is_explicit or not old.is_a_being(old.subject))
    ):
        return Bearing.SURE
    hours = _hours_between(stated, old, changed)
    if are_related or is_meant or hours < _HOURS_APART or (not is_of_oneself and (changed or has_the_verb)):
        return Bearing.LIKELY
    return Bearing.POSSIBLE if is_comparable and hours == inf else Bearing.NONE


def _are_related(new: Statement, old: Statement) -> bool:
    """Tell whether they are on one matter. That they have one subject does not show it."""
    # A place that only one of them has is part of what is done: "ins Bett".
    with_places = sum(any(value.sort is Sort.PLACE for value in each.values) for each in (new, old)) == 1
    concepts = new.concepts(new.whole, with_places=with_places) & old.concepts(old.whole, with_places=with_places)
    if new.telling(new.subject) == old.telling(old.subject):
        concepts -= new.concepts(new.subject)
    return bool(concepts or new.predicate & old.predicate)


def _of_new_values(new: Statement, old: Statement, changed: _Pairs, *, is_marked: bool) -> Bearing:
    """Weigh two statements that differ only in their values. With several, one may be the condition of another."""
    sorts, value = {value.sort for value, _ in changed}, changed[0][0]
    unpaired = {each.sort for each in new.values} ^ {each.sort for each in old.values}
    if is_marked:
        is_a_special_case = len(new.values) > len(old.values) and Sort.FIGURE not in unpaired
        return Bearing.LIKELY if is_a_special_case or (len(changed) > 1 and Sort.PLACE in sorts) else Bearing.SURE
    if len(changed) > 1 or unpaired or len(new.values) != len(old.values):
        is_an_appointment = sorts | unpaired == {Sort.DAY, Sort.FIGURE} and Sort.DAY in sorts
        return Bearing.LIKELY if is_an_appointment else Bearing.NONE
    if new.has("indefinite") and new.is_at(new.subject.start, "indefinite"):
        return Bearing.NONE  # "there is a torch in the hall"
    if value.sort is Sort.PLACE:
        only_locates = new.frame == new.telling(new.subject) - {SPEAKER} or new.has("light")
        return Bearing.NONE if len(new.values) > 1 else Bearing.SURE if only_locates else Bearing.POSSIBLE
    is_what_someone_does = new.is_a_being(new.subject) and new.frame != new.telling(new.subject)
    may_be_once_more = (
        new.has("past")
        or (value.sort is Sort.DAY and is_what_someone_does)
        or _HOURS_APART <= _hours_between(new, old, changed) < inf
    )
    return Bearing.LIKELY if may_be_once_more else Bearing.SURE


def _hours_between(new: Statement, old: Statement, changed: _Pairs) -> float:
    """Return how far a time of day has moved, or `inf` if none has."""
    gaps = (
        abs(one.hour - two.hour)
        for value, other in changed
        if value.lead < value.start and other.lead < other.start
        for one, two in product(new.parts[value.start].times, old.parts[other.start].times)
    )
    return min((min(gap, 24 - gap) for gap in gaps), default=inf)


def _are_apart(new: Statement, old: Statement) -> bool:
    """Tell the front door from the back door, Tom from Anna, and going to bed from getting up."""
    subject, other = new.telling(new.subject), old.telling(old.subject)
    if subject - other and other - subject and SPEAKER not in subject | other:
        # "Autoschlüssel" and "Ersatzschlüssel" share a word too.
        shares_a_word = any(a == b or a[-_ENDING:] == b[-_ENDING:] for a, b in product(subject, other))
        are_two = new.is_a_being(new.subject) and old.is_a_being(old.subject)
        if shares_a_word or (are_two and not new.concepts(new.subject) & old.concepts(old.subject)):
            return True
    matters, others = new.concepts(new.whole), old.concepts(old.whole)
    return bool(matters - others and others - matters and new.values and old.values)


def _names_a_single_thing(new: Statement, old: Statement) -> bool:
    """Tell "the password is..." and "my favourite colour is...", of which there is one at a time."""
    return all(
        each.verb is not None
        and each.is_at(each.verb, "copula")
        and any(each.is_at(at, "single") for at in each.subject)
        and all(value.sort is not Sort.PLACE for value in each.values)
        and len(each.frame - each.telling(each.subject)) <= 2
        for each in (new, old)
    )


def _verb_of(statement: Statement) -> set[str]:
    return statement.telling(range(statement.verb, statement.verb + 1)) if statement.verb is not None else set()
