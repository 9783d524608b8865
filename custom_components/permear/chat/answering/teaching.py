"""Making and ending spoken rules. Where one may not mean what was said, one short question comes first."""

from dataclasses import dataclass, replace
from functools import partial
from math import inf

from ...app.operations.drafting import Intent, Utterance
from ...app.operations.rules import RuleChange, without_private_text
from ...core.fact import Fact
from ...core.kinds import Feedback
from ...core.refusal import RefusalError, UnclearError
from ...core.rules.placing import meant_by
from ...core.rules.rule import THAT_TELL, Rule, RuleKind, When
from ...ha.actors import Rights
from ...language.reading.signs import held, numbers, telling
from ..understanding.commands import AddRule, AnswerProblem, Command, Doubt, RemoveRule
from ..understanding.likeness import is_like
from ..understanding.naming import rules_about
from ..understanding.resolving import Resolver
from ..understanding.things import reading_of
from .doubts import doubt_about, limits_of, with_a_minus
from .sharing import who_can_hear
from .threads import MOST_OFFERED, Answer, Responder

_MAKE_A_SOUND = ("media_player.", "alarm_control_panel.", "siren.")
_FITS_NOTHING = ("not_found", "cannot_do", "about_what", "no_members")


@dataclass(frozen=True, slots=True)
class Beside:
    """The fact that goes with a rule: what was `said` of a baseline, or one that has just been `kept`."""

    said: Utterance | None = None
    kept: Fact | None = None


_NO_FACT = Beside()


class Teaching(Responder):
    """For one turn of one actor. None means that the words turned out to be about nothing in this home."""

    @property
    def resolver(self) -> Resolver:
        persons, user = self._app.view.hass.states.async_all("person"), self._actor.speaker.id
        me = next((each.entity_id for each in persons if user and each.attributes.get("user_id") == user), None)
        return Resolver(self._app.view, self._threads.focus(self._actor), me, self._actor.room)

    async def teach(self, wish: AddRule, beside: Beside = _NO_FACT) -> Answer | None:
        view = self._app.view
        try:
            rules = self._app.rules.shared_out(await self.resolver.rules(wish))
        except UnclearError as unclear:
            return self._ask_which(wish, unclear, beside)
        except RefusalError as refusal:
            may_be_near = refusal.key == "not_found" and (not wish.is_loose or wish.rule.normal)
            nearest = await self._offer_the_nearest(wish, beside) if may_be_near else None
            if nearest or (wish.is_loose and refusal.key in _FITS_NOTHING):
                return nearest
            raise
        if wish.may_operate and any(rule.subject.startswith(_MAKE_A_SOUND) for rule in rules):
            return None
        if wish.later:
            return self._ask_the_hour(wish, wish.later, beside)
        if own := self._own_watches(rules):
            return await self.take_away(own)
        self._app.rules.checked(self._actor, rules)  # so that no question leads to a refusal
        if doubt := doubt_about(view, wish, rules):
            self._thread.current.unfinished = self._thread.current.said if doubt is Doubt.LENGTH else ""
            return await self._offer(rules, beside, doubt)
        if negative := with_a_minus(view, rules):
            return self._ask_the_sign(rules, negative, beside)
        return await self._try(rules, beside)

    def as_it_reads(self, answer: Command | None) -> AddRule | None:
        """Take "that is normal", straight after a reading was spoken of, as a baseline at that reading."""
        view, thread = self._app.view, self._thread
        if not isinstance(answer, AnswerProblem) or answer.feedback is not Feedback.NORMAL or answer.name:
            return None
        if thread.previous.about or thread.previous.made_a_rule or not thread.focus_at >= thread.previous.at > -inf:
            return None
        focus = self._threads.focus(self._actor)
        reading = reading_of(view, focus[0], None) if len(focus) == 1 and focus == thread.focus else None
        if reading is None or any(focus[0] in each.entities for each in self._app.problems.open()):
            return None
        doubt = Doubt.READING if numbers(thread.previous.said) else None  # that figure may be meant instead
        return AddRule(Rule(kind=RuleKind.BASELINE, created=view.now, normal=(reading, reading)), doubt=doubt)

    async def teach_surely(self, wish: AddRule, beside: Beside = _NO_FACT) -> Answer:
        """Do the same once it is known to be a wish."""
        answer = await self.teach(replace(wish, is_loose=False, may_operate=False), beside)
        return answer or Answer(self._words.say("chat.unchanged"))

    async def remove(self, command: RemoveRule) -> Answer | None:
        view = self._app.view
        if command.kinds == (RuleKind.NOTICE,):
            return await self.remove_a_notice(command.name or "", command.like)
        if command.name:
            rules = await rules_about(view, command.name)
        else:
            subjects = [""] if command.name is None else self._threads.focus(self._actor)
            rules = [rule for subject in subjects for rule in view.rules.about(subject)]
        rules = self._those_like(command.like, [rule for rule in rules if rule.kind in command.kinds])
        rules = meant_by(self._actor.speaker.id, rules)
        if not rules and command.or_else:
            return await self.teach(command.or_else)
        if not rules and command.name is None:
            return Answer(self._words.say(f"talk.was_off.{command.kinds[0]}"))
        return await self.take_away(rules)

    async def remove_a_notice(self, said: str, like: AddRule | None = None) -> Answer:
        """Remove the one whose text has these words, of those that the actor may read."""
        user, words = self._actor.viewer, telling(said)
        notices = (rule for rule in self._app.view.rules.about("") if rule.kind is RuleKind.NOTICE)
        meant = [n for n in notices if user in (n.tells or (user,)) and held(words, n.message or "") == len(words)]
        if len(meant := self._those_like(like, meant)) < 2:
            return await self.take_away(meant)
        choices = [(self._app.rules.describe(self._words, rule), partial(self.take_away, [rule])) for rule in meant]
        question = self._ask_among(choices, "talk.which_notice", partial(self.take_away, meant))
        shown = (self._app.rules.describe(self._words, without_private_text(rule)) for rule in meant[:MOST_OFFERED])
        lines = [f"{number}. {text}" for number, text in enumerate(shown, 1)]
        return replace(question, for_a_model="\n".join([*lines, self._words.say("talk.which_notice")]))

    def _those_like(self, like: AddRule | None, rules: list[Rule]) -> list[Rule]:
        meant = [rule for rule in rules if like is None or is_like(self._app.view, like, rule)]
        if rules and not meant:
            raise RefusalError("not_that_rule")
        return meant

    async def take_away(self, rules: list[Rule]) -> Answer:
        change = await self._app.rules.remove(self._actor, rules)
        self._threads.note_change(self._actor, change)
        return self._say_changed(change, self._actor)

    def _own_watches(self, rules: list[Rule]) -> list[Rule]:
        """Return what "stop telling me" ends, where a wish to hear less would silence another's watch too."""
        if rules[0].kind is not RuleKind.LESS or rules[0].until is not None:
            return []
        about = [each for rule in rules for each in self._app.view.rules.about(rule.subject) if each.kind in THAT_TELL]
        own = meant_by(self._actor.speaker.id, about)
        return own if own != about else []

    async def _offer_the_nearest(self, wish: AddRule, beside: Beside) -> Answer | None:
        """Offer a rule for what the words do mention, if some of them fit no name. A model would do better."""
        if self._has_agent or wish.doubt is Doubt.READING or wish.more:
            return None
        for entity_id in (await self._app.view.names()).mentioned(wish.rule.subject):
            near = replace(wish.renamed(wish.rule.subject, entity_id), doubt=Doubt.READING, group=None, is_loose=True)
            if answer := await self.teach(near, beside):
                return answer
        return None

    def _ask_which(self, wish: AddRule, unclear: UnclearError, beside: Beside) -> Answer:
        turn, (first, *others) = self._thread.current, unclear.all_ids
        turn.choices = [
            (name, partial(self.teach_surely, wish.renamed(unclear.phrase, entity_id), beside))
            for entity_id, name in unclear.names.items()
        ]
        if unclear.phrase == wish.rule.subject and not wish.rule.normal:
            every = replace(wish.renamed(unclear.phrase, first), more=(*others, *wish.more))
            turn.for_all = partial(self.teach_surely, every, beside)
        return Answer(self._words.refusal(unclear))

    def _ask_the_hour(self, wish: AddRule, later: Rule, beside: Beside) -> Answer:
        self._actor.require(Rights.RESIDENT)
        turn = self._thread.current
        for rule in (wish.rule, later):
            when = rule.when or When()
            turn.hours += filter(None, [when.at or when.by or when.after or when.before])
            turn.choices.append(("", partial(self.teach_surely, replace(wish, rule=rule, later=None), beside)))
        early, late = (f"{hour:%H:%M}" for hour in turn.hours)
        return Answer(self._words.say("refusal.which", others=early, last=late), is_secret=bool(later.message))

    def _ask_the_sign(self, rules: list[Rule], negative: Rule, beside: Beside) -> Answer:
        view, words, turn = self._app.view, self._words, self._thread.current
        # The words that were heard, with no minus, are not kept as a fact.
        turn.choices = [("", partial(self._try, [negative], replace(beside, said=None)))]
        turn.if_not = partial(self._offer, rules, beside, Doubt.READING)
        entity = view.entity(negative.subject)
        reading = words.amount(reading_of(view, negative.subject, negative.trigger) or 0, entity.unit)
        limit = words.amount(limits_of(negative)[0], entity.unit)
        return self._about([negative.subject], words.say("talk.minus", name=entity.name, reading=reading, limit=limit))

    async def _offer(self, rules: list[Rule], beside: Beside, doubt: Doubt) -> Answer:
        self._thread.current.choices = [("", partial(self._add if doubt is Doubt.NOISY else self._try, rules, beside))]
        rule = self._app.rules.confirmation(self._words, RuleChange(tuple(rules)))
        return Answer(self._words.say(f"talk.offer.{doubt}", rule=rule), is_secret=rules[0].kind is RuleKind.NOTICE)

    async def _try(self, rules: list[Rule], beside: Beside) -> Answer:
        """Try them on the history. What would have been told all the time gets a question."""
        if not (trial := await self._app.trials.run(rules)):
            return await self._add(rules, beside)
        lines = [self._app.trials.describe(self._words, trial)]
        if trial.is_noisy:
            lines.append((await self._offer(rules, beside, Doubt.NOISY)).text)
        else:
            lines.insert(0, (await self._add(rules, beside)).text)
        return self._about([entity_id for rule in rules for entity_id in rule.entities], " ".join(lines))

    async def _add(self, rules: list[Rule], beside: Beside) -> Answer:
        app, actor, kept, first, said = self._app, self._actor, beside.kept, rules[0], beside.said
        if (
            said
            and (intent := await app.drafting.of_a_baseline(said, first, self._thread.current.said)).private is False
        ):
            return await self._add_with_its_fact(said, intent)
        change = await app.rules.add(actor, rules)
        if kept and first.subject and kept.entity_ids != (first.subject,):
            kept = await app.facts.edit(actor, kept, replace(kept, entity_ids=(first.subject,)))
        self._threads.note_change(actor, change, kept)
        lines, is_a_notice = [app.rules.confirmation(self._words, change)], first.kind is RuleKind.NOTICE
        if is_a_notice and change.added[0].tells and all(e.user_id != actor.speaker.id for e in app.view.recipients):
            lines.append(self._words.say("talk.to_the_household"))
        # A reminder may be as private as any fact, so its turn is not stored.
        return Answer("\n".join(lines), is_secret=is_a_notice)

    async def _add_with_its_fact(self, said: Utterance, intent: Intent) -> Answer:
        app, actor = self._app, self._actor
        kept = await app.keeping.keep(actor, said, intent, False)
        self._threads.note_change(actor, kept.change, kept.fact if kept.is_new else None)
        self._thread.current.facts, self._thread.current.stored_a_fact = [kept.fact], True
        lines = [] if said.is_in_passing else [who_can_hear(self._words, actor, kept.fact)]
        return Answer(" ".join([*lines, app.rules.confirmation(self._words, kept.change or RuleChange())]))
