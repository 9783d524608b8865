"""A problem, as it stands at one moment."""

from dataclasses import dataclass

from ..finding import Finding
from ..problems.handling import Handling, ProblemState
from ..roles.shape import Urgency
from .message import Message


@dataclass(frozen=True, slots=True)
class Problem:
    """What is wrong, and what is being done about it."""

    message: Message
    """The alert that tells it. One that only the briefing tells has a message too, which is never sent or stored."""
    handling: Handling
    findings: list[Finding]
    """Those that still hold, as they are now. Once it is over, those that it told of."""
    urgency: Urgency

    @property
    def id(self) -> str:
        return self.message.token

    @property
    def state(self) -> ProblemState:
        return self.handling.state(is_told=self.message.delivered is not None)

    @property
    def since(self) -> float:
        return min(finding.since for finding in self.findings)

    @property
    def entities(self) -> list[str]:
        return list(dict.fromkeys(finding.subject for finding in self.findings if finding.is_entity))
