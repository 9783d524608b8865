"""The common requests, understood with no language model. All else is conversation, and changes nothing."""

from dataclasses import replace
from datetime import datetime
from typing import Self

from ...core.kinds import Feedback
from ...language.folders import TAGS, tag_for
from .amounts import amount
from .commands import AddRule, Command, Forget, Hush, ListRules, React, Recall, Remember, Share, Undo, Usual, Why
from .grammar import Grammar
from .phrase import Phrase
from .problem_reader import problem_answer
from .rule_reader import RuleReader, name_in

_REPLIES: dict[str, Command] = {
    "undo": Undo(),
    "forget": Forget(),
    "hush": Hush(),
    "share": Share(),
    "mute": React(Feedback.MUTE),
    "useful": React(Feedback.USEFUL),
}


_PRIVATE = {"private": True, "shared": False}


class Sentences:
    """Every language at once, because households mix them."""

    def __init__(self, grammars: dict[str, Grammar]) -> None:
        self._grammars = grammars

    @classmethod
    def load(cls) -> Self:
        """Read the sentence files from disk."""
        grammars = {language: Grammar.load(language) for language in TAGS}
        # "Ignore" is Portuguese too: what English refuses as a name must not get through there.
        refused = tuple(word for grammar in grammars.values() for word in grammar.words["not_in_names"])
        return cls({key: replace(g, words=g.words | {"not_in_names": refused}) for key, g in grammars.items()})

    def match(self, text: str, language: str, now: datetime) -> Command | None:
        """Find what is asked for, in the given language first. `now` is in the home's time zone."""
        phrase, first = Phrase.of(text), tag_for(language)
        for key in sorted(self._grammars, key=lambda key: key != first):
            if command := _command(self._grammars[key], phrase, now):
                return command
        return None

    def is_a_nod(self, text: str) -> bool:
        """Tell whether a sentence is no more than "ok" or "thanks"."""
        nods = [nod for grammar in self._grammars.values() for nod in grammar.words["nods"]]
        phrase = Phrase.of(text)
        return phrase.starts(nods) and not phrase.after(nods).after(nods) and "?" not in text

    def pick(self, text: str, count: int) -> int | None:
        """Read an answer to a question with so many choices: one's place in the list, or 0 for none of them."""
        for grammar in self._grammars.values():
            words = grammar.words
            phrase = Phrase.of(text).before(words["thanks"])
            if which := grammar.which(phrase, "agreement", "denial"):
                return 0 if which == "denial" else 1 if count == 1 else None
            bare = phrase.after(words["articles"]).after(words["number_marks"])
            key = (bare.before(words["number_marks"]) or bare).key
            place = int(key) if key.isdecimal() else grammar.ordinals.get(key) or grammar.cardinals.get(key, 0)
            if 0 < place <= count:
                return place
        return None


def _command(grammar: Grammar, said: Phrase, now: datetime) -> Command | None:
    words = grammar.words
    opened = said.after(words["greetings"]).after(words["polite"])
    request = opened.after(words["could_you"])
    whole = request.after(words["polite"])
    phrase = whole.before(words["thanks"]).before(words["thanks"])
    if not phrase:
        return None
    rules, is_asked = RuleReader(grammar, now), "?" in said.tokens[-1].after
    if question := _question(grammar, phrase):
        # In Portuguese, only the mark tells "is 100 normal?" from "100 is normal".
        return (isinstance(question, Usual) and not is_asked and rules.addition(phrase)) or question
    if len(request) == len(opened) and (is_asked or phrase.starts(words["question_starts"])):
        return None
    if replies := grammar.read("reply", phrase):
        return _REPLIES[replies[0].intent]
    # A fact may itself end in "thanks", so courtesy is cut from one only after a comma.
    fact = phrase if phrase.ends_clause else whole
    request_made = rules.removal(phrase) or _memory(grammar, fact, rules) or rules.addition(phrase)
    return request_made or problem_answer(grammar, phrase, now)


def _question(grammar: Grammar, phrase: Phrase) -> Command | None:
    for reading in grammar.read("question", phrase):
        slots = reading.slots
        name = name_in(grammar, slots["name"]) if "name" in slots else ""
        match reading.intent:
            case "rules":
                return ListRules()
            case "recall":
                return Recall(slots["text"].after(grammar.words["articles"]).text or None if slots else None)
            case "why" if name is not None:
                return Why(name or None)
            case "usual" if name and "value" not in slots:
                return Usual(name)
            case "usual" if name and (said := amount(grammar, slots["value"])) is not None:
                return Usual(name, float(said), said.unit)
    return None


def _memory(grammar: Grammar, phrase: Phrase, rules: RuleReader) -> Remember | Forget | None:
    for reading in grammar.read("memory", phrase):
        text = reading.slots.get("text", Phrase())
        if reading.intent == "reminder" or grammar.which(text, "pronouns", "not_facts"):
            return None
        if reading.intent == "forget":
            return Forget(text.text)
        is_bare = reading.intent == "remember_bare" and ":" not in text.tokens[0].before
        if is_bare and text.starts(grammar.words["not_facts"]):
            continue
        stated = rules.addition(text)
        rule = stated.rule if isinstance(stated, AddRule) else None
        # Without the comma, "I can never remember that" would be a fact.
        if text.tokens[0] is phrase.tokens[0] and not (text.ends_clause or rule):
            continue
        # Without it, "not everyone can know" would share.
        if reading.intent == "shared" and text.tokens[-1] is not phrase.tokens[-1] and not text.ends_clause:
            continue
        return Remember(text.verbatim.removesuffix("?"), _PRIVATE.get(reading.intent), rule)
    return None
