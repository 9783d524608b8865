"""The rules that ask for a finding to be told."""

from ...finding import Finding
from ...kinds import Kind
from ...rules.rule import Rule
from ...things.offers import finished_rules
from ...watching.house import House
from ..state import State


def asking_for(finding: Finding, state: State, house: House) -> list[Rule] | None:
    """Return them, but for any that has been removed since. None if it needs no rule, or there is no way to know."""
    if finding.rule_id:
        return [rule for each in finding.rule_ids if (rule := state.rules.get(each) or state.expired.get(each))]
    track = house.tracks.get(finding.subject) if finding.kind is Kind.FINISHED else None
    return finished_rules(track, house) if track else None
