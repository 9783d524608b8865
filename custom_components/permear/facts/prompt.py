"""Fitting ranked facts into a prompt."""

from collections.abc import Iterable

from ..core.fact import Fact
from ..core.text import fitting

# In tokens: about a hundred facts, and little enough for a small local model's context.
BUDGET = 1_000
# Tokenizers differ, but bytes follow them better than characters do across scripts. English is nearer 4.
BYTES_PER_TOKEN = 3


def line_of(fact: Fact) -> str:
    """Write a fact on one line, with the id by which a model can replace it and the name that "I" stands for."""
    speaker = f" ({fact.speaker.name})" if fact.speaker.name else ""
    return " ".join(f"[{fact.id}]{speaker} {fact.text}".split())


def fill(facts: Iterable[Fact], budget: int = BUDGET) -> list[str]:
    """Return the lines of as many facts as fit, in order and each once. One that does not fit is left out whole."""
    lines = map(line_of, {fact.id: fact for fact in facts}.values())
    return fitting(lines, budget * BYTES_PER_TOKEN, lambda line: len(line.encode()) + 1)
