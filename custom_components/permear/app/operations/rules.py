"""Making and removing rules, and answering messages."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...core.engine.engine import Engine
from ...core.engine.message import Message
from ...core.engine.signs_of_life import can_show_life
from ...core.entity import Entity
from ...core.fact import Speaker
from ...core.kinds import Feedback
from ...core.refusal import NotAllowedError, RefusalError
from ...core.rules.checks import check_parts, check_rule, check_sense
from ...core.rules.fields import rule_from
from ...core.rules.placing import as_taught, widened_by
from ...core.rules.rule import ABOUT_A_WHOLE_APPLIANCE, THAT_TELL, Rule, RuleKind
from ...ha.actors import Actor, Rights
from ...ha.watching.among import named
from ...ha.watching.feed import Feed
from ...language.writing.rule_wording import Group, addressed, describe_removal, describe_rule
from ...language.writing.words import Words
from .. import rights
from ..driver import Driver
from ..view import View
from .rule_groups import RuleGroups

_ONLY_ASK = (Feedback.WHY, Feedback.YAML)


@dataclass(frozen=True, slots=True)
class RuleChange:
    """What was done to the rules, which is all that it takes to undo it."""

    added: tuple[Rule, ...] = ()
    removed: tuple[Rule, ...] = ()

    @property
    def replaced(self) -> list[Rule]:
        """Return the rules that gave way to different ones."""
        matters = {replace(new, tells=None).id: new for new in self.added}
        return [
            old
            for old in self.removed
            if (new := matters.get(replace(old, tells=None).id)) and not new.says_the_same(old)
        ]


@dataclass(eq=False, repr=False)
class RuleOperations:
    """Each change is made whole or not at all, and returns once it is on disk."""

    _driver: Driver
    _view: View
    _feed: Feed
    _groups: RuleGroups = field(init=False)
    edited_at: float = field(init=False, default=0.0)
    after_change: Callable[[RuleChange, bool], Awaitable[RuleChange]] = field(init=False)
    """Brings the facts that state a rule in line, unless it is changed `alone`. It is told whether that was an undo."""

    def __post_init__(self) -> None:
        self._groups = RuleGroups(self._driver, self._view, self._feed)
        self._feed.regroup = self._groups.follow

    def newest_first(self) -> list[Rule]:
        return sorted(self._view.state.rules.values(), key=lambda rule: -rule.created)

    def latest_of(self, actor: Actor, since: float) -> RuleChange | None:
        """Return what the actor added last. An edit is no such thing, nor is a newcomer to a group."""
        began = {key: min(rule.created for rule in rules) for key, rules in self._view.rules.groups.items()}
        own = [
            rule
            for rule in self._view.state.rules.values()
            if Speaker(rule.author_id, rule.author) == actor.speaker
            and rule.created > max(since, self.edited_at)
            and not (rule.among and rule.created > began[rule.group_id])
            and _as_shown(rule, actor) == rule
        ]
        newest = max((rule.created for rule in own), default=None)
        return RuleChange(tuple(rule for rule in own if rule.created == newest)) if own else None

    def from_fields(self, data: Mapping[str, Any]) -> Rule:
        return rule_from(data, self._view.now, self._view.settings.zone)

    def shared_out(self, rules: Iterable[Rule], unit: str | None = None) -> list[Rule]:
        """Put a watch for each member in place of a group's that has no subject yet. Refuse if nothing fits."""
        shared = []
        for rule in rules:
            if rule.among and not rule.subject:
                check_sense(rule, {})
                shared += self._groups.share_out(rule, rule.among, unit)
            else:
                shared.append(rule)
        return shared

    def grouped(self, rules: Iterable[Rule]) -> list[list[Rule]]:
        """Return the lines of a list: the watches of a group's members together, and any other rule by itself."""
        return self._groups.grouped(rules)

    def describe(self, words: Words, rule: Rule, reader: Actor | None = None) -> str:
        """State a rule's scope in one sentence. A reader is told whom it is for, unless that is they alone.

        A personal notice's text is kept from any reader but its owner. Name none only for the owner or an admin.
        """
        text = describe_rule(words, _as_shown(rule, reader), self._view.entity, self._driver.engine.clock.now)
        return self._for_whom(words, rule, reader, text)

    def describe_group(self, words: Words, rules: Sequence[Rule], reader: Actor | None = None) -> str:
        """Do as `describe` for one of the lines that `grouped` gives."""
        lead, now = _as_shown(rules[0], reader), self._driver.engine.clock.now
        text = describe_rule(words, lead, self._view.entity, now, self._group_of(rules))
        return self._for_whom(words, lead, reader, text)

    def confirmation(self, words: Words, change: RuleChange, reader: Actor | None = None) -> str:
        """Say what now holds, or no longer does, and what gave way. The parts of one appliance share a sentence."""
        rules, name_of, now = change.added or change.removed, self._view.entity, self._driver.engine.clock.now
        if len({replace(rule, subject="") for rule in rules}) == 1 and rules[0].kind in ABOUT_A_WHOLE_APPLIANCE:
            whole = Entity(rules[0].subject, words.listing([self._view.entity(rule.subject).name for rule in rules]))
            rules, name_of = rules[:1], lambda entity_id: whole
        lines = self.grouped(rules)
        if change.added:
            sentences = []
            for line in lines:
                # Whoever has just said a notice hears it back. Undoing a removal may add one that is another's.
                lead = line[0] if reader and reader.speaker.id == line[0].owner_id else _as_shown(line[0], reader)
                sentences.append(describe_rule(words, lead, name_of, now, self._group_of(line)))
            if any(rule.tells == () for rule in rules):
                sentences.append(words.say("problem.for_everyone"))
            replaced = [self.describe_group(words, line) for line in self.grouped(change.replaced)]
            return " ".join(sentences + [words.say("chat.rule_replaced", old=old) for old in replaced])
        gone, in_force = [], self._view.rules.groups
        for line in lines:
            is_whole = line[0].group_id not in in_force
            for lead, group in [(line[0], self._group_of(line))] if is_whole else [(rule, None) for rule in line]:
                text = describe_removal(words, _as_shown(lead, reader), name_of, group)
                gone.append(self._for_whom(words, lead, reader, text))
        ended = {
            (rule.kind, rule.subject) for rule in rules if rule.kind in THAT_TELL and rule.kind is not RuleKind.NOTICE
        }
        left = [r for r in self._view.state.rules.values() if reader and not r.tells and (r.kind, r.subject) in ended]
        stays = [self.describe_group(words, line) for line in self.grouped(left)]
        return " ".join(gone + [words.say("chat.rule_stays", rule=text) for text in stays])

    def _group_of(self, rules: Sequence[Rule]) -> Group | None:
        if (among := rules[0].among) is None:
            return None
        members = [self._view.entity(rule.subject) for rule in rules if rule.subject]
        return Group(named(self._view.hass, among), sorted(members, key=lambda entity: entity.name))

    def _for_whom(self, words: Words, rule: Rule, reader: Actor | None, text: str) -> str:
        if reader is None or rule.tells is None or rule.tells == (reader.speaker.id,):
            return text
        persons = {each.attributes.get("user_id"): each.name for each in self._view.hass.states.async_all("person")}
        return addressed(words, text, [persons.get(user) for user in rule.tells])

    def signed(self, actor: Actor, rule: Rule) -> Rule:
        """Return a rule as the actor's own. Whoever repeats another's does not own it."""
        old = self._driver.engine.state.rules.get(rule.id)
        if old and old.says_the_same(rule):
            rule = replace(rule, keeps_sound=rule.keeps_sound or old.keeps_sound)
            if old.author_id or actor.speaker.id is None:
                return replace(rule, author_id=old.author_id, author=old.author)
        return replace(rule, author_id=actor.speaker.id, author=actor.speaker.name)

    def checked(self, actor: Actor, rules: Iterable[Rule]) -> tuple[Rule, ...]:
        """Return new rules as they would be added, or refuse them."""
        engine, teacher = self._driver.engine, actor.speaker.id
        shared = self.shared_out(replace(rule, created=engine.clock.now) for rule in rules)
        added = tuple(self.signed(actor, as_taught(engine.state.rules, rule, teacher)) for rule in shared)
        # Each rule is checked for its sense before the rights, so that nobody is sent to an admin in vain.
        for rule in added:
            self.check(rule)
            rights.check_may_add(self._view, actor, rule)
        return added

    async def add(self, actor: Actor, rules: Iterable[Rule], *, alone: bool = False) -> RuleChange:
        async with self._driver.change(actor, Rights.READ_ONLY) as engine:
            in_force, teacher = engine.state.rules, actor.speaker.id
            added = self.checked(actor, rules)
            engine.rulebook.check_room(added)
            widened = [own for rule in added if (own := widened_by(in_force, rule, teacher))]
            change = RuleChange(added, tuple(engine.rulebook.exchange((own.id for own in widened), added)))
            # A refresh goes over every entity, and a resident is waiting.
            if self._unwatched(added) or (any(rule.among for rule in added) and await self._groups.follow()):
                await self._feed.refresh()  # a rule makes its entities watched
            if excluded := self._unwatched(added):
                revert(engine, change)
        if excluded:
            raise RefusalError("excluded", name=self._view.entity(excluded[0]).name)
        return await self._done(change, alone=alone)

    async def _done(self, change: RuleChange, *, alone: bool = False, is_an_undo: bool = False) -> RuleChange:
        return change if alone else await self.after_change(change, is_an_undo)

    async def remove(self, actor: Actor, rules: Iterable[Rule], *, alone: bool = False) -> RuleChange:
        async with self._driver.change(actor) as engine:
            removed = tuple(rule for rule in dict.fromkeys(rules) if rule.id in engine.state.rules)
            if not removed:
                raise RefusalError("no_such_rule")
            for rule in removed:
                rights.check_may_remove(actor, rule)
            revert(engine, RuleChange(removed))
        return await self._done(RuleChange(removed=removed), alone=alone)

    async def undo(self, actor: Actor, change: RuleChange, *, alone: bool = False) -> RuleChange:
        """Put the rules back as they were before a change, unless someone has changed them since."""
        async with self._driver.change(actor) as engine:
            left = {rule.id: rule for rule in change.added}
            for rule_id in left.keys() | {rule.id for rule in change.removed}:
                current, own = engine.state.rules.get(rule_id), left.get(rule_id)
                if current and not (own and own.says_the_same(current) and own.author_id == current.author_id):
                    raise RefusalError("changed_since")
            for rule in change.removed:
                if rule.kind is RuleKind.NOT_A_HAZARD:
                    self._check(rule)
                if rule.id not in left:
                    rights.check_may_add(self._view, actor, rule)
            change = _with_later_members(engine, change)
            revert(engine, change)
            if any(rule.among for rule in change.removed):
                await self._feed.refresh()
        return await self._done(RuleChange(change.removed, change.added), alone=alone, is_an_undo=True)

    async def answer(self, actor: Actor, message: Message, feedback: Feedback) -> RuleChange:
        """Act on a message's button, pressed or spoken. A stale one, which it no longer shows, does nothing."""
        if not message.accepts(feedback) or (feedback in _ONLY_ASK and actor.rights is Rights.READ_ONLY):
            return RuleChange()
        async with self._driver.change(actor) as engine:
            if (personal := self._personal_rules(actor, message, feedback)) is not None:
                if feedback is Feedback.UNDO:
                    return RuleChange(tuple(engine.rulebook.restore(message)))
                engine.rulebook.withdraw(message, personal)
                return RuleChange(removed=tuple(personal))
            rules = self._rules_for(actor, message, feedback)
            if feedback is Feedback.UNDO:
                change = RuleChange(removed=tuple(rules))
            else:
                replaced = (old for rule in rules if (old := engine.state.rules.get(rule.id)))
                change = RuleChange(tuple(rules), tuple(replaced))
            engine.rulebook.answer(message, feedback, rules)
        return await self._done(change)

    def may_answer(self, actor: Actor, message: Message, feedback: Feedback) -> bool:
        """Tell whether a button would be refused, so that it need not be shown."""
        try:
            if feedback not in _ONLY_ASK and self._personal_rules(actor, message, feedback) is None:
                self._rules_for(actor, message, feedback)
        except RefusalError:
            return False
        return True

    def own_rules_behind(self, message: Message, user: str | None) -> list[Rule]:
        """Return the rules of one user's own that a message was sent for."""
        return [rule for rule in self._driver.engine.calling.rules_behind(message.findings) if rule.tells == (user,)]

    def _personal_rules(self, actor: Actor, message: Message, feedback: Feedback) -> list[Rule] | None:
        """Return what a button removes or brings back, if one person alone asked. Refuse whoever may not."""
        if (
            feedback is Feedback.MUTE
            and message.findings
            and all(f.rule_id and not f.subject for f in message.findings)
        ):
            rules = self._driver.engine.calling.rules_behind(message.findings)  # there is no entity to mute
        elif feedback is Feedback.MUTE and message.askers:
            rules = [rule for user in message.askers for rule in self.own_rules_behind(message, user)]
        elif feedback is Feedback.UNDO and message.replaced and not message.made:
            rules = message.replaced
        else:
            return None
        actor.require(Rights.RESIDENT)
        for rule in rules:
            rights.check_may_remove(actor, rule)
        return rules

    def _rules_for(self, actor: Actor, message: Message, feedback: Feedback) -> list[Rule]:
        """Return the rules that a button makes or, if it is Undo, removes. Refuse whoever may not."""
        actor.require(Rights.RESIDENT)
        if feedback is Feedback.REAL_HAZARD and actor.rights is not Rights.ADMIN:
            raise NotAllowedError("admin_hazard")
        rules = self._driver.engine.rulebook.rules_for(message, feedback)
        if feedback is Feedback.UNDO:
            for rule in rules:
                rights.check_may_remove(actor, rule)
            return rules
        # A notification that names an entity is muted whatever it says, so that mute quotes none.
        rules = [replace(rule, quote=None) if self._view.hass.states.get(rule.subject) else rule for rule in rules]
        rules = [self.signed(actor, rule) for rule in rules]
        for rule in rules:
            rights.check_may_add(self._view, actor, rule)
            if feedback is Feedback.NORMAL:  # the entity may have gone, or changed, since
                self._check(rule)
        return rules

    async def confirm_hazard(self, actor: Actor, entity_id: str) -> None:
        """Say that a sensor is a real hazard, whether it was doubted or marked."""
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            engine.rulebook.confirm_hazard(entity_id)

    async def set_not_hazards(self, actor: Actor, entity_ids: Collection[str]) -> None:
        """Mark just these as "Not a hazard". Every other sensor that was marked or doubted is a real one."""
        async with self._driver.change(actor, Rights.ADMIN) as engine:
            marked = set(self.not_hazards())
            for entity_id in set(entity_ids) - marked:
                if not engine.rulebook.may_dismiss(entity_id):
                    raise RefusalError("hazard", name=self._view.entity(entity_id).name)
            for entity_id in marked.union(engine.state.overall.doubted).difference(entity_ids):
                engine.rulebook.confirm_hazard(entity_id)
            for entity_id in set(entity_ids) - marked:
                mark = Rule(kind=RuleKind.NOT_A_HAZARD, subject=entity_id, created=engine.clock.now)
                engine.rulebook.add(self.signed(actor, mark))

    def not_hazards(self) -> list[str]:
        return [rule.subject for rule in self._view.state.rules.values() if rule.kind is RuleKind.NOT_A_HAZARD]

    def _unwatched(self, rules: Iterable[Rule]) -> list[str]:
        return [entity_id for rule in rules for entity_id in rule.entities if entity_id not in self._view.tracks]

    def check(self, rule: Rule) -> None:
        """Refuse a new rule that makes no sense in this home, whoever asks."""
        check_parts(rule, self._driver.engine.clock.now, self._view.settings.zone)
        self._check(rule)
        if rule.kind is RuleKind.UP_BY and not any(map(can_show_life, self._view.tracks.values())):
            raise RefusalError("no_signs_of_life")
        check_sense(rule, {each: shown for each in rule.entities if (shown := self._view.shown(each))})

    def _check(self, rule: Rule) -> None:
        for entity_id in rule.entities:
            if self._view.hass.states.get(entity_id) is None:
                raise RefusalError("not_found", name=entity_id)
        entity = self._view.entity(rule.subject)
        check_rule(rule, entity, rule.created, has_numbers=self._view.is_numeric(entity))
        if rule.kind is RuleKind.NOT_A_HAZARD and rule.subject not in self._view.tracks:
            raise RefusalError("hazard", name=entity.name)


def without_private_text(rule: Rule) -> Rule:
    """Return a rule as a model may see it, even in its owner's turn. What a mute quotes was written by others."""
    return replace(_as_others_see(rule), quote=None)


def _as_others_see(rule: Rule) -> Rule:
    return replace(rule, message=None) if rule.kind is RuleKind.NOTICE and rule.tells else rule


def _as_shown(rule: Rule, reader: Actor | None) -> Rule:
    return _as_others_see(rule) if reader and reader.viewer not in (rule.tells or ()) else rule


def _with_later_members(engine: Engine, change: RuleChange) -> RuleChange:
    """Count those that have since joined a group that a change began, as they are copies of what it added."""
    groups, ids = engine.house.rules.groups, {rule.id for rule in change.added}
    began = {rule.group_id: rule.created for rule in change.added if rule.among}
    for group_id, created in list(began.items()):
        had_members = any(rule.among and rule.group_id == group_id for rule in change.removed)
        if had_members or any(rule.created < created for rule in groups.get(group_id, ())):
            del began[group_id]
    later = [rule for group_id in began for rule in groups.get(group_id, ()) if rule.id not in ids]
    return RuleChange((*change.added, *later), change.removed)


def revert(engine: Engine, change: RuleChange) -> None:
    """Take a change back, with no question of rights."""
    engine.rulebook.exchange((rule.id for rule in change.added), change.removed)
