"""Requests to forget a fact, perhaps with what holds now."""

from ..commands import Forget
from ..parts import Said
from .reader import Reader, is_a_question, is_hedged
from .remembering import VERBS, request_of, without_courtesy


def read_forget(reader: Reader, said: Said) -> Forget | None:
    """Read one. Forgetting cannot be undone, so any "not" near the verb makes it none."""
    head, rest = said.cut("needless")
    if rest and not said.has_question_mark and not is_hedged(said):  # "you need not remember where the ladder is"
        return Forget(name) if (name := rest.name or head.name) else None
    if is_a_question(said) or said.has("rules", "reminders") or not (text := _object_of(request_of(said))):
        return None
    first, *others = without_courtesy(text).clauses
    while others and first.is_only("fact", "pronoun", "that", "all", "any"):  # "vergiss, was ich ... gesagt habe"
        first, *others = others
    if any(each.starts("operate") for each in others):  # "forget the lamp, turn on the TV"
        return None
    # "Forget that it is 11 it's 12 now" has no comma.
    again = first.cut("is")[1][1:].all("pronoun").first("is")
    old = first.up_to(again) if again else first
    lead = old.after("fact", "about", "all", "any", "please", "opener", "that")
    lead = lead[1:].after("fact", "about", "that") if lead[1:].starts("fact") else lead  # "the note about"
    described = lead.before("fact", "thanks", "please")
    if described.is_only("pronoun", "that", "me"):
        return None
    return Forget(described.phrase.text, _instead(described, sum(others, first.without(old))))


def _object_of(said: Said) -> Said | None:
    """Return what is to be forgotten."""
    head, rest = said.cut("forget", "remove")
    if not rest or head.has("not", "hedge", "usually", "i"):
        return None
    if rest[1:].is_only() and head.has("could_you", "fact"):  # German may end in the verb
        text = head.before("could_you", "you", "filler")
    elif head.is_only("you", "could_you", "want"):
        text = rest[1:]
    else:
        return None
    is_of_a_fact = rest.starts("forget") or text.has("fact")  # not "delete the shopping list"
    is_of_an_alert = bool(text.all("alerts").but("word")) and not text.has("fact", *VERBS)
    is_negated = text.after("filler").starts("not") or text.ends("not")
    return text if is_of_a_fact and not is_of_an_alert and not is_negated else None


def _instead(old: Said, new: Said) -> str:
    """Make "the code is 12" of "it's now 12", after "forget that the code is 11"."""
    if not new.starts("pronoun"):
        new = new.after("opener", "actually", "correction", "but", "and", "remember", "that")
    if not new.has(*VERBS, "now") or new.has("because", "not", "wrong", "correction"):
        return ""
    if new.after("article", "now").starts("word"):  # it has a subject of its own
        return new.phrase.verbatim
    value = new.after("pronoun", "now", "changed", "is", "opener").before("now", "thanks", "please", "instead")
    if not value or not new.has("now", "changed", "instead", "actually", "number", "in_place", "weekday"):
        return ""
    subject, rest = old.cut("is", "is_a", "was", "light_verb")
    if len(rest) > 1:
        return f"{(subject + rest[:1]).phrase.text} {value.phrase.verbatim}"
    # German has the verb last, and the old value before it.
    return f"{(subject[:-1] if rest else subject).phrase.text}: {value.phrase.verbatim}"
