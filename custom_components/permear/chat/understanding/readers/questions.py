"""Questions. They change nothing, so they are read more freely than requests. Here are those about PERMEAR itself."""

from dataclasses import replace

from ..commands import ME, Ask, Command, ListRules, Overview, Recall, Topic, Why, WouldTell
from ..events import doing_in, doings_of
from ..parts import Said
from ..senses import DOINGS, QUESTION_WORDS, QUIETING, TELLING, Senses
from ..values import with_numbered_names
from .home_questions import about_a_thing, about_the_home
from .reader import Reader, is_a_question, opened

_SLASHED = {
    "/start": Overview(Topic.HELP),
    "/help": Overview(Topic.HELP),
    "/status": Overview(Topic.ALL_WELL),
    "/rules": ListRules(),
}
_KNOWING: Senses = ("knows", "remember", "fact")
_OF_TELLING: Senses = (*TELLING, *QUIETING, "alerts", "cares", "would")
_OF_A_BARE_WHY: Senses = (
    "why", "what", "pronoun", "that", "is", "was", "did", "gets", "asks", "not", "happened", "i", "me", "you", "want",
    "now", "again", "important", "matters", "wrong", "odd", "knows",
)  # fmt: skip
_SUMMING_UP: Senses = ("help", "status", "rules", "reminders", "happened", "low", "batteries", "wrong")


def slashed(text: str) -> Command | None:
    """Read one of Telegram's commands."""
    return _SLASHED.get(text.strip())


def read_question(reader: Reader, said: Said) -> Command | None:
    """Read one. "Show me...", "tell me what..." and a terse "anything open" ask as well."""
    if not said.all("word").but("status"):  # "status" is part of a name only beside another word
        said = Said(tuple(replace(part, senses=part.senses - {"word"}) for part in said))
    start = opened(said).after("could_you", "would_you", "please", "i", "want", "me")
    rest, timing = reader.timed(said, bare_hours=not said.has("normal", "odd", "usually"))
    if not _is_asked(said, start):
        if start.starts("tell") and said.has("knows"):
            return _recall(said)
        if said.has("want") and start.starts("article") and start.is_only("word", "in_place"):  # "I need the gate code"
            return Ask()
        return (_about_itself(rest) or about_the_home(rest, timing)) if _is_terse(said, start) else None
    if rest.has("why"):
        return _why(rest)
    if rest.all("hedge").but("asks", *TELLING):
        return Ask()
    return _recall(said) or _about_itself(rest) or about_the_home(rest, timing) or about_a_thing(rest, timing) or Ask()


def _is_asked(said: Said, start: Said) -> bool:
    is_indirect = start.starts("tell", "remind", "knows") and start.has(*QUESTION_WORDS, "whether", "if")
    is_indirect |= said.has("why") and said.has("could_you")  # "can you explain that"
    named = start[1:].after("me", "us", "please")
    lead = named.cut("word")[0]  # "tell me the temperature"
    is_indirect |= (
        start.starts("tell")
        and said.has("me")
        and named.is_only("word")
        and lead.ends("article")
        and not lead.has("about", "to")
    )
    is_indirect |= (
        start.starts("status") and len(start.parts[0].phrase) > 1 and start[1:].is_only("word")
    )  # "como tá..."
    return is_indirect or start.starts("show") or said.has_question_mark or any(map(is_a_question, said.clauses))


def _is_terse(said: Said, start: Said) -> bool:
    """Tell "battery status" and "anything open" from "open the windows"."""
    if said.has("hedge", "not", "if", "when") or (said.has("correction") and said.has("word")):
        return False
    if said.has("status", "happened") and not said.has("word", "on", "off"):  # "give me a summary"
        return True
    is_an_order = said.has("operate") or (
        start.starts(*DOINGS, "stop", "start", "remove", "we") and not start.starts("low")
    )
    return not is_an_order and (
        said.has(*_SUMMING_UP) or (said.has("well", "fine", *DOINGS) and said.has("any", "all", "several"))
    )


def _why(said: Said) -> Why | Ask:
    """Leave "why is the sky blue?" alone."""
    is_about_telling = said.has(*_OF_TELLING) or (said.has("you") and said.has("want", "hedge"))
    return Why(with_numbered_names(said).name or None) if is_about_telling or said.is_only(*_OF_A_BARE_WHY) else Ask()


def _recall(said: Said) -> Recall | None:
    """Read "what do you know about...?", but not "do you know what size it is?"."""
    known = said.cut(*_KNOWING)[1]
    if said.has("what", "show", "any", "all") and not said.but(*_KNOWING).has("word", "rules", "reminders", "we", "us"):
        if said.has("privately") and (known or said.has("show", "what")):
            return Recall(ME, only_private=True)
        if known.has("fact") and said.has("i", "mine"):
            return Recall(ME)
    if not known or not (said.has("what", "any", "all", "show") or said.starts("fact")):
        return None
    if said.has("where", "what_time", "who", "happened", "wrong") or (known[1:].has("what") and not known.has("about")):
        return None
    topic = said.cut("about")[1][1:].after("article").before(*_KNOWING, "filler", "you", "asks", "did")
    if said.has("word"):
        return Recall(topic.phrase.text if len(topic.all("word")) == len(said.all("word")) else said.name)
    is_of_the_home = said.has("status", "well", "fine", "i") and not known.has("fact")  # "anything I should know?"
    return None if is_of_the_home else Recall(ME if topic.starts("me") else None)


def _about_itself(said: Said) -> Command | None:
    name = said.name
    if said.has("would") and said.has("if", "when") and name:
        return WouldTell(name, doings_of(doing_in(said)))
    asks_for_a_list = said.has("what", "show")
    if said.has("rules", "reminders"):
        is_a_request = said.has("remove", "stop", "want") and not asks_for_a_list
        return None if is_a_request else Recall(name) if name else ListRules(only_reminders=not said.has("rules"))
    if asks_for_a_list and said.has("alerts", "ignore", "mute") and not said.has("was", "did", "word"):
        return ListRules()
    if said.has("watching", "watch") and said.has("you", "what"):
        return WouldTell(name) if name or said.has("pronoun") else Overview(Topic.WATCHING)
    if name:
        return None
    is_of_us = said.has("guests") or (said.has("we") and said.but("left").has("away", "trip"))
    is_of_now = not said.has("was", "while", "when", "who", "happened", "open", "unlocked")
    return (
        Overview(Topic.HELP)
        if said.has("help")
        else Overview(Topic.MODES)
        if said.has("mode") or (is_of_us and is_of_now)
        else None
    )
