"""What the operations need to know of a fact's words. Chat, which has the vocabularies, answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..core.clock import MINUTE
from ..core.fact import Bearing, Draft, Fact
from ..core.rules.rule import Rule

# What is said this soon after something else is taken to be about it.
FRESH = 15 * MINUTE


@dataclass(frozen=True, slots=True)
class Focus:
    """What a conversation was last about."""

    said: tuple[str, ...] = ()
    """The resident's own last words, or the facts that came of them, the latest first."""
    confided: frozenset[str] = frozenset()
    """Those of them that are private."""
    facts: tuple[Fact, ...] = ()
    """Those that "no, on Thursday" would put right."""
    entity_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Revision:
    """How far a statement takes an older fact's place, and the text that would."""

    old: Fact
    bearing: Bearing
    text: str
    is_marked: bool
    """The resident's words call it a change."""
    adds_words: bool
    """It differs in more than a day or a figure."""


class Interpreter(Protocol):
    """None of it asks a model."""

    async def dated(self, text: str, at: float, *, is_a_plan: bool = False) -> tuple[str, float | None]:
        """Return a text with dates for "tomorrow" and the like and, if it is a passing plan, when that is over."""

    async def standing_alone(self, text: str, earlier: Sequence[str]) -> str | None:
        """Return a text with a name for its "he" or "it", or None if it means nothing without one."""

    async def leans_back(self, text: str) -> bool:
        """Tell whether a text has a pronoun that it does not explain, or corrects something."""

    async def revisions(self, text: str, said: str, olds: Sequence[Fact], focus: Focus) -> list[Revision]:
        """Hold a text, which was drawn from what was `said`, against each of some facts."""

    async def frames(self, texts: Sequence[str]) -> list[frozenset[str]]:
        """Return what each text says besides its days, figures and place. Those that agree may be on one matter."""

    async def clashes(
        self, drafts: Sequence[Draft], rivals_of: Callable[[Draft, frozenset[str]], Sequence[Fact]]
    ) -> list[list[Fact]]:
        """Return the facts that each cannot stand beside. `rivals_of` is given it and its frame, in a thread."""

    async def baseline(self, text: str, entity_ids: Sequence[str], *, is_linked: bool = False) -> Rule | None:
        """Return the rule that a text states of what is normal. The entities are in focus, or the fact's own."""

    async def naming(self, text: str, rule: Rule, heard: Sequence[str], *, plainly: bool) -> str:
        """Return such a text as it names its sensor or, `plainly`, as it says nothing else."""

    async def restated(self, text: str, rule: Rule) -> str:
        """Return such a text with another rule's figures."""
