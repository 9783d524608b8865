"""Changing a rule that is in force, in one step that one undo takes back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ...ha.actors import Actor, Rights
from ...ha.watching.feed import Feed
from ..driver import Driver
from ..view import View
from .rules import RuleChange, RuleOperations, revert


@dataclass(eq=False, repr=False)
class RuleEditing:
    """What is edited is one of the lines that `RuleOperations.grouped` gives."""

    _driver: Driver
    _view: View
    _feed: Feed
    _rules: RuleOperations

    def successors(self, old: Sequence[Rule], rule: Rule) -> list[Rule]:
        """Return what would take a line's place. It stays its author's, and tells the same people unless it says.

        A group's limits are in the unit of its first member, as they were shown.
        """
        lead = old[0]
        tells = lead.tells if rule.tells is None else rule.tells
        keeps_sound = lead.keeps_sound and lead.says_the_same(rule)
        rule = replace(rule, author_id=lead.author_id, author=lead.author, tells=tells, keeps_sound=keeps_sound)
        rules = self._rules.shared_out([rule], self._view.entity(lead.subject).unit if lead.among else None)
        if lead.among and rule.among == lead.among:  # a member whose watch was removed stays out
            left_out = self._view.state.overall.members.get(lead.group_id, set()) - {each.subject for each in old}
            rules = [each for each in rules if each.subject not in left_out]
        if not rules:
            raise RefusalError("no_members")
        return rules

    async def replace(self, actor: Actor, old: Sequence[Rule], new: Sequence[Rule]) -> RuleChange:
        """Put a line's successors in its place. Only an admin may, as they go on under its author's name."""
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            if any(engine.state.rules.get(rule.id) != rule for rule in old):
                raise RefusalError("changed_since")
            added = tuple(replace(rule, created=engine.clock.now) for rule in new)
            for rule in added:
                self._rules.check(rule)
            ended = {rule.id for rule in old} - {rule.id for rule in added}
            engine.rulebook.check_room(added[len(ended) :])
            change = RuleChange(added, tuple(engine.rulebook.exchange(sorted(ended), added)))
            self._rules.edited_at = engine.clock.now
            # A member that could not be given the new watch just now joins again once it can.
            absent = {rule.subject for rule in old} - {rule.subject for rule in added}
            engine.state.overall.members.get(old[0].group_id, set()).difference_update(absent)
            await self._feed.refresh()  # a rule makes its entities watched
            if excluded := [each for rule in added for each in rule.entities if each not in self._view.tracks]:
                revert(engine, change)
                await self._feed.refresh()
        if excluded:
            raise RefusalError("excluded", name=self._view.entity(excluded[0]).name)
        await self._rules.after_change(change, False)
        return change
