"""Answers about how things are now, and about PERMEAR itself."""

from collections import Counter
from collections.abc import Iterator, Sequence

from homeassistant.const import STATE_ON, STATE_UNAVAILABLE
from homeassistant.core import CoreState, State
from homeassistant.helpers import entity_registry as er

from ...app.health import Health
from ...const import DOMAIN
from ...core.detectors.upkeep.low_battery import LOW, gets_charged
from ...core.engine.problem import Problem
from ...core.entity import MISSING, Entity, Signal, number_in, signal_of
from ...core.kinds import Kind
from ...core.problems.topics import ProblemTopic
from ...core.roles.form import Form
from ...core.roles.shape import Urgency
from ...core.rules.rule import MODES, Among, Check, Rule, RuleKind
from ...core.watching.track import Track
from ...core.watching.usual import FEWEST_DAYS
from ...ha.actors import Rights
from ...ha.watching.among import unsorted_among
from ...ha.watching.presence import presence_of
from ...language.writing.findings import sentence
from ...language.writing.wording import describe_problem, status_of
from .reporting import Reporter, may_hear
from .states import asks_for_the_missing, counted_by
from .threads import Answer

_SENSORS = Among(domains=("sensor", "binary_sensor"))
_MAY_SHUT = Among(domains=("binary_sensor", "cover", "lock"))
_THAT_SHUT = (Signal.OPENING, Signal.LOCK)
_ON_OR_OPEN = (*_THAT_SHUT, Signal.VALVE, Signal.LIGHT, Signal.APPLIANCE)
# The promises of a thing say these already.
_PROMISED = (RuleKind.ROLE, RuleKind.LIMIT, RuleKind.FINISHED)
_KINDS: dict[Signal | Form, str] = {
    Signal.HAZARD: "hazard",
    Signal.OPENING: "opening",
    Signal.LOCK: "lock",
    Signal.MOTION: "motion",
    **dict.fromkeys((Form.LOAD, Form.SWITCH, Form.THERMOSTAT), "appliance"),
    **dict.fromkeys((Form.WATER, Form.VALVE), "water"),
    Form.THERMOMETER: "thermometer",
    Signal.LIGHT: "light",
    Signal.BATTERY: "battery",
}
_HELP = ("now", "past", "watch", "remind", "less", "remember", "undo")


class Status(Reporter):
    """For one turn of one actor."""

    async def all_well(self) -> Answer:
        """Give the open problems, and any reason why there may be more."""
        view, actor = self._view, self._actor
        problems = [p for p in self._app.problems.open() if may_hear(actor, p.findings[0], p.message)]
        waiting, now = [condition.finding for condition in self._not_yet_judged()], view.now
        lines = [self._problem(problem, now) for problem in problems[: self._most]]
        said = waiting[: self._most - len(lines)]
        lines += [sentence(self._words, finding, now) for finding in said]
        lines += self._more(len(problems) + len(waiting))
        said += [finding for problem in problems[: self._most] for finding in problem.findings]
        lost = [entity_id for entity_id in view.tracks if self._is_unreachable(entity_id)]
        alarms = [entity_id for entity_id in lost if view.tracks[entity_id].signal is Signal.HAZARD]
        doubts = [self._say("well.alarms", names=self._names_of(alarms))] if alarms else []
        if len(lost) > len(view.tracks) / 2 and len(lost) > len(alarms):
            doubts.append(self._say("well.blind"))
        doubts += self._own_troubles()
        self._note_focus([finding.subject for finding in said if finding.is_entity])
        lines = lines or [self._say("well.as_far_as_known" if doubts or lost else "well.all")]
        if lost and not doubts and not said:
            doubts, alarms = [self._say("cannot_read", names=self._names_of(lost))], lost
        if view.tracks and view.state.overall.has_learned and not said and self._is_new():
            doubts.append(self._say("well.new"))
        modes = [self._mode(rule) for rule in view.rules.about("") if rule.kind in MODES]
        return self._answer([*lines, *doubts, *modes], alarms, said)

    async def in_state(self, check: Check, among: Among | None) -> Answer:
        """List what meets a check. With no `among`, that is doors, windows and locks, but anything can be offline."""
        is_offline = asks_for_the_missing(check)
        members = list(self._members(check, among or (Among() if is_offline else None)))
        if not members:
            return self._answer([self._say("none.of_that_kind")])
        values = {entity.entity_id: self._value(state, check) for entity, state in members}
        met = [(e, state) for e, state in members if counted_by(self._view, e, check).holds(values[e.entity_id])]
        unread = [] if is_offline else [entity_id for entity_id, value in values.items() if value in MISSING]
        if is_offline:  # a device's sensors go together
            met = list({entity.device or entity.entity_id: (entity, state) for entity, state in met[::-1]}.values())
        met.sort(key=lambda member: (self._states.since(member[1]), member[0].name))
        said = met[: self._most] or (members if len(members) == 1 and not unread and not is_offline else [])
        lines = [await self._states.present(entity, state, with_since=bool(met)) for entity, state in said]
        if not lines and len(unread) < len(members):
            is_everything = not unread and among in (None, Among())
            lines = [await self._none_is([entity for entity, _ in members], check, is_everything=is_everything)]
        lines += self._more(len(met))
        if unread:
            lines.append(self._say("cannot_read", names=self._names_of(unread)))
        self._note_focus([entity.entity_id for entity, _ in said])
        # What is left out of the list has had its state given too.
        return self._answer(lines, values)

    async def batteries(self) -> Answer:
        """List the low ones, the flattest first, and last those that get charged."""
        view, now = self._view, self._view.now
        members = [(e, state) for e, state in self._all(_SENSORS) if signal_of(e) is Signal.BATTERY]
        low: dict[str, tuple[bool, float, str]] = {}
        # Of a device's level and its flag, the level says more.
        for entity, state in sorted(members, key=lambda member: member[0].domain != "sensor"):
            level, track = number_in(state.state), view.tracks.get(entity.entity_id)
            is_low = state.state in (STATE_ON, "low") if level is None else level < LOW
            if is_low and not (level is None and entity.device in low):
                key = entity.entity_id if entity.device in low else entity.device or entity.entity_id
                is_charged = track is not None and gets_charged(track, now)
                low[key] = is_charged, LOW if level is None else level, entity.entity_id
        said = sorted(low.values())[: self._most]
        lines = [
            self._say(
                f"battery.{'flag' if level == LOW else 'charged' if is_charged else 'low'}",
                name=view.entity(entity_id).name,
                value=self._words.amount(level, "%"),
            )
            for is_charged, level, entity_id in said
        ]
        unread = [entity.entity_id for entity, state in members if state.state in MISSING]
        if not lines and (not members or len(unread) < len(members)):
            lines = [self._say("battery.none_low" if members else "battery.none")]
        lines += self._more(len(low))
        if unread:
            lines.append(self._say("cannot_read", names=self._names_of(unread)))
        self._note_focus([entity_id for *_, entity_id in said])
        return self._answer(lines, (entity.entity_id for entity, _ in members))

    async def modes(self) -> Answer:
        rules = self._view.rules
        found = {kind: rules.find(kind) for kind in MODES}
        lines = [self._mode(rule) if rule else self._words.say(f"rule.removed.{kind}") for kind, rule in found.items()]
        return self._answer([" ".join(lines)])

    async def state_of(self, entity_ids: Sequence[str]) -> Answer:
        said, states = entity_ids[: self._most], self._view.hass.states
        lines = [await self._states.present(self._view.entity(each), states.get(each)) for each in said]
        self._focus_on(said)
        return self._answer([*lines, *self._more(len(entity_ids))], said)

    async def watching(self) -> Answer:
        """Count the things by kind, and the rules that concern the asker."""
        things = await self._app.things.gravest_first()
        leads = (next((p for p in thing.parts if self._may_name(p.entity.entity_id)), None) for thing in things)
        counts = Counter(_KINDS.get(lead.signal) or _KINDS.get(lead.form, "other") for lead in leads if lead)
        kinds = [
            self._counted(f"kinds.{kind}", counts[kind])
            for kind in dict.fromkeys((*_KINDS.values(), "other"))
            if counts[kind]
        ]
        rules = sum(map(self._concerns_the_asker, self._view.state.rules.values()))
        lines = [self._say("watching.things", kinds=self._words.listing(kinds))] if kinds else []
        lines.append(self._counted("watching.rules", rules) if rules else self._words.say("chat.no_rules"))
        return self._answer([*lines, *self._own_troubles()])

    async def would_tell(self, entity_ids: Sequence[str]) -> Answer:
        """Say what would be told of each, and what stands in the way."""
        view = self._view
        # Of a thing's parts, those that are not watched are beside the point.
        watched = [entity_id for entity_id in entity_ids if entity_id in view.tracks]
        said = (watched or entity_ids)[: self._most]
        lines = [
            f"{view.entity(each).name}: {' '.join(self._expected_of(view.tracks[each]))}"
            if watched
            else self._words.say("explain.not_watched", name=view.entity(each).name)
            for each in said
        ]
        lines += self._more(len(watched or entity_ids))
        if watched:
            own = (each for each in view.recipients if each.user_id and each.user_id == self._actor.speaker.id)
            if any(each.least is not Urgency.LOW or each.topics != frozenset(ProblemTopic) for each in own):
                lines.append(self._say("tell.not_everything"))
            lines += self._own_troubles()
        self._focus_on(said)
        return self._answer(
            lines, [*said, *(e for each in said for rule in self._rules_on(each) for e in rule.entities)]
        )

    async def help(self) -> Answer:
        """Offer a read-only user only what they may do."""
        topics = _HELP[:2] if self._actor.rights is Rights.READ_ONLY else _HELP
        return self._answer(self._say(f"help.{topic}") for topic in topics)

    def _problem(self, problem: Problem, now: float) -> str:
        status = status_of(self._words, problem.message, now)
        if status is None and problem.urgency is not Urgency.LOW:
            status = self._say("well.untaken")
        return " ".join([*describe_problem(self._words, problem, now).splitlines(), *filter(None, [status])])

    def _own_troubles(self) -> list[str]:
        troubles = self._app.snapshot().troubles
        holds = {
            "starting": self._view.hass.state is not CoreState.running,
            "nothing_watched": not self._view.tracks,
            "learning": not self._view.state.overall.has_learned,
            "delivery": Health.DELIVERY_FAILING in troubles,
            "failing": bool(troubles & {Health.STORAGE_FAILING, Health.PART_FAILING}),
        }
        return [self._say(f"well.{key}") for key, is_so in holds.items() if is_so]

    def _is_new(self) -> bool:
        return all(track.habits.days < FEWEST_DAYS for track in self._view.tracks.values())

    def _is_unreachable(self, entity_id: str) -> bool:
        state = self._view.hass.states.get(entity_id)
        return state is None or state.state == STATE_UNAVAILABLE

    def _mode(self, rule: Rule) -> str:
        until = f" {self._states.moment(rule.until, 'until')}" if rule.until else ""
        return self._say(f"mode.{rule.kind}", until=until)

    def _names_of(self, entity_ids: Sequence[str]) -> str:
        return self._names(sorted(self._view.entity(entity_id).name for entity_id in entity_ids))

    def _counted(self, key: str, count: int) -> str:
        return self._say(f"{key}.{'one' if count == 1 else 'many'}", count=count)

    def _all(self, among: Among) -> Iterator[tuple[Entity, State]]:
        """Yield those that fit and are watched or exposed, but for PERMEAR's own and the copies of others."""
        view, registry = self._view, er.async_get(self._view.hass)
        for state in unsorted_among(view.hass, among):
            entity, entry = view.entity(state.entity_id), registry.async_get(state.entity_id)
            members = [view.tracks.get(member) for member in entity.members]
            is_a_copy = members and all(each and each.signal is signal_of(entity) for each in members)
            is_ours_to_tell = view.may_be_told(state.entity_id)
            if is_a_copy or (entry and entry.platform == DOMAIN) or not is_ours_to_tell:
                continue
            if self._may_name(state.entity_id):
                yield entity, state

    def _members(self, check: Check, among: Among | None) -> Iterator[tuple[Entity, State]]:
        for entity, state in self._all(among or _MAY_SHUT):
            if among is None:
                fits = signal_of(entity) in _THAT_SHUT
            elif among.domains or among.device_classes:
                fits = True
            else:  # with no kind, "what is on?" does not mean every automation
                is_a_thing = check.active is None or signal_of(entity) in _ON_OR_OPEN
                fits = is_a_thing and entity.entity_id in self._view.tracks
            if fits:
                yield entity, state

    def _value(self, state: State, check: Check) -> str:
        if check.attribute:
            return "" if (value := state.attributes.get(check.attribute)) is None else str(value)
        return presence_of(self._view.hass, state) if state.domain == "person" else state.state

    async def _none_is(self, entities: list[Entity], check: Check, *, is_everything: bool) -> str:
        kinds = list({(entity.domain, entity.device_class): entity for entity in entities}.values())[: self._most]
        states = sorted({(await self._states.of_a_check(entity, check)).state for entity in kinds})
        are_people = all(entity.domain == "person" for entity in entities)
        key = "nobody" if are_people else "nothing" if is_everything else "of_them"
        return self._say(f"none.{key}", state=self._states.either(states))

    def _concerns_the_asker(self, rule: Rule) -> bool:
        return not rule.tells or self._actor.speaker.id in rule.tells

    def _rules_on(self, entity_id: str) -> list[Rule]:
        """Return the watches that hold for the asker, after the rules that quieten it."""
        rules = self._view.rules
        found = [
            rule
            for rule in rules.about(entity_id)
            if rule.kind not in _PROMISED
            and self._concerns_the_asker(rule)
            and not rules.against(rule, entity_id)
            and all(map(self._may_name, rule.entities))
        ]
        return sorted(found, key=lambda rule: rule.kind is RuleKind.WATCH)

    def _expected_of(self, track: Track) -> Iterator[str]:
        words, entity_id = self._words, track.entity.entity_id
        account, rules = self._app.things.account(words, track), self._rules_on(entity_id)
        if track.role:
            role = words.say(f"things.a.{track.role}")
            yield self._say("tell.role" if track.identity.is_sure else "tell.guess", role=role)
        if self._is_unreachable(entity_id):
            yield self._say("tell.unreachable")
        is_asked = any(map(self._concerns_the_asker, account.finished or ()))
        promises = [each.text for each in account.promises if each.kind is not Kind.FINISHED or is_asked]
        yield from dict.fromkeys(promises)
        if not promises and not any(rule.kind is RuleKind.WATCH for rule in rules):
            yield self._say("tell.nothing")
        yield from (self._app.rules.describe(words, rule) for rule in rules[: self._most])
        yield from self._more(len(rules))
