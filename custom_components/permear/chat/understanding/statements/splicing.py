"""Putting the new value of a correction in the place of the old one."""

from .correction import Correction
from .referring import pronoun_in, subject_of, with_name
from .statement import Statement
from .values import Sort, Value

_LONGEST_FRAGMENT = 4

type Pairs = list[tuple[Value, Value]]
"""New values, each with the old one that it stands for."""


def _paired(new: Statement, old: Statement, denied: Statement | None = None) -> Pairs:
    """Give each new value the one old value that it can stand for."""
    pairs = []
    for value in new.values:
        alike = [other for other in old.values if value.is_like(other)]
        if not new.frame:  # "no, 12V"
            alike = alike or [other for other in old.labels if value.is_like(other)]
        named = [other for other in alike if denied and any(other.is_the_same(each) for each in denied.values)]
        same = [other for other in alike if other.is_the_same(value)]
        alike = named or same[:1] or [other for other in alike if other.unit == value.unit] or alike
        led = [other for other in alike if old.keys[other.lead : other.start] == new.keys[value.lead : value.start]]
        if len(alike) == 1 or len(alike := led) == 1:
            pairs.append((value, alike[0]))
    return pairs if len({other for _, other in pairs}) == len(pairs) else []


def fits_into(new: Statement, old: Statement, denied: Statement | None = None) -> bool:
    """Tell whether each new value has a place in the old statement. "To Maria" cannot become "in Maria"."""
    place = new.place
    goes_to_someone = place is not None and new.keys[place.lead] in new.grammar.settled and new.is_a_being(place.span)
    return not goes_to_someone and len(_paired(new, old, denied)) == len(new.values)


def changes(new: Statement, old: Statement, denied: Statement | None = None) -> Pairs:
    """Return the values that differ."""
    return [pair for pair in _paired(new, old, denied) if not pair[0].is_the_same(pair[1])]


def spliced(new: Statement, old: Statement, changed: Pairs) -> str:
    """Return the old text with the new values."""
    edits = []
    for value, other in changed:
        if len(value.span) == 1 < len(other.span) and _months(new, value) and (months := _months(old, other)):
            edits.append((months[0], months[0] + 1, new.words_in(value.span)))  # "no, May" leaves the day
            continue
        is_led = value.lead < value.start and other.lead < other.start
        is_led &= value.sort is Sort.PLACE or not new.is_at(value.lead, "into")
        words = new.words_in(range(value.lead if is_led else value.start, value.end))
        if value.sort is Sort.PLACE and (settled := new.grammar.settled.get(new.keys[value.lead])):
            words = f"{settled} {new.words_in(value.span)}"
        start, end = other.lead if is_led else other.start, other.end
        if value.sort is Sort.FIGURE and _is_bare(new, value) and _has_a_unit_word(old, other):  # "no, 20"
            end = other.start + 1
        edits.append((start, end, words[0].lower() + words[1:] if is_led else words))
    return old.spliced(edits)


def _months(statement: Statement, value: Value) -> list[int]:
    return [at for at in value.span if statement.keys[at] in statement.splitter.vocabulary.values["months"]]


def _is_bare(statement: Statement, value: Value) -> bool:
    times = statement.parts[value.start].times
    return value.end - value.start == 1 and (value.unit is None or len(times) == 2)


def _has_a_unit_word(statement: Statement, value: Value) -> bool:
    return value.unit is not None and not any(map(str.isdigit, "".join(statement.keys[value.start + 1 : value.end])))


def only_puts_it(stated: Statement) -> bool:
    """Tell "I have put it in the shed", which is about "it" and not about who did that."""
    at = pronoun_in(stated)
    is_the_object = at is not None and at >= stated.subject.stop and not stated.is_at(at, "owner")
    return is_the_object and stated.has("light") and stated.frame <= stated.about


def completed(new: Correction, old: Statement, *, is_quoted: bool) -> str | None:
    """Put a fragment, such as "on Thursday" or "peanuts", in its place in the old statement."""
    stated, denied = new.stated, new.denied if is_quoted else None
    if stated.has("not"):
        return None
    is_a_fragment = stated.topic <= old.telling(old.whole) or only_puts_it(stated)
    if is_a_fragment and (changed := changes(stated, old, denied)):
        if fits_into(stated, old, denied):
            return spliced(stated, old, changed)
        if stated.verb is not None and (subject := subject_of(old)):  # "it has gone to Maria"
            at = pronoun_in(stated)
            return f"{subject} {stated.text}" if at is None else with_name(stated, at, subject)
    return _with_other_words(new, old, denied)


def _with_other_words(new: Correction, old: Statement, denied: Statement | None) -> str | None:
    stated = new.stated
    start = stated.past(stated.is_a_pronoun(0), "copula", "naming", "news", "adverb", "into")
    end = next((span.start for span in stated.find("news") if span.stop == len(stated)), len(stated))
    words = stated[start:end]
    is_a_name = len(words) <= _LONGEST_FRAGMENT and words.verb is None and any(map(words.may_be_a_noun, words.whole))
    is_an_order = words.is_at(len(words) - 1, "preposition") or words.said.ends("on", "off")  # "no, the lights off"
    if not is_a_name or is_an_order or any(value.sort is not Sort.PLACE for value in words.values):
        return None
    if named := _named_otherwise(words, old) or _led_alike(words, old):
        return old.spliced([(named.start, named.stop, words.phrase.text)])
    span = _denied_in(old, denied) if denied else None
    if not (span := span or (_last_name(old) if _is_a_value(new, words, old, follows_a_verb=start > 0) else None)):
        return None
    first = span.start
    while (old.is_at(first - 1, "determiner") and words.is_at(0, "determiner", "preposition")) or (
        old.is_at(first - 1, "preposition") and words.is_at(0, "preposition")
    ):
        first -= 1
    return old.spliced([(first, span.stop, words.phrase.text)])


def _named_otherwise(words: Statement, old: Statement) -> range | None:
    """Return the name that "no, the big battery" stands for: the one that ends in the same noun."""
    noun = words.telling([len(words) - 1]) if len(words) > 1 and not words.is_at(0, "preposition") else None
    if not noun or not (ends := [at for at in old.whole if old.telling([at]) == noun]):
        return None
    start = ends[-1]
    while start and start - 1 != old.verb and (old.may_be_a_noun(start - 1) or old.is_a_label(start - 1)):
        start -= 1
    return range(start - (words.is_at(0, "determiner") and old.is_at(start - 1, "determiner")), ends[-1] + 1)


def _led_alike(words: Statement, old: Statement) -> range | None:
    """Return what "no, to kiwi" stands for: the words after the one preposition that is the same."""
    leads = [span.start for span in old.find("preposition") if old.keys[span.start] == words.keys[0]]
    if len(leads) != 1 or not (name := old.name_at(leads[0] + 1)):
        return None
    nouns = list(filter(old.is_capitalised, name)) if old.grammar.lexicon.capitalises_nouns else []
    return range(leads[0], (nouns or name)[-1] + 1)


def _is_a_value(new: Correction, words: Statement, old: Statement, *, follows_a_verb: bool) -> bool:
    """Tell "no, Max" and "no, the cellar" from "no worries" and "actually it is rusty"."""
    has_one_value = old.has("single", "naming")
    if new.is_explicit or words.is_at(0, "determiner"):
        return True
    if follows_a_verb:
        return has_one_value or words.is_capitalised(0)
    return new.is_an_order or words.is_at(0, "preposition") or (has_one_value and words.is_capitalised(0))


def _denied_in(old: Statement, denied: Statement) -> range | None:
    """Return where the old statement has the words that are denied, past its subject if any are."""
    stems = denied.telling(denied.whole)
    found = [at for at in old.whole if old.telling([at]) & stems]
    if later := [at for at in found if at not in old.subject]:
        last = _last_name(old)
        return range(max(later[0], last.start) if last and later[-1] in last else later[-1], later[-1] + 1)
    # "Tom, not Tim" is about the subject, while "change the password to..." only names the matter.
    is_of_the_subject = denied.has("not", "instead") and (denied.verb is None or denied.is_at(denied.verb, "copula"))
    return range(found[0], found[-1] + 1) if found and is_of_the_subject else None


def _last_name(old: Statement) -> range | None:
    """Return the words at its end that say what, who or where."""
    if old.verb is None:
        return None
    if old.place:
        return range(old.past(old.place.start, "determiner"), old.place.end)
    if old.verb == len(old) - 1:
        return range(old.verb - 1, old.verb) if old.verb > 1 and old.may_be_a_noun(old.verb - 1) else None
    start, first = len(old), old.past(old.verb + 1, "copula", "naming")
    while start > first and not old.is_at(start - 1, "preposition", "determiner"):
        start -= 1
    return range(start, len(old)) or None
