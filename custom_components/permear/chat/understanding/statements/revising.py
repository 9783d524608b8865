"""Whether a sentence puts an older statement right, and what holds then."""

from ....core.fact import Bearing
from .correction import Correction
from .matters import is_on_its_matter
from .referring import pronoun_in, subject_of, with_name
from .sentence import SPEAKER
from .splicing import changes, completed, fits_into, only_puts_it, spliced
from .statement import Statement
from .values import Sort
from .weighing import weigh


def revise(new: Correction, old: Statement, *, is_in_focus: bool) -> tuple[Bearing, str]:
    """Return how far it takes the place of the old, and the text that would. That is in focus if it was just said."""
    stated, denied = new.stated, new.denied
    if not stated or (new.adds and denied is None) or stated.said.starts("operate"):  # "no, turn on the music"
        return Bearing.NONE, stated.text
    is_quoted = denied is not None and _quotes(denied, old) and is_on_its_matter(stated, denied, old)
    if denied and not (is_quoted or is_in_focus) and stated.verb is not None and set() < stated.frame != old.frame:
        return Bearing.NONE, stated.text  # what it denies, this fact does not say
    if denied and denied.topic and not is_quoted and (new.is_an_order or not stated.frame):
        is_in_focus = False  # it names something else
    is_hinted_at = new.aside is not None and bool(new.aside.topic & old.about)
    is_meant = new.is_marked and (is_in_focus or is_quoted or is_hinted_at)
    may_be_a_fragment = is_meant and (not stated.is_whole or only_puts_it(stated))
    if may_be_a_fragment and (text := completed(new, old, is_quoted=is_quoted)):
        is_named = is_quoted and denied is not None and (bool(denied.frame) or new.is_an_order)
        is_sure = (is_in_focus or is_named) and not _turns_elsewhere(new.aside, old)
        return Bearing.SURE if is_sure else Bearing.LIKELY, text
    whole = _with_a_subject(stated, old, is_meant=is_meant, is_quoted=is_quoted)
    if whole is None or (whole.verb is None and not (whole.values and whole.frame)):
        return Bearing.NONE, stated.text
    bearing = weigh(new, whole, old, is_meant=is_meant, is_quoted=is_quoted)
    if new.is_marked and _says_less(whole, old) and (changed := changes(whole, old)) and fits_into(whole, old):
        return bearing, spliced(whole, old, changed)
    stands_alone = whole.is_whole or whole.verb == 0 or not new.is_marked  # Portuguese may leave "I" out
    return bearing if stands_alone else Bearing.NONE, whole.text


def _quotes(denied: Statement, old: Statement) -> bool:
    """Tell whether all that is denied is in the old statement."""
    marks = denied.telling(at for span in denied.find("instead", "joint") for at in span)
    words = (denied.topic | denied.telling(denied.place.span if denied.place else ())) - marks
    others = [value for value in denied.values if value.sort is not Sort.PLACE]
    are_its_values = all(any(map(value.is_the_same, (*old.values, *old.labels))) for value in others)
    return bool(words or others) and words <= old.telling(old.whole) and are_its_values


def _turns_elsewhere(aside: Statement | None, old: Statement) -> bool:
    """Tell "the dentist rang, it is Friday now", which may be about another fact."""
    return aside is not None and aside.is_whole and not aside.topic & old.frame and pronoun_in(aside) is None


def _with_a_subject(stated: Statement, old: Statement, *, is_meant: bool, is_quoted: bool) -> Statement | None:
    """Lend it the old subject where it has a pronoun, or none. Return None if that is not what the pronoun means."""
    subject = old.words_in(old.subject) if old.is_whole and SPEAKER not in old.about else subject_of(old)
    if (at := pronoun_in(stated)) is not None and at == stated.subject.start:
        return stated.like(with_name(stated, at, subject)) if is_meant and subject else None
    lacks_one = is_quoted and not stated.is_whole and stated.verb is not None
    return stated.like(f"{subject}: {stated.text}") if lacks_one and subject else stated


def _says_less(stated: Statement, old: Statement) -> bool:
    """Tell where the old wording is better: "the dentist is at 4 now" leaves the day out, which still holds."""
    is_clumsy = stated.verb is None or stated.is_at(stated.verb, "news")
    return stated.frame < old.frame or (
        stated.frame == old.frame and (is_clumsy or len(stated.values) < len(old.values))
    )
