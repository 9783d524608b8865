"""Reading facts for the operations, off the event loop."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from homeassistant.util import dt as dt_util

from ..app.interpreter import Focus, Revision
from ..app.view import View
from ..core.fact import Bearing, Draft, Fact
from ..core.refusal import RefusalError
from ..core.rules.rule import Rule, RuleKind
from ..language.reading.lexicon import stems
from ..language.reading.signs import sentences
from ..language.writing.rule_wording import describe_figures
from .answering.doubts import doubt_about, with_a_minus
from .understanding import commands
from .understanding.listener import Read, on_statements, understand
from .understanding.resolving import Resolver
from .understanding.statements.correction import Correction
from .understanding.statements.dating import dated
from .understanding.statements.referring import pronoun_in, standing_alone
from .understanding.statements.revising import revise
from .understanding.statements.values import Sort
from .understanding.timing import Timing


@dataclass(frozen=True, slots=True)
class FactInterpreter:
    """`app/interpreter.py` says what each method is for."""

    _view: View

    async def _run[T](self, work: Callable[[Read], T], now: datetime | None = None) -> T:
        return await on_statements(self._view, self._view.hass.config.language, work, now)

    async def dated(self, text: str, at: float, *, is_a_plan: bool = False) -> tuple[str, float | None]:
        now = dt_util.as_local(dt_util.utc_from_timestamp(at))

        def work(read: Read) -> tuple[str, float | None]:
            whole, ends = text, list[float | None]()
            for sentence in sentences(text):
                if statement := read(sentence):
                    written, last = dated(
                        statement, self._view.words_in(statement.grammar.language), is_a_plan=is_a_plan
                    )
                    whole = whole.replace(sentence, written, 1) if written else whole
                    ends.append(Timing(now).end_of(last) if last else None)
            # Beside a plan may stand something that lasts.
            return whole, max(filter(None, ends)) if ends and all(ends) else None

        return await self._run(work, now)

    async def standing_alone(self, text: str, earlier: Sequence[str]) -> str | None:
        def work(read: Read) -> str | None:
            correction = Correction.of(statement := read(text))
            if correction.is_marked and not correction.stated.frame:  # "no, on Thursday"
                return None
            has_a_lead_in = correction.amends and correction.denied is None and correction.stated.verb is not None
            stated = correction.stated if has_a_lead_in else statement
            found = standing_alone(stated, [Correction.of(read(each)).stated for each in earlier])
            return text if found == stated.text and stated is statement else found

        return await self._run(work)

    async def leans_back(self, text: str) -> bool:
        return await self._run(lambda read: Correction.of(said := read(text)).is_marked or pronoun_in(said) is not None)

    async def revisions(self, text: str, said: str, olds: Sequence[Fact], focus: Focus) -> list[Revision]:
        in_focus = {fact.id for fact in focus.facts}

        def work(read: Read) -> list[Revision]:
            new = Correction.of(read(text))
            whole = new if said == text else Correction.of(read(said))
            if len(sentences(whole.stated.text)) == 1:  # a model, or "remember that", may have left the marks out
                new = new.with_marks_of(whole)
            found = []
            for old in olds:
                before = read(old.text)
                bearing, revised = revise(new, before, is_in_focus=old.id in in_focus)
                after = before.like(revised)
                places = [each.place and each.place.meaning for each in (before, after)]
                adds_words = after.frame != before.frame or places[0] != places[1]
                found.append(Revision(old, bearing, revised, new.is_marked, adds_words))
            return found

        return await self._run(work) if olds else []

    async def frames(self, texts: Sequence[str]) -> list[frozenset[str]]:
        return await self._run(lambda read: [frozenset(read(text).frame) for text in texts])

    async def clashes(
        self, drafts: Sequence[Draft], rivals_of: Callable[[Draft, frozenset[str]], Sequence[Fact]]
    ) -> list[list[Fact]]:
        def clashing(read: Read, draft: Draft) -> list[Fact]:
            if not (rivals := rivals_of(draft, frozenset(read(draft.text).frame))):
                return []
            new = Correction.of(read(draft.text))
            return [
                old for old in rivals if revise(new, read(old.text), is_in_focus=False) == (Bearing.SURE, draft.text)
            ]

        return await self._run(lambda read: [clashing(read, draft) for draft in drafts])

    async def baseline(self, text: str, entity_ids: Sequence[str], *, is_linked: bool = False) -> Rule | None:
        view, wish = self._view, await self._wish(text)
        # A fact's link holds when its sensor is renamed, or another comes to have a like name.
        linked = [wish.renamed(wish.rule.subject, each) for each in entity_ids[:1]] if wish and is_linked else []
        for each in (wish, *linked) if wish else ():
            with suppress(RefusalError):
                rules = await Resolver(view, entity_ids).rules(each)
                is_sure = not (doubt_about(view, each, rules) or with_a_minus(view, rules))
                return rules[0] if is_sure or (is_linked and rules[0].subject in entity_ids) else None
        return None

    async def _wish(self, text: str) -> commands.AddRule | None:
        wish = await understand(self._view, text, self._view.hass.config.language)
        wish = wish.wish if isinstance(wish, commands.Remember) else wish
        return wish if isinstance(wish, commands.AddRule) and wish.rule.kind is RuleKind.BASELINE else None

    async def naming(self, text: str, rule: Rule, heard: Sequence[str], *, plainly: bool) -> str:
        view, wish = self._view, await self._wish(text)
        stated = await self.baseline(text, ()) if wish and wish.rule.subject and not plainly else None
        if stated and (stated.subject, stated.normal) == (rule.subject, rule.normal):
            return text
        name, said = view.entity(rule.subject).name, stems(" ".join((text, *heard)))
        # Facts go to a model as they are, so a sensor that it may not see has only the name that the resident used.
        if not view.is_exposed(rule.subject):
            name = " ".join(word for word in name.split() if stems(word) and stems(word) <= said)
        name = name or view.words.say("talk.that_sensor")
        return view.words.say("talk.normal_for", figures=self._figures(rule), name=name)

    def _figures(self, rule: Rule) -> str:
        low, high = rule.normal or (0, 0)
        return describe_figures(self._view.words, low, high, self._view.entity(rule.subject).unit)

    async def restated(self, text: str, rule: Rule) -> str:
        figures = self._figures(rule)

        def work(read: Read) -> str:
            statement = read(text)
            values = [value for value in statement.values if value.sort is Sort.FIGURE]
            value = next((each for each in values if each.unit), values[-1]) if values else None
            if value is None:
                return f"{text} ({figures})"
            start = value.start - (value.start > 0 and statement.parts[value.start - 1].means("between"))
            return statement.spliced([(start, value.end, figures)])

        return await self._run(work)
