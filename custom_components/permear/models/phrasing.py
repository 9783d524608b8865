"""Letting a model reword what code has written, and keeping the result only if it still says the same."""

import re

from ..language.reading import signs
from ..language.reading.lexicon import split
from .answers import text_of
from .data import DataProvider
from .task import TEXT, Task

# In characters. A longer message is a list, and reads best as code wrote it.
MAX_WRITTEN = 2_000
# Room for a few linking words and a question, but not for a story.
GROWTH = 1.25
EXTRA = 120
# Rewording changes many words of a line. With fewer than this share left, it says something else.
MIN_KEPT = 1 / 3

_FAITHFUL = """Keep all the "names" exactly, every "not", and every number, time and day as written and in order.
Add no fact, number, link, advice or reassurance. Write plain text in the home's language.
Answer with JSON only: {"message": <your text>}"""
_REFLEX = Task(
    "permear_reflex",
    f"""A home's monitor noticed something unusual. Reword "written" for a resident, in two or three short sentences:
what happened, and how it differs from the usual. End with exactly one calm question, about whether it was expected.
Do not offer to do anything.
{_FAITHFUL}""",
    "message",
    TEXT,
)
_BRIEFING = Task(
    "permear_briefing",
    f"""Reword these "lines" from a home's monitor as a short, calm morning briefing. Leave none out. Ask nothing.
{_FAITHFUL}""",
    "message",
    TEXT,
)


async def phrase_reflex(provider: DataProvider, written: str, names: list[str], language: str) -> str | None:
    """Return an orienting reflex in a model's words, or None to keep the written form."""
    if not (text := await _phrase(provider, _REFLEX, {"written": written}, [written], names, language)):
        return None
    own = _without(names, text)
    return text if own.endswith("?") and own.count("?") == 1 and "!" not in own else None


async def phrase_briefing(provider: DataProvider, lines: list[str], names: list[str], language: str) -> str | None:
    """Return a briefing in a model's words, or None to keep the lines."""
    text = await _phrase(provider, _BRIEFING, {"lines": lines}, lines, names, language)
    return text if text and text.count("?") <= "".join(lines).count("?") else None


async def _phrase(
    provider: DataProvider, task: Task, data: dict[str, object], lines: list[str], names: list[str], language: str
) -> str | None:
    source = "\n".join(lines)
    if not provider.is_set_up or not 0 < len(source.strip()) <= MAX_WRITTEN:
        return None
    if await provider.gate.screen(source) != source:  # a model cannot keep a name that it may not see
        return None
    names = [name for name in dict.fromkeys(names) if name and signs.plain(name) in signs.plain(source)]
    text = await provider.ask(
        task, lambda value: text_of(value) or None, language, data={**data, "names": names}, night=task is _BRIEFING
    )
    return text if text and _is_faithful(text, lines, names) else None


def _is_faithful(text: str, lines: list[str], names: list[str]) -> bool:
    source = "\n".join(lines)
    if len(text) > len(source) * GROWTH + EXTRA or signs.adds_link(text, source):
        return False
    if not all(signs.plain(name) in signs.plain(text) for name in names):
        return False
    own, given = _without(names, text), _without(names, source)
    if (
        signs.numbers(own) != signs.numbers(given)
        or signs.adds(signs.DISMISSAL, own, given)
        or signs.adds(signs.OFFER, own, given)
    ):
        return False
    if set(own) & set("<>{}`") - set(given):  # markup, or the prompt's own placeholder
        return False
    told = _statements(own)
    # A lost "not" or "yesterday" changes the news as much as an added one.
    if signs.negations(told) != signs.negations(_statements(given)) or signs.days(told) != signs.days(given):
        return False
    return all(_is_retold(_statements(_without(names, line)), told) for line in lines)


def _is_retold(line: str, text: str) -> bool:
    if words := signs.telling(line):
        return signs.held(words, text) >= len(words) * MIN_KEPT
    return set(split(line)) <= set(split(text))  # "is still on" has only small words, and needs them all


def _without(names: list[str], text: str) -> str:
    """Take the names out: their digits, marks and words are not the writer's."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "_", text, flags=re.IGNORECASE)
    return text


def _statements(text: str) -> str:
    return " ".join(sentence for sentence in signs.sentences(text) if not sentence.endswith("?"))
