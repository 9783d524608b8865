"""Requests to remember, correct and forget. A fact is kept in the resident's own words."""

from ..commands import AddRule, Command, Correct, Forget, Remember
from ..parts import Said
from ..senses import QUESTION_WORDS, Sense
from .modes import read_mode
from .reader import Reader, is_a_question, opened
from .watches import read_watch
from .wishes import read_wish

_AUDIENCE: tuple[Sense, ...] = ("privately", "publicly")
_KEEPING: tuple[Sense, ...] = ("remember", "for_the_record")
_VERBS: tuple[Sense, ...] = ("is", "is_a", "was", "changed", "light_verb")


def read_memory(reader: Reader, said: Said) -> Command | None:
    """Read one."""
    if is_a_question(said) and (said.has_question_mark or not said.has("needless")):
        return None
    start = opened(said).after("could_you", "would_you", "please", "opener")
    if start.starts("i", "want") and (rest := start.after("i", "want", "you", "to", "please")).starts(
        "remember", "forget"
    ):
        start = rest if start[: len(start) - len(rest)].has("you") else start
    return _forget(start) or _remember(reader, start)


def _without_courtesy(said: Said) -> Said:
    """A fact may itself end in "thanks", so courtesy is cut from one only after a comma."""
    bare = said.before("thanks", "please")
    return bare if bare and bare.parts[-1].ends_clause else said.before("please")


def _remember(reader: Reader, said: Said) -> Command | None:
    cues, text = _opening(said)
    text = _without_courtesy(text)
    while text and (size := _closing(text, has_cue=bool(cues))):
        cues, text = cues + text[-size:], text[:-size].before("and", "but")
    is_confided = cues.has("privately") and cues.parts[0].means("privately") and len(cues.parts[0].phrase) > 2
    if not text or not (cues.has(*_KEEPING) or is_confided) or text.is_only("pronoun", "that", "me"):
        return None
    # "Remember to buy milk" and "remember when we went to Rome" state nothing.
    is_marked = cues[-1:].has("that") or cues.parts[-1].ends_clause or cues.parts[0] is not said.parts[0]
    if not is_marked and text.starts("to", "me", "not", "when", *QUESTION_WORDS) and not text.starts("article", "some"):
        return None
    is_a_task = not text.has("is", "is_a", "was") or text.starts(*QUESTION_WORDS) or text.has("fact")
    if cues.has("heed") and not cues.has("that") and is_a_task:  # "don't forget the milk"
        return None
    stated = read_watch(reader, text) or read_wish(reader, text) or read_mode(reader, text)
    wish = stated if isinstance(stated, AddRule) else None
    if not cues.has("remember") and (wish or not cues.has("privately")) and stated:  # "FYI, we are away"
        return stated
    private = True if cues.has("privately") else False if cues.has("publicly") else None
    return Remember(text.phrase.verbatim.removesuffix("?"), private, wish, text.has("now", "changed", "instead"))


def _opening(said: Said) -> tuple[Said, Said]:
    """Take "remember, just for me, that" from the start."""
    rest = said
    while rest.starts(*_KEEPING, *_AUDIENCE, "please") or (rest is not said and _is_a_joint(said, rest)):
        rest = rest[1:]
    cues = said[: len(said) - len(rest)]
    if not cues.has(*_KEEPING, *_AUDIENCE):
        return Said(), said
    is_joined = (
        rest.starts("that")
        and len(rest) > 1
        and not (rest[1:].starts("is", "was") and not rest[1:].starts("i", "we", "pronoun", "word"))
    )
    return (cues + rest[:1], rest[1:]) if is_joined else (cues, rest)


def _is_a_joint(said: Said, rest: Said) -> bool:
    """Tell the "this" of "remember this: ..." from that of "remember this key is mine"."""
    is_an_aside = rest.starts("opener") and not rest.starts("article", "some")
    return is_an_aside or (
        rest.starts("pronoun") and (rest.parts[0].ends_clause or rest[1:].starts("that", *_AUDIENCE))
    )


def _closing(text: Said, *, has_cue: bool) -> int:
    """Count the parts of a last "remember that" or "keep it private". Only a clause of its own can be one."""
    rest = text.before(*_KEEPING, *_AUDIENCE, "pronoun", "that", "please", "opener")
    while len(rest) < len(text) and not (rest[-1:].has("and", "but") or (rest and rest.parts[-1].ends_clause)):
        if has_cue and text[len(rest) :].starts("privately"):  # to miss that would share it
            break
        if not has_cue and text[len(rest) :].starts("remember") and rest.has("normal", "usually"):
            break
        rest = text[: len(rest) + 1]
    tail = text[len(rest) :]
    return len(tail) if rest and tail.has(*_KEEPING, *_AUDIENCE) else 0


def _forget(said: Said) -> Forget | None:
    if (verb := said.find("needless")) is not None:  # "you need not remember where the ladder is"
        rest = said[verb + 1 :] if said[verb + 1 :].has("word") else said[:verb]
        return Forget(rest.name) if rest.name and not said.has("hedge") else None
    verb = said.find("forget", "remove")
    if verb is None or said[:verb].has("not", "hedge", "usually") or said.has("rules", "reminders"):
        return None
    # German may end in the verb: "das mit dem Schlüssel kannst du vergessen".
    is_last = said[verb + 1 :].is_only() and said[:verb].has("could_you", "fact")
    if not (is_last or (said[:verb].is_only("you", "could_you", "want") and not said[:verb].has("i"))):
        return None
    text = said[:verb].before("could_you", "you", "filler") if is_last else said[verb + 1 :]
    if not said.parts[verb].means("forget") and not text.has("fact"):  # "delete the shopping list"
        return None
    if (
        text.after("filler").starts("not")
        or text[-1:].has("not")
        or (
            text.has("alerts")
            and not text.has("fact", *_VERBS)
            and not all(part.is_word for part in text.all("alerts"))
        )
    ):
        return None
    first, *others = _without_courtesy(text).clauses
    verb = first.find("is")
    again = next(
        (at for at, part in enumerate(first) if verb and at > verb and part.means("pronoun") and part.means("is")), None
    )
    if again:  # "forget that it is 11 it's 12 now"
        first, others = first[:again], [first[again:], *others]
    while first.is_only("fact", "pronoun", "all", "that", "any") and others:  # "vergiss, was ich ... gesagt habe"
        first, *others = others
    lead = first.after("fact", "about", "all", "any", "please", "opener", "that")
    lead = lead[1:].after("fact", "about", "that") if lead[1:].starts("fact") else lead
    described = lead.before("fact", "thanks", "please")
    if described.is_only("pronoun", "that", "me"):
        return None
    return Forget(described.phrase.text, _instead(described, sum(others, Said())))


def _instead(old: Said, new: Said) -> str:
    """Make "the code is 12" of "it's now 12", after "forget that the code is 11"."""
    new = (
        new.after("opener", "actually", "correction", "but", "and", "because", *_KEEPING, "that")
        if not new.starts("pronoun")
        else new
    )
    if not new.has(*_VERBS, "now"):
        return ""
    if new.after("article", "now").starts("word"):
        return new.phrase.verbatim
    value = new.after("pronoun", "now", "changed", "is", "opener").before("now", "thanks", "please", "instead")
    if not value:
        return ""
    verb = old.find("is", "is_a", "was", "light_verb")
    if verb is None or verb == len(old) - 1:
        # "Forget the code", or German, whose verb is last: the subject is what the new value does not stand for.
        subject = old if verb is None else old[: verb - 1]
        return f"{subject.phrase.text}: {value.phrase.verbatim}"
    return f"{old[: verb + 1].phrase.text} {value.phrase.verbatim}"


def read_correction(reader: Reader, said: Said) -> Correct | None:
    """Read "actually, bin day is Thursday now"."""
    text = said.after("opener", "please", "thanks", "correction", "actually", "for_the_record")
    cues = said[: len(said) - len(text)]
    last = text.clauses[-1]
    if (
        len(text.clauses) > 1
        and last.has("correction", "changed")
        and last.is_only("correction", "changed", "pronoun", "fact", "is")
    ):
        cues, text = cues + last, text[: -len(last)]
    if is_a_question(said) or said.has("hedge", "how", "if", "when", "forget") or not text.has("word"):
        return None
    is_marked = cues.has("correction", "actually", "no") or text.has("changed", "instead", "actually", "now")
    # The old value goes: "Thursday, not Tuesday".
    cut = next((at for at, part in enumerate(text) if part.means("instead", "not") and text[:at].has(*_VERBS)), None)
    if (
        cut is not None
        and (text.parts[cut].means("instead") or text[: cut - 1].has(*_VERBS))
        and not text[cut:].has("but")
    ):
        text, is_marked = text[:cut].before("and"), True
    if (
        not is_marked
        or not (text.has(*_VERBS) or cues.has("correction", "actually"))
        or text.starts("operate", "i", "we")
    ):
        return None
    return Correct(_without_courtesy(text).phrase.verbatim, cues.has("correction"), text.has("is", "was"))
