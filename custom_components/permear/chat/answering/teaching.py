"""Making a spoken rule. Where it may not mean what was said, one short question comes first."""

from dataclasses import dataclass, replace
from functools import partial
from math import inf

from ...app.operations import audience
from ...app.operations.rules import RuleChange
from ...app.view import View
from ...core.fact import Category, Fact
from ...core.refusal import RefusalError, UnclearError
from ...core.roles.role import Role
from ...core.rules.placing import meant_by
from ...core.rules.rule import MODES, THAT_TELL, Check, Rule, RuleKind, When
from ...ha.actors import Rights
from ...language.hints import hints_for
from ...language.reading.signs import held, telling
from ..understanding import naming
from ..understanding.commands import AddRule, Doubt, RemoveRule
from ..understanding.doings import is_a_load
from ..understanding.resolving import Resolver, reading_of
from .threads import Answer, Responder

# No room, fridge or garden is ever this many degrees from where it is now.
_OUT_OF_REACH = {"°C": 50, "°F": 90}
_STAY_NEAR = (Role.ROOM, Role.COLD_STORE, Role.OUTDOORS)
# A thermometer that is this far below a limit, and below zero, more likely lost the limit's minus.
_FAR_BELOW = 20
_MOST_AT_ONCE = 3


@dataclass(frozen=True, slots=True)
class Beside:
    """The fact that goes with a rule: `text` to keep with it, or one that has just been `kept`."""

    text: str | None = None
    kept: Fact | None = None


_NO_FACT = Beside()


class Teaching(Responder):
    """For one turn of one actor."""

    @property
    def resolver(self) -> Resolver:
        persons, user = self._app.view.hass.states.async_all("person"), self._actor.speaker.id
        me = next((each.entity_id for each in persons if user and each.attributes.get("user_id") == user), None)
        return Resolver(self._app.view, self._threads.focus(self._actor), me)

    async def teach(self, wish: AddRule, beside: Beside = _NO_FACT) -> Answer | None:
        """Return None if the words turn out to be about nothing in this home."""
        try:
            rules = self._app.rules.shared_out(await self.resolver.rules(wish))
        except UnclearError as unclear:
            return self._ask_which(wish, unclear, beside)
        except RefusalError as refusal:
            if wish.is_loose and refusal.key in ("not_found", "cannot_do", "about_what", "no_members"):
                return await self._nearest(wish, beside) if refusal.key == "not_found" and wish.rule.normal else None
            if refusal.key == "not_found" and (nearest := await self._nearest(wish, beside)):
                return nearest
            raise
        if wish.may_operate and any(rule.subject.startswith("media_player.") for rule in rules):
            return None
        if wish.later:
            self._actor.require(Rights.RESIDENT)
            return self._ask_the_hour(wish, wish.later, beside)
        if rules[0].kind is RuleKind.LESS and rules[0].until is None:
            about = [
                other for rule in rules for other in self._app.view.rules.about(rule.subject) if other.kind in THAT_TELL
            ]
            if (
                own := meant_by(self._actor.speaker.id, about)
            ) != about:  # "stop telling me" must not silence another's
                return await self.take_away(own)
        self._app.rules.checked(self._actor, rules)  # so that no question leads to a refusal
        if question := self._question(wish, rules):
            if wish.doubt is Doubt.LENGTH:
                self._thread.current.unfinished = self._thread.current.said
            return self._offer(rules, beside, question)
        return self._ask_the_sign(rules, beside) or await self._try(rules, beside)

    async def remove(self, command: RemoveRule) -> Answer | None:
        view = self._app.view
        if command.kinds == (RuleKind.NOTICE,):
            return await self.remove_a_notice(command.name or "")
        if command.name:
            rules = await naming.rules_about(view, command.name)
        else:
            subjects = [""] if command.name is None else self._threads.focus(self._actor)
            rules = [rule for subject in subjects for rule in view.rules.about(subject)]
        rules = meant_by(self._actor.speaker.id, [rule for rule in rules if rule.kind in command.kinds])
        if not rules and command.or_else:
            return await self.teach(command.or_else)
        if not rules and command.name is None:
            return Answer(self._words.say(f"talk.was_off.{command.kinds[0]}"))
        return await self.take_away(rules)

    async def take_away(self, rules: list[Rule]) -> Answer:
        change = await self._app.rules.remove(self._actor, rules)
        self._threads.note_change(self._actor, change)
        return Answer(self._app.rules.confirmation(self._words, change, self._actor))

    async def remove_a_notice(self, said: str) -> Answer:
        user, words = self._actor.viewer, telling(said)
        own = [
            r for r in self._app.view.rules.about("") if r.kind is RuleKind.NOTICE and (not r.tells or user in r.tells)
        ]
        meant = [rule for rule in own if held(words, rule.message or "") == len(words)]
        if len(meant) < 2:
            return await self.take_away(meant)
        choices = [(self._app.rules.describe(self._words, r), partial(self.take_away, [r])) for r in meant]
        return self._ask_among(choices, "talk.which_notice", partial(self.take_away, meant))

    async def _nearest(self, wish: AddRule, beside: Beside) -> Answer | None:
        """Offer a rule for what the words do mention, if some of them fit no name. A model would do better."""
        view = self._app.view
        if self._has_agent or wish.doubt is Doubt.READING or wish.more:
            return None
        for entity_id in (await view.names()).mentioned(wish.rule.subject):
            near = replace(wish.renamed(wish.rule.subject, entity_id), doubt=Doubt.READING, group=None, is_loose=True)
            if answer := await self.teach(near, beside):
                return answer
        return None

    def _ask_which(self, wish: AddRule, unclear: UnclearError, beside: Beside) -> Answer:
        ids, turn = list(unclear.names), self._thread.current
        sure = replace(wish, is_loose=False, may_operate=False)
        turn.choices = [
            (name, partial(self.teach_surely, sure.renamed(unclear.phrase, entity_id), beside))
            for entity_id, name in unclear.names.items()
        ]
        if unclear.phrase == wish.rule.subject and not wish.rule.normal:
            every = replace(sure.renamed(unclear.phrase, ids[0]), more=(*unclear.all_ids[1:], *wish.more))
            turn.for_all = partial(self.teach_surely, every, beside)
        return Answer(self._words.refusal(unclear))

    async def teach_surely(self, wish: AddRule, beside: Beside = _NO_FACT) -> Answer:
        return await self.teach(wish, beside) or Answer(self._words.say("chat.unchanged"))

    def _ask_the_hour(self, wish: AddRule, later: Rule, beside: Beside) -> Answer:
        turn, hours = self._thread.current, list[str]()
        for rule in (wish.rule, later):
            when = rule.when or When()
            turn.hours.append(at := when.at or when.by or when.after or when.before)
            hours.append(f"{at:%H:%M}")
            turn.choices.append((hours[-1], partial(self.teach_surely, replace(wish, rule=rule, later=None), beside)))
        return Answer(self._words.say("refusal.which", others=hours[0], last=hours[1]))

    def _question(self, wish: AddRule, rules: list[Rule]) -> str | None:
        """Name the doubt, if there is one, for which the rules are only offered."""
        view, rule = self._app.view, rules[0]
        entity = view.entity(rule.subject)
        if wish.doubt and (wish.doubt is not Doubt.ALONE or len(view.people) > 1):
            return wish.doubt
        if rule.kind in MODES and (old := view.rules.find(rule.kind)) and rule.until and rule.until < (old.until or 0):
            return "sooner"  # other guests may be meant
        if len(rules) > _MOST_AT_ONCE and sum(_is_met(view, each) for each in rules) > _MOST_AT_ONCE:
            return "many"
        if rule.kind is RuleKind.FINISHED and entity.domain == "switch":
            return None if any(is_a_load(view.entity(part)) for part in view.parts_of(rule.subject)) else "only_a_plug"
        spoken = wish.rule.subject
        # "My key is important" fits the lock, by what the two have to do with each other.
        is_named = (
            held(telling(spoken), f"{entity.name} {entity.area}")
            or hints_for(spoken)
            or naming.is_alike(spoken, entity)
        )
        if wish.is_loose and spoken and rule.subject and not is_named:
            return Doubt.READING
        reading = reading_of(view, entity, rule.trigger)
        track, reach = view.tracks.get(rule.subject), _OUT_OF_REACH.get(entity.unit or "")
        stays_near = (track.role if track else next(iter(entity.hints), None)) in _STAY_NEAR
        if reading is not None and reach and stays_near and any(abs(x - reading) > reach for x in _limits(rule)):
            return "never"
        return None

    def _offer(self, rules: list[Rule], beside: Beside, doubt: str, lead: str = "") -> Answer:
        self._thread.current.choices = [("", partial(self._add if doubt == "noisy" else self._try, rules, beside))]
        rule = self._app.rules.confirmation(self._words, RuleChange(tuple(rules)))
        return Answer(" ".join(filter(None, [lead, self._words.say(f"talk.offer.{doubt}", rule=rule)])))

    def _ask_the_sign(self, rules: list[Rule], beside: Beside) -> Answer | None:
        if not (negative := with_a_minus(self._app.view, rules)):
            return None
        entity = self._app.view.entity(negative.subject)
        turn, amount = self._thread.current, self._words.amount

        async def as_said() -> Answer:
            return self._offer(rules, beside, Doubt.READING)

        turn.choices, turn.if_not = [("", partial(self._try, [negative], replace(beside, text=None)))], as_said
        reading = reading_of(self._app.view, entity, negative.trigger) or 0
        shown = {"reading": amount(reading, entity.unit), "limit": amount(_limits(negative)[0], entity.unit)}
        return self._about([negative.subject], self._words.say("talk.minus", name=entity.name, **shown))

    async def _try(self, rules: list[Rule], beside: Beside) -> Answer:
        """Try them on the history. What would have been told all the time gets a question."""
        trials = self._app.trials
        trial = await trials.run(rules)
        tried = trials.describe(self._words, trial) if trial else ""
        if trial and trial.is_noisy:
            return self._about(
                [rule.subject for rule in rules if rule.subject], self._offer(rules, beside, "noisy", tried).text
            )
        answer = await self._add(rules, beside)
        return self._about([r.subject for r in rules if r.subject], f"{answer.text} {tried}") if tried else answer

    async def _add(self, rules: list[Rule], beside: Beside) -> Answer:
        app, actor, kept, first = self._app, self._actor, beside.kept, rules[0]
        change = await app.rules.add(actor, rules)
        if beside.text and not audience.is_personal(app.view, beside.text, [rule.subject for rule in rules]):
            stored = await app.facts.remember(actor, beside.text, category=Category.BASELINE, private=False)
            kept = stored.fact if stored.is_new else None
        if kept and first.subject and kept.entity_ids != (first.subject,):
            kept = await app.facts.link(actor, kept, first.subject)
        self._threads.note_change(actor, change, kept)
        lines = [app.rules.confirmation(self._words, change)]
        if first.kind is not RuleKind.NOTICE:
            return Answer(lines[0])
        if change.added[0].tells and all(each.user_id != actor.speaker.id for each in app.view.recipients):
            lines.append(self._words.say("talk.to_the_household"))
        # It may be as private as any fact, so the turn is not stored.
        return Answer(" ".join(lines), is_secret=True)


def with_a_minus(view: View, rules: list[Rule]) -> Rule | None:
    """Return the rule that is likelier meant, if speech to text may have lost the minus of "above minus twelve"."""
    rule = rules[0]
    entity, check, limits = view.entity(rule.subject), rule.trigger, _limits(rule)
    reading = reading_of(view, entity, check)
    if len(rules) > 1 or entity.unit != "°C" or reading is None or reading >= 0 or not limits or min(limits) <= 0:
        return None
    if Role.COLD_STORE not in entity.hints and min(limits) - reading < _FAR_BELOW:
        return None
    if not check:
        return replace(rule, normal=(-max(limits), -min(limits)))
    above, below = (each and -each for each in (check.above, check.below))
    above, below = (below, above) if above and below and above < below else (above, below)
    return replace(rule, trigger=replace(check, above=above, below=below))


def _limits(rule: Rule) -> list[float]:
    both = rule.normal or ((rule.trigger.above, rule.trigger.below) if rule.trigger else ())
    return [each for each in both if each is not None]


def _is_met(view: View, rule: Rule) -> bool:
    """Tell a limit that has been passed already, and so would be told at once."""
    check = rule.trigger or Check()
    reading = reading_of(view, view.entity(rule.subject), check)
    return reading is not None and (
        reading > (inf if check.above is None else check.above)
        or reading < (-inf if check.below is None else check.below)
    )
