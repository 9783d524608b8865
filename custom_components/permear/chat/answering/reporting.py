"""What the answers about the present and the past have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...const import HIDDEN
from ...core.engine.message import Message
from ...core.engine.state import Condition, Phase
from ...core.finding import Finding
from ...core.problems.household import HOUSEHOLD
from ...core.rules.rule import EVERYONE, RuleKind
from ...ha.actors import Actor
from .states import StateWords
from .threads import Answer, Responder

# More cannot be followed by ear.
MOST_SAID = 5
_MOST_FOR_A_MODEL = 20
_QUIETENING = (RuleKind.LESS, RuleKind.CONDITION)


def may_hear(actor: Actor, finding: Finding, message: Message | None = None) -> bool:
    """Keep back what only others asked to be told. One's own is said before others only if they were told it too."""
    audiences = finding.party or (EVERYONE,)
    askers = message.askers if message else None
    if not askers and EVERYONE not in audiences:
        askers = frozenset(user for audience in audiences for user in audience.split(","))
    if not askers or finding.kind.description.is_vital:
        return True
    was_public = message is not None and HOUSEHOLD in message.calls
    return actor.speaker.id in askers and (actor.viewer is not None or was_public)


@dataclass(eq=False, repr=False)
class Reporter(Responder):
    """An answer that `_is_for_a_model` leaves out all that is not exposed, and may be longer."""

    _is_for_a_model: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._view = self._app.view
        self._states = StateWords(self._view, self._words, self._actor.language)
        self._most = _MOST_FOR_A_MODEL if self._is_for_a_model else MOST_SAID

    def _say(self, key: str, /, **values: object) -> str:
        return self._words.say(f"status.{key}", **values)

    def _may_name(self, entity_id: str) -> bool:
        return not self._is_for_a_model or self._view.is_exposed(entity_id)

    def _is_exposed(self, findings: Iterable[Finding]) -> bool:
        return all(finding.is_entity and self._view.is_exposed(finding.subject) for finding in findings)

    def _not_yet_judged(self) -> list[Condition]:
        """Return what is amiss, and becomes a problem only at the next Heartbeat."""
        rules = self._view.rules

        def counts(finding: Finding) -> bool:
            is_quietened = any(rule.kind in _QUIETENING for rule in rules.about(finding.subject))
            is_muted = any(rule.when is None for rule in rules.mutes_of(finding))
            is_beside_the_point = finding.momentary or finding.easing or is_quietened or is_muted
            return not is_beside_the_point and may_hear(self._actor, finding)

        conditions = self._view.state.conditions.values()
        return [each for each in conditions if each.phase is Phase.WAITING and counts(each.finding)]

    def _more(self, count: int) -> list[str]:
        """Return the line that ends a list of so many, if they were not all said."""
        return [self._say("more", count=count - self._most)] if count > self._most else []

    def _names(self, names: Sequence[str]) -> str:
        rest = [self._say("others", count=len(names) - self._most)] if len(names) > self._most else []
        return self._words.listing([*names[: self._most], *rest])

    def _note_focus(self, entity_ids: Sequence[str]) -> None:
        """Let "it" mean the one thing that an answer is about, or the parts of one."""
        if len({self._view.entity(entity_id).device or entity_id for entity_id in entity_ids}) == 1:
            self._focus_on(entity_ids)

    def _focus_on(self, entity_ids: Sequence[str]) -> None:
        # The focus vouches for a rule's subject, so a model must not be able to set it by looking.
        if not self._is_for_a_model:
            self._threads.note_focus(self._actor, list(entity_ids))

    def _answer(self, lines: Iterable[str], about: Iterable[str] = (), findings: Iterable[Finding] = ()) -> Answer:
        is_visible = self._is_exposed(findings) and all(map(self._view.is_exposed, about))
        return Answer("\n".join(lines), for_a_model=None if is_visible else f"(An answer about {HIDDEN}.)")
