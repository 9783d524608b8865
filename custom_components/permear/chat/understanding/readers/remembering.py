"""Requests to remember a fact, which is kept in the resident's own words, or to change who can hear one."""

from ..commands import AddRule, Command, Hush, Remember, Share
from ..parts import Said
from ..senses import QUESTION_WORDS, Senses
from .modes import read_mode
from .reader import Reader, is_a_question, is_hedged, opened
from .watches import read_watch
from .wishes import read_wish

VERBS: Senses = ("is", "is_a", "was", "changed", "light_verb")
_AUDIENCE: Senses = ("privately", "publicly")
_KEEPING: Senses = ("remember", "for_the_record")


def request_of(said: Said) -> Said:
    """Drop "could you please" and "I want you to"."""
    start = opened(said).after("and", "now", "could_you", "would_you", "please", "opener")
    rest = start.after("i", "want", "you", "to", "please")
    return rest if start.starts("i", "want") and start.without(rest).has("you") else start


def without_courtesy(said: Said) -> Said:
    """Cut "thanks" from the end only after a comma, since a fact may itself end in it."""
    bare = said.before("thanks", "please")
    return bare if bare.ends_clause else said.before("please")


def read_remember(reader: Reader, said: Said) -> Command | None:
    """Read "remember that...", with what it says of who can hear it, at either end."""
    opening, text = _opening(request_of(said))
    text, closing = without_courtesy(text), Said()
    while last := _closing(text, has_an_opening=bool(opening or closing)):
        text, closing = text.without(last).before("and", "but"), last + closing
    cues = opening + closing
    is_confided = opening.starts("privately") and len(opening.parts[0].phrase) > 2  # "keep this private: ..."
    if is_a_question(said) or not (cues.has(*_KEEPING) or is_confided) or not _is_a_statement(text, opening, cues):
        return None
    stated = read_watch(reader, text) or read_wish(reader, text) or read_mode(reader, text)
    if stated and not cues.has("remember", "privately"):  # "FYI, we are away"
        return stated
    private = True if cues.has("privately") else False if cues.has("publicly") else None
    wish = stated if isinstance(stated, AddRule) else None
    return Remember(text.phrase.verbatim.removesuffix("?"), private, wish)


def _is_a_statement(text: Said, opening: Said, cues: Said) -> bool:
    """Tell a fact from "remember to buy milk", "remember when we went to Rome" and "don't forget the milk"."""
    if text.is_only("pronoun", "that", "me"):
        return False
    if opening.ends("that") or (opening and ":" in opening.phrase.tokens[-1].after):
        return True
    if cues.has("heed") and (not text.has(*VERBS, "normal") or text.starts(*QUESTION_WORDS) or text.has("fact")):
        return False
    is_a_task = text.starts("to", "me", "not", "when", *QUESTION_WORDS) and not text.starts("article", "some")
    return not is_a_task or not opening or opening.ends_clause


def _opening(said: Said) -> tuple[Said, Said]:
    """Cut "remember, just for me, that" from the start."""
    first = said.clauses[0]
    is_a_heading = first.has(*_KEEPING) and not first.has("word", "not") and ":" in first.phrase.tokens[-1].after
    rest = (
        said[len(first) :] if is_a_heading and first.starts("number", "filler", "some") else said
    )  # "one more to note:"
    while rest.starts(*_KEEPING, *_AUDIENCE, "please") or (rest is not said and _is_an_aside(rest)):
        rest = rest[1:]
    if not said.without(rest).has(*_KEEPING, *_AUDIENCE):
        return Said(), said
    verb = rest[1:2].all("is", "was").but("i", "we", "pronoun", "word")
    # It is so in "remember that is wrong", and not in "remember that there's a ladder".
    is_the_subject = len(verb.phrase) == 1 and "'" not in verb.phrase.key
    rest = rest[1:] if rest.starts("that") and not is_the_subject else rest
    return said.without(rest), rest


def _is_an_aside(rest: Said) -> bool:
    """Tell the "this" of "remember this: ..." from that of "remember this key is mine"."""
    is_a_small_word = rest[:1].is_only() or (rest[:1].ends_clause and rest[:1].phrase.text.islower())
    if is_a_small_word and rest[1:].after("please").starts("that") and not rest.starts("article", "some"):
        return True  # "auch, dass"
    if rest.starts("opener"):
        return not rest.starts("article", "some")
    return rest.starts("pronoun") and (rest[:1].ends_clause or rest[1:].starts("that", *_AUDIENCE))


def _closing(text: Said, *, has_an_opening: bool) -> Said:
    """Return a last "remember that" or "keep it private". As a rule, only a clause of its own can be one."""
    earliest = len(text.before(*_KEEPING, *_AUDIENCE, "pronoun", "that", "please", "opener"))
    for at in range(max(earliest, 1), len(text)):
        fact, tail = text[:at], text[at:]
        # To miss "privately" would share it. "100 is normal remember that" can mean nothing else.
        is_a_wish = tail.starts("privately") and not fact.before("some").ends("is", "is_a", "was")
        needs_no_comma = is_a_wish if has_an_opening else tail.starts("remember") and fact.has("normal", "usually")
        if fact.ends_clause or fact.ends("and", "but") or needs_no_comma:
            return tail if tail.has(*_KEEPING, *_AUDIENCE) else Said()
    return Said()


def read_audience(reader: Reader, said: Said) -> Share | Hush | None:
    """Read "share the note about the ring" and "make the ladder private"."""
    request = without_courtesy(request_of(said))
    if is_a_question(said) or is_hedged(said) or len(request.clauses) > 1 or request.but("fact").has("not", *_KEEPING):
        return None
    is_shared = request.starts("publicly") or (request.starts("operate") and request.ends("publicly"))
    is_hushed = request.starts("operate") and request.ends("privately")
    described = request.after("operate", "publicly").before(*_AUDIENCE, "filler")
    if (topic := described.cut("fact")[1][1:]).starts("about", "that"):
        described = topic[1:]
    elif described.has("is") or not described.has("word"):
        return None
    text = described.but("fact").phrase.text
    if is_shared == is_hushed or not text:
        return None
    return Share(text, names_the_household=request[1:].has("publicly")) if is_shared else Hush(text)
