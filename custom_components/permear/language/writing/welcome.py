"""The sentences of the welcome. The message and the panel's first view show the same ones."""

from ...core.engine.welcome import Inheritance, Question, Welcome
from .findings import sentence
from .words import Words

# More than the earlier PERMEAR ever had.
_MOST_LOST_ENTITIES = 12


def welcome_lines(words: Words, welcome: Welcome) -> list[str]:
    """Write the message."""
    questions = [f"• {_question(words, each)}" for each in welcome.questions]
    paragraphs = [
        [found(words, welcome)],
        inherited(words, welcome.inheritance),
        [hindsight(words, welcome), *(f"• {line}" for line in examples(words, welcome, welcome.at))],
        [words.say("welcome.questions"), *questions] if questions else [],
        [" ".join([*suggested(words, welcome), words.say("welcome.test")])],
    ]
    return [line for lines in paragraphs if lines for line in ("", *lines)][1:]


def found(words: Words, welcome: Welcome) -> str:
    """Count the things."""
    if not welcome.things:
        return words.say("welcome.nothing")
    things = _counted(words, "things", welcome.things)
    sorts = [_counted(words, f"sort.{sort}", count) for sort, count in welcome.sorts.items()]
    if not sorts:
        return words.say("welcome.found", things=things)
    is_all = sum(welcome.sorts.values()) == welcome.things
    return words.say("welcome.found_all" if is_all else "welcome.found_some", things=things, sorts=words.listing(sorts))


def hindsight(words: Words, welcome: Welcome) -> str:
    """Say how much it would have told."""
    if (past := welcome.hindsight) is None:
        return words.say("welcome.no_history")
    counts = {"alerts": past.alerts, "briefings": past.briefings}
    told = words.listing([_counted(words, key, count) for key, count in counts.items() if count])
    key = "silent" if not told else "told" if len(past.examples) in (0, past.alerts) else "told_more"
    return words.say(f"welcome.{key}", period=_counted(words, "period", past.days), told=told)


def examples(words: Words, welcome: Welcome, now: float) -> list[str]:
    """Give each alert as it would have read, after its time."""
    lines = (
        words.say("welcome.example", when=words.moment(each.at, now), text=sentence(words, each.finding, each.at))
        for each in (welcome.hindsight.examples if welcome.hindsight else ())
    )
    return [line[0].upper() + line[1:] for line in lines]


def suggested(words: Words, welcome: Welcome) -> list[str]:
    """Mention the suggestions, if there are any."""
    return [_counted(words, "suggestions", welcome.suggestions)] if welcome.suggestions else []


def inherited(words: Words, inheritance: Inheritance | None) -> list[str]:
    """Say what came across from the earlier PERMEAR, and what did not."""
    if inheritance is None:
        return []
    counts = {name: getattr(inheritance, name) for name in ("settings", "memories", "wishes", "priorities")}
    taken = [_counted(words, f"earlier.{name}", count) for name, count in counts.items() if count]
    lines = [words.say("welcome.earlier.taken" if taken else "welcome.earlier.nothing", things=words.listing(taken))]
    for name in ("private_memories", "lost_memories"):
        if count := getattr(inheritance, name):
            lines.append(_counted(words, f"earlier.{name}", count))
    lists = {
        "unreadable": inheritance.unreadable,
        "lost_settings": [words.say(f"welcome.earlier.option.{key}") for key in inheritance.lost_settings],
        "lost_entities": inheritance.lost_entities[:_MOST_LOST_ENTITIES],
    }
    lines += [words.say(f"welcome.earlier.{key}", names=words.listing(names)) for key, names in lists.items() if names]
    return lines + [words.say("welcome.earlier.no_briefing")] * inheritance.has_no_briefing


def _question(words: Words, question: Question) -> str:
    if question.role is None:
        return words.say("welcome.ask_finished", name=question.name)
    return words.say("welcome.ask_role", name=question.name, role=words.say(f"things.a.{question.role}"))


def _counted(words: Words, key: str, count: int) -> str:
    return words.say(f"welcome.{key}.{'one' if count == 1 else 'many'}", n=count)
