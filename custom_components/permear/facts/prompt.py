"""Fitting ranked facts into a prompt."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from ..core.fact import Fact
from ..core.text import fitting

# In tokens: about fifty facts, and little enough for a small local model's context.
BUDGET = 1_000
# Tokenizers differ, but bytes follow them better than characters do across scripts. English is nearer 4.
BYTES_PER_TOKEN = 3


def line_of(fact: Fact, zone: tzinfo) -> str:
    """Write a fact on one line, with the id by which a model can replace it, its date, and whom "I" stands for."""
    marks = [f"{datetime.fromtimestamp(fact.at, zone):%Y-%m-%d}", fact.speaker.name, fact.owner and "private"]
    return " ".join(f"[{fact.id}] ({', '.join(filter(None, marks))}) {fact.text}".split())


def fill(facts: Iterable[Fact], zone: tzinfo, budget: int = BUDGET) -> list[str]:
    """Return the lines of as many of the first facts as fit, the newest first. One that does not is left out whole."""
    distinct = {fact.id: fact for fact in facts}.values()
    chosen = fitting(distinct, budget * BYTES_PER_TOKEN, lambda fact: len(line_of(fact, zone).encode()) + 1)
    return [line_of(fact, zone) for fact in sorted(chosen, key=lambda fact: (-fact.at, -fact.id))]
