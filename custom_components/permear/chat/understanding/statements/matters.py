"""Whether two statements are about the same thing at all."""

from itertools import product, starmap

from ....core.text import fold
from .sentence import SPEAKER
from .statement import Statement

# Words with so many last letters in common are compounds of one noun: "Autoschlüssel" and "Ersatzschlüssel".
_ENDING = 6


def name_two_things(new: Statement, old: Statement) -> bool:
    """Tell those whose names only look alike."""
    return _are_namesakes(new, old) or _is_a_former_one(new) != _is_a_former_one(old)


def are_apart(new: Statement, old: Statement) -> bool:
    """Tell the front door from the back door, Tom from Anna, and going to bed from getting up."""
    subject, other = new.about, old.about
    if subject - other and other - subject and SPEAKER not in subject | other:
        shares_a_word = any(a[-_ENDING:] == b[-_ENDING:] for a, b in product(subject, other))
        are_two = new.is_a_being(new.subject) and old.is_a_being(old.subject)
        if shares_a_word or (are_two and not new.concepts(new.subject) & old.concepts(old.subject)):
            return True
    matters, others = new.concepts(new.whole), old.concepts(old.whole)
    return bool(matters - others and others - matters and new.values and old.values)


def is_on_its_matter(stated: Statement, denied: Statement, old: Statement) -> bool:
    """Tell whether "..., not on Thursday" is said of this fact, and not of another that has a Thursday too."""
    if not stated.is_whole or denied.is_whole:
        return True
    has_another_subject = stated.about - old.about and old.about - stated.about - denied.frame
    if has_another_subject and SPEAKER not in stated.about:
        return False
    shared = stated.topic & old.frame
    says_no_more = not stated.topic - old.frame
    is_said_alike = stated.verb_stems == old.verb_stems and denied.frame.isdisjoint(old.about)
    return says_no_more or bool(shared - old.about) or (bool(shared) and is_said_alike)


def have_other_labels(new: Statement, old: Statement) -> bool:
    """Tell "the 9V battery" from "the 12V battery", and "the receipts for 2024" from those for 2025."""
    return any(
        one.sort is other.sort and not any(map(one.is_the_same, (*old.labels, *old.values)))
        for one, other in product(new.labels, old.labels)
        if not (new.place and one.start in new.place.span)  # "on the 3rd floor" only says where
    )


def unlabelled(statement: Statement) -> set[str]:
    """Return its frame less the days and figures in its names."""
    return statement.frame - statement.stems(filter(statement.is_a_label, statement.whole))


def _are_namesakes(new: Statement, old: Statement) -> bool:
    """Tell names that only a stemmer takes for one: "o filho" and "a filha", "Daniel" and "Daniela"."""
    ours, theirs = new.spellings, old.spellings
    return any(not any(starmap(_is_spelt_alike, product(ours[stem], theirs[stem]))) for stem in ours.keys() & theirs)


def _is_spelt_alike(one: str, other: str) -> bool:
    """Accents are often left out, so they count only where both words have some: "avô" and "avó"."""
    return one == other or ((one.isascii() or other.isascii()) and fold(one) == fold(other))


def _is_a_former_one(statement: Statement) -> bool:
    """Tell "the old router", which stays where it is when a new one comes."""
    return any(statement.is_at(at, "former") for at in statement.subject)
