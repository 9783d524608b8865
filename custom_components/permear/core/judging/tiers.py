"""Memory tiers: what repeats is consolidated, and what does not fades.

Days here are days lived, which Sleep counts. Downtime, a holiday and a jump of the clock add none.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

OBSERVATION = "observation:"
"""Begins the key of a model's note. Any other memory has the key of a finding."""


class Tier(StrEnum):
    """How well something is known."""

    EPHEMERAL = auto()
    ACTIVE = auto()
    STABLE = auto()
    FADED = auto()


# From each tier: so many mentions within so many days lead up, and so many silent days lead down.
_UP = {Tier.EPHEMERAL: (3, 30, Tier.ACTIVE), Tier.ACTIVE: (10, 90, Tier.STABLE)}
_DOWN = {Tier.STABLE: (90, Tier.ACTIVE), Tier.ACTIVE: (30, Tier.EPHEMERAL), Tier.EPHEMERAL: (7, Tier.FADED)}
_PRUNED_AFTER = 90
_MENTIONS_KEPT = 10
_NOVELTY = {Tier.FADED: 2, Tier.EPHEMERAL: 1, Tier.ACTIVE: 0, Tier.STABLE: 0}


@dataclass(slots=True)
class Memory:
    """How often one thing has come up."""

    tier: Tier = Tier.EPHEMERAL
    mentions: list[int] = field(default_factory=list)
    silent_since: int = 0
    last_at: float = 0.0

    @property
    def novelty(self) -> int:
        return _NOVELTY[self.tier]

    @property
    def is_consolidated(self) -> bool:
        return self.tier in (Tier.ACTIVE, Tier.STABLE)

    def mention(self, day: int, at: float) -> None:
        """Count it, once a day at most."""
        if self.tier is Tier.FADED:
            self.tier, self.mentions = Tier.EPHEMERAL, []
        if day not in self.mentions:
            self.mentions = [*self.mentions[1 - _MENTIONS_KEPT :], day]
        self.silent_since, self.last_at = day, max(at, self.last_at)

    def settle(self, day: int) -> bool:
        """Move one tier up or down if that is due, and tell whether it moved."""
        before = self.tier
        if (
            (up := _UP.get(before))
            and self.silent_since == day
            and sum(day - d < up[1] for d in self.mentions) >= up[0]
        ):
            self.tier = up[2]
        elif (down := _DOWN.get(before)) and day - self.silent_since >= down[0]:
            self.tier, self.silent_since = down[1], day
        return self.tier is not before

    def is_spent(self, day: int) -> bool:
        return self.tier is Tier.FADED and day - self.silent_since >= _PRUNED_AFTER
