"""How far one whole statement takes the place of another. In doubt they are apart, and both are kept."""

import re
from itertools import product
from math import inf

from ....core.fact import Bearing
from .correction import Correction
from .matters import are_apart, have_other_labels, name_two_things, unlabelled
from .sentence import SPEAKER
from .splicing import Pairs, changes
from .statement import Statement
from .values import CLOCK, Sort, Value

# A cat that is fed at 7 may be fed at 18 too.
_HOURS_APART = 5
_YEAR = re.compile(r"(19|20)\d\d")


def weigh(new: Correction, stated: Statement, old: Statement, *, is_meant: bool, is_quoted: bool) -> Bearing:
    """Weigh what a correction states. The old statement `is_meant` if the words or the focus point to it."""
    changed = changes(stated, old)
    if not is_quoted and name_two_things(stated, old):
        return Bearing.NONE
    if not is_quoted and have_other_labels(stated, old):
        is_the_same_otherwise = not changed and unlabelled(stated) == unlabelled(old)
        return Bearing.LIKELY if new.is_marked and is_the_same_otherwise else Bearing.NONE
    if stated.frame == old.frame and stated.frame:
        if stated.has("not") or old.has("not"):
            is_opposite = stated.has("not") != old.has("not") and not changed
            return Bearing.SURE if is_opposite and len(stated.values) <= len(old.values) else Bearing.NONE
        if changed:
            return _of_new_values(stated, old, changed, is_marked=new.is_marked)
        if not new.is_marked:
            return Bearing.NONE
    says_it_of_another = (
        stated.about.isdisjoint(old.about) and set() < stated.frame - stated.about == old.frame - old.about
    )
    if is_meant and new.is_explicit and says_it_of_another and not changed:  # "my mistake, Tom has the ladder"
        return Bearing.SURE
    if not is_quoted and (are_apart(stated, old) or (stated.has("not") and old.has("not"))):
        return Bearing.NONE
    if set() < stated.about == old.about and (_has_one_value(stated) and _has_one_value(old)):
        return Bearing.SURE
    if not new.is_marked:
        return _of_other_words(stated, old, changed)
    names_the_old = set() < old.about <= stated.frame | stated.about and stated.about <= old.about | {SPEAKER}
    is_its_owner = stated.about < old.about and stated.is_a_being(stated.subject)  # Tom is not Tom's bike
    if names_the_old or (set() < stated.about <= old.about and (is_quoted or not is_its_owner)):
        return Bearing.SURE if is_quoted else _of_the_same_subject(new, stated, old, is_meant=is_meant)
    if is_quoted:
        return Bearing.SURE
    return _of_another_subject(new, stated, old, is_meant=is_meant)


def _of_new_values(new: Statement, old: Statement, changed: Pairs, *, is_marked: bool) -> Bearing:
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
    if value.sort is not Sort.PLACE:
        return Bearing.LIKELY if _may_be_one_more(new, old, changed) else Bearing.SURE
    if len(new.values) > 1:
        return Bearing.NONE
    if any(span.start < value.lead for span in new.find("indefinite")):  # "I keep a torch in the car"
        return Bearing.POSSIBLE
    if _has_two_parts(new, value) and _has_two_parts(old, changed[0][1]):
        return Bearing.LIKELY
    only_locates = new.frame == new.about - {SPEAKER} or new.has("light")
    return Bearing.SURE if only_locates else Bearing.POSSIBLE


def _has_two_parts(statement: Statement, place: Value) -> bool:
    """Tell a place of which one part may say which thing is meant: "die Lampe im Flur von Tom ist"."""
    return any(statement.is_at(at, "preposition") for at in place.span[1:])


def _may_be_one_more(new: Statement, old: Statement, changed: Pairs) -> bool:
    """Tell whether a second day or figure may hold beside the first."""
    [(value, other)] = changed
    if any(new.is_at(at, "past") for at in new.subject):  # there is one "last backup"
        return False
    if new.has("past", "again") or _HOURS_APART <= _hours_between(new, old, changed) < inf:
        return True
    has_a_figure = any(each.sort is Sort.FIGURE and each is not value for each in new.values)
    if has_a_figure and (value.sort is Sort.DAY or value.unit == CLOCK):  # "20 degrees at 7:00"
        return True
    is_of_someone = new.is_a_being(new.subject)
    is_what_someone_does = is_of_someone and new.frame != new.about
    if value.sort is Sort.DAY:
        is_an_occasion = bool(new.parts[value.start].dates) and not new.has("lasts")
        return is_what_someone_does or is_an_occasion or new.has("several")
    is_a_year = value.lead < value.start and value.unit is None and _YEAR.fullmatch(new.words_in(value.span))
    numbers_a_thing = value.lead == value.start and value.unit is None and new.may_be_a_noun(value.start - 1)
    return (
        bool(is_a_year and not new.has("lasts"))
        or (is_of_someone and new.frame == new.about and value.unit != other.unit)  # an age, and a height
        or (is_what_someone_does and numbers_a_thing and not new.has("single", "light"))  # "the key for flat 12"
    )


def _of_other_words(new: Statement, old: Statement, changed: Pairs) -> Bearing:
    """Weigh what is put differently, with nothing to say that it is a change. Only a model can tell."""
    has_the_subject = set() < new.about == old.about
    if changed and len(changed) == len(old.values):
        is_near_that_hour = not new.predicate & old.predicate and _hours_between(new, old, changed) < _HOURS_APART
        is_alike = _are_related(new, old) and (has_the_subject or not new.about & old.about)
        return Bearing.POSSIBLE if is_alike or (has_the_subject and is_near_that_hour) else Bearing.NONE
    if has_the_subject and _says_who(new) and _says_who(old):
        return Bearing.LIKELY
    # A thing is of one make, while a person is many things.
    is_of_a_thing = has_the_subject and not (new.values or old.values or old.is_a_being(old.subject))
    return Bearing.POSSIBLE if is_of_a_thing and new.verb_stems == old.verb_stems else Bearing.NONE


def _of_the_same_subject(new: Correction, stated: Statement, old: Statement, *, is_meant: bool) -> Bearing:
    """Weigh news of the same person or thing, which may be on another matter."""
    changed, are_related = changes(stated, old), _are_related(stated, old)
    has_the_verb, is_of_oneself = stated.verb_stems == old.verb_stems, SPEAKER in old.about
    says_no_more = not stated.frame - stated.about - old.about or not old.frame - old.about
    if stated.has("not") and not (are_related or is_meant or says_no_more):  # "Tom no longer runs" ends only that
        return Bearing.NONE
    if changed and has_the_verb and _has_more(stated, old) and _has_more(old, stated):
        return Bearing.LIKELY  # "I buy bread at the baker's", and fish at the market
    if changed and (are_related or is_meant or (says_no_more and not is_of_oneself)):
        return Bearing.SURE
    is_of_that_matter = are_related and (is_meant or new.is_explicit or stated.has("not") != old.has("not"))
    takes_it_back = has_the_verb and is_meant and new.amends and (new.is_explicit or not old.is_a_being(old.subject))
    if _are_comparable(stated, old) and (is_of_that_matter or takes_it_back):
        return Bearing.SURE
    hours = _hours_between(stated, old, changed)
    if are_related or is_meant or hours < _HOURS_APART or (not is_of_oneself and (changed or has_the_verb)):
        return Bearing.LIKELY
    return Bearing.POSSIBLE if _are_comparable(stated, old) and hours == inf else Bearing.NONE


def _of_another_subject(new: Correction, stated: Statement, old: Statement, *, is_meant: bool) -> Bearing:
    """Weigh news whose subject may be the old one by another name."""
    are_related, amends_it = _are_related(stated, old), is_meant and new.amends
    if stated.about > old.about:  # "the baby's bedtime" is not "bedtime", nor "the router manual" the router
        return Bearing.LIKELY if amends_it and changes(stated, old) else Bearing.NONE
    has_its_matters = stated.concepts(stated.whole) == old.concepts(old.whole)
    if changes(stated, old) and are_related and (is_meant or has_its_matters):
        return Bearing.SURE if amends_it else Bearing.LIKELY
    tells_of_a_switch = any(stated.is_at(span.start, "light") for span in stated.find("news"))
    if _are_comparable(stated, old):
        return Bearing.LIKELY if is_meant and tells_of_a_switch else Bearing.POSSIBLE
    return Bearing.POSSIBLE if are_related else Bearing.NONE


def _has_more(one: Statement, other: Statement) -> bool:
    """Tell whether it has a word that the other lacks, other than a preposition."""
    return bool(one.frame - other.frame - one.stems(span.start for span in one.find("preposition")))


def _are_comparable(new: Statement, old: Statement) -> bool:
    return bool(changes(new, old)) or not (new.values or old.values)


def _are_related(new: Statement, old: Statement) -> bool:
    """Tell whether they are on one matter. That they have one subject does not show it."""
    # A place that only one of them has is part of what is done: "ins Bett".
    with_places = (new.place is None) != (old.place is None)
    concepts = new.concepts(new.whole, with_places=with_places) & old.concepts(old.whole, with_places=with_places)
    if new.about == old.about:
        concepts -= new.concepts(new.subject)
    return bool(concepts or new.predicate & old.predicate)


def _hours_between(new: Statement, old: Statement, changed: Pairs) -> float:
    """Return how far a time of day has moved, or `inf` if none has."""
    gaps = (
        abs(one.hour - two.hour)
        for value, other in changed
        if value.lead < value.start and other.lead < other.start
        for one, two in product(new.parts[value.start].times, old.parts[other.start].times)
    )
    return min((min(gap, 24 - gap) for gap in gaps), default=inf)


def _has_one_value(statement: Statement) -> bool:
    """Tell "the dog is called..." and "the password is...", which can be only one thing at a time."""
    is_single = any(statement.is_at(at, "single") for at in statement.subject) and statement.place is None
    says_what = statement.verb is not None and statement.is_at(statement.verb, "copula")
    return statement.has("naming") or (is_single and says_what and len(statement.frame - statement.about) <= 2)


def _says_who(statement: Statement) -> bool:
    """Tell "my contact is Fiona", where the rest is only a name."""
    if not statement.is_whole or statement.verb is None or not statement.is_at(statement.verb, "copula"):
        return False
    rest = [at for at in statement.whole if at > statement.subject[-1] and statement.telling([at])]
    return (
        bool(rest)
        and statement.is_at(statement.subject.start, "determiner")
        and all(map(statement.is_capitalised, rest))
    )
