"""Answers about what has happened."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge

from homeassistant.util import dt as dt_util

from ...const import DOMAIN, HIDDEN
from ...core.clock import DAY, HOUR, MINUTE
from ...core.engine.message import Channel
from ...core.engine.telling.dispatch import kept_since
from ...core.entity import MISSING, Entity, Signal
from ...core.finding import Finding
from ...core.judging.aras import Reason, Verdict
from ...core.roles.role import Role
from ...core.roles.shape import Urgency
from ...core.rules.rule import Check
from ...ha.recorder.changes import UnreadableError, list_changes
from ...ha.recorder.figures import Extreme, Figures, is_a_meter, read_figures
from ...language.writing.findings import sentence
from ..understanding.measure import Measure
from .reporting import Reporter, may_hear
from .states import ACTIVE, Wording, counted_by, described
from .threads import Answer

# Each is one query, and a home has few.
_WAYS_IN_READ, _WAYS_IN_SAID, _PEOPLE_READ = 12, 3, 12
_ABSENCES_SOUGHT_FOR = 31 * DAY
# A phone that loses its place for a moment has not been out.
_SHORTEST_ABSENCE = 10 * MINUTE
# A gap is worth a word if it is longer than a restart, and more than this share of the span.
_SHORTEST_GAP, _SHARE_OF_A_GAP = 10 * MINUTE, 0.02
_OF_A_CHECK = (Measure.COUNT, Measure.DURATION)


@dataclass(frozen=True, slots=True)
class _Entry:
    """Something that was told, or held for the briefing."""

    at: float
    finding: Finding
    ended: float | None
    urgency: Urgency = Urgency.LOW
    more: int = 0


class Past(Reporter):
    """For one turn of one actor. Times are seconds since the epoch."""

    async def happened(self, start: float, end: float) -> Answer:
        """Give what was told or noted, and how often the ways in were used."""
        return await self._report(start, end, [])

    async def while_out(self) -> Answer:
        """Report on the asker's last absence, else on the household's, else on today."""
        view, user = self._view, self._actor.speaker.id
        people = [person for person in view.hass.states.async_all("person") if person.state not in MISSING]
        own = [person for person in people if user and person.attributes.get("user_id") == user]
        ids = [person.entity_id for person in (own or people)[:_PEOPLE_READ]]
        if not all(map(self._may_name, ids)):
            ids = []
        now, away, who = view.now, view.rules.away, "you" if own else "everyone"
        absence = await self._last_absence(ids, now)
        if away and not (own and absence and absence[1] is None):
            absence, who = (away.created, None), "everyone"
        if absence is None:
            return await self._report(dt_util.start_of_local_day().timestamp(), now, [self._say("out.today")], ids)
        left, back = absence
        if back is None:
            heading = self._say(f"out.{who}_still", since=self._states.moment(left, "since"))
        else:
            heading = self._say(f"out.{who}", start=self._states.moment(left, "from"), end=self._until(back))
        return await self._report(left, back or now, [heading], ids)

    async def last_time(self, entity_id: str, check: Check) -> Answer:
        """Say when an entity last came to meet a check."""
        view, entity, now = self._view, described(self._view, entity_id), self._view.now
        if check.attribute:
            return self._of_one(entity, [self._say("past.attribute", name=entity.name)])
        wording, counted = await self._states.of_a_check(entity, check), counted_by(view, entity, check)
        # Most things were last used lately, and a busy sensor has many rows.
        for start in (now - DAY, now - 7 * DAY, 0):
            figures = await read_figures(view.hass, entity, start, now, counted)
            if figures.last_began is not None:
                when = self._states.moment(figures.last_began)
                return self._of_one(entity, [self._did(entity, wording, when, self._say("past.last"))])
        state, track = view.hass.states.get(entity_id), view.tracks.get(entity_id)
        if state and counted.holds(state.state):
            if entity.domain == "event":
                return self._of_one(entity, [await self._states.present(entity, state)])
            is_a_run = track is not None and track.load is not None and check.active == track.status.active
            began = track.turned if track and is_a_run else self._states.since(state)
            since = self._states.moment(min(began, figures.since or now) if figures.seconds_held else began, "since")
            return self._of_one(
                entity, [self._say("now.plain_since", name=entity.name, state=wording.state, lasting=since)]
            )
        lines = [self._say("past.no_last_time", name=entity.name, state=wording.state)]
        return self._of_one(entity, [*lines, await self._states.present(entity, state, with_since=True)])

    async def measure(self, entity_id: str, what: Measure, start: float, end: float, check: Check | None) -> Answer:
        """Give a figure of one entity, and say what it does not cover. With no check, being active is counted."""
        view, entity = self._view, described(self._view, entity_id)
        if start > (end := min(end, view.now)):
            return self._of_one(entity, [self._say("past.future")])
        if check and check.attribute:
            return self._of_one(entity, [self._say("past.attribute", name=entity.name)])
        is_numeric = view.is_numeric(entity)
        if what is Measure.SUMMARY and (check or not is_numeric):
            what = Measure.COUNT
        elif what is Measure.TOTAL and not is_numeric:
            what = Measure.DURATION
        elif what is Measure.SUMMARY and is_a_meter(entity):
            what = Measure.TOTAL
        if what not in _OF_A_CHECK and not is_numeric:
            return self._of_one(entity, [self._say("past.no_number", name=entity.name)])
        check = check or ACTIVE
        counted = counted_by(view, entity, check) if what in _OF_A_CHECK else None
        figures = await read_figures(view.hass, entity, start, end, counted)
        has_any = figures.seconds_read or figures.seconds_held or figures.count or figures.lowest
        if figures.since is None or not has_any:
            return self._of_one(entity, [self._say("past.no_record", name=entity.name)])
        if counted:
            line = self._spells(figures, what, await self._states.of_a_check(entity, check))
        else:
            line = self._numbers(figures, what)
        return self._of_one(entity, [line, *self._not_covered(figures, start, end)])

    def _of_one(self, entity: Entity, sentences: list[str]) -> Answer:
        self._focus_on([entity.entity_id])
        return self._answer([" ".join(sentences)], [entity.entity_id])

    def _until(self, at: float) -> str:
        return self._states.moment(at, "until")

    def _did(self, entity: Entity, wording: Wording, when: str, last: str = "") -> str:
        return self._say(f"did.{wording.key}", name=entity.name, state=wording.state, when=when, last=last)

    def _spells(self, figures: Figures, what: Measure, wording: Wording) -> str:
        entity, count = figures.entity, figures.count
        values = {"name": entity.name, "state": wording.state, "length": self._length(figures.seconds_held)}
        is_an_event = entity.domain == "event"
        if not count and (is_an_event or not figures.seconds_held):
            return self._say("past.never", **values)
        if what is Measure.DURATION and not is_an_event:
            return self._say("past.duration", **values)
        if figures.last_began is None:
            return self._say("past.already", **values)
        at = self._states.moment(figures.last_began)
        if count == 1:
            return f"{self._did(entity, wording, self._say('past.once'))} {self._say('past.that_was', at=at)}"
        times = self._say("past.times", count=count)
        return f"{self._did(entity, wording, times)} {self._say('past.the_last_was', at=at)}"

    def _length(self, seconds: float) -> str:
        """Write a sum to the minute, where a habit would be rounded to the hour."""
        hours, minutes = divmod(round(seconds / MINUTE), 60)
        if not hours:
            return self._words.span(seconds)
        whole = self._words.say("span.hours", n=hours)
        return f"{whole} {self._words.say('span.minutes', n=minutes)}" if minutes else whole

    def _numbers(self, figures: Figures, what: Measure) -> str:
        name, unit, lowest, highest = figures.entity.name, figures.entity.unit, figures.lowest, figures.highest
        if what is Measure.TOTAL and (total := figures.total):
            return self._say("past.total", name=name, value=self._states.reading(*total))
        if lowest is None or highest is None or figures.mean is None:
            return self._say("past.no_record", name=name)
        low, high = (self._states.reading(each.value, unit) for each in (lowest, highest))
        if what is Measure.TOTAL:
            return self._say("past.no_total", name=name)
        if what is Measure.MEAN:
            return self._say("past.mean", name=name, value=self._words.amount(figures.mean, unit))
        if low == high:
            return self._say("past.steady", name=name, value=low)
        values = {"low": low, "high": high, "low_at": self._when(lowest), "high_at": self._when(highest)}
        return self._say(f"past.{what}", name=name, **values)

    def _when(self, extreme: Extreme) -> str:
        return self._states.moment(extreme.at, "in_the_hour" if extreme.is_of_an_hour else "at")

    def _not_covered(self, figures: Figures, start: float, end: float) -> Iterator[str]:
        since = start if figures.since is None else figures.since
        # Statistics begin and end on the hour.
        least = HOUR if figures.hourly_until else min(_SHORTEST_GAP, (end - start) / 2)
        if since - start > least:
            yield self._say("past.only_since", since=self._states.moment(since, "since"))
        if (gap := end - since - figures.seconds_read) > max(least, _SHARE_OF_A_GAP * (end - since)):
            yield self._say("past.gap", length=self._words.span(gap))

    async def _report(self, start: float, end: float, heading: list[str], about: list[str] | None = None) -> Answer:
        now = self._view.now
        if start > (end := min(end, now)):
            return self._answer([self._say("past.future")])
        entries = [*self._told(start, end), *await self._noted(start, end)]
        said = sorted(entries, key=lambda entry: (-entry.urgency.rank, -entry.at))[: self._most]
        lines = [self._line(entry, now) for entry in sorted(said, key=lambda entry: entry.at)]
        installed = (entry.created_at.timestamp() for entry in self._view.hass.config_entries.async_entries(DOMAIN))
        state = self._view.state
        since = max(kept_since(state, now), *installed)
        if not lines and since <= end:
            lines = [self._say("happened.nothing")]
        lines += self._more(len(entries))
        if since - start > _SHORTEST_GAP or since > end:
            lines.append(self._say("happened.only_since", since=self._states.moment(since, "since")))
        down = sum(max(0, min(up, end) - max(stopped, start, since)) for stopped, up in state.overall.downtime)
        if down > _SHORTEST_GAP:
            lines.append(self._say("happened.down", length=self._words.span(down)))
        try:
            used = await self._ways_in(start, end)
        except UnreadableError as error:
            lines, used = [*lines, self._words.refusal(error)], {}
        findings = [entry.finding for entry in said]
        self._note_focus([finding.subject for finding in findings if finding.is_entity] or list(used))
        return self._answer([*heading, *lines, *used.values()], [*used, *(about or ())], findings)

    def _told(self, start: float, end: float) -> Iterator[_Entry]:
        for message in self._view.state.messages.values():
            if message.channel is Channel.ALERT and start <= message.at <= end:
                for decision, more in message.lines:
                    if may_hear(self._actor, finding := decision.finding, message):
                        yield _Entry(message.at, finding, message.ended.get(finding.key), message.urgency, more)

    async def _noted(self, start: float, end: float) -> list[_Entry]:
        """Return what was held for the briefing or waits to be judged, each once, and none that an alert has told."""
        decisions = await self._app.attention.held(start, end)
        messages = self._view.state.messages.values()
        ends = {(d.finding.key, d.finding.since): d.at for d in decisions if d.reason is Reason.OVER}
        ends |= {(f.key, f.since): m.ended[f.key] for m in messages if m.ended for f in m.findings if f.key in m.ended}
        alerts = (m for m in messages if m.channel is Channel.ALERT and start <= m.at <= end)
        seen, entries = {(finding.key, finding.since) for m in alerts for finding in m.findings}, []
        for decision in decisions:
            finding = decision.finding
            episode = finding.key, finding.since
            if decision.verdict is Verdict.BRIEF and episode not in seen and may_hear(self._actor, finding):
                seen.add(episode)
                entries.append(_Entry(decision.at, finding, None if finding.momentary else ends.get(episode)))
        waiting = (each for each in self._not_yet_judged() if (each.finding.key, each.finding.since) not in seen)
        return entries + [_Entry(each.seen, each.finding, None) for each in waiting if start <= each.seen <= end]

    def _line(self, entry: _Entry, now: float) -> str:
        finding, at = entry.finding, self._states.moment(entry.at)
        condition = self._view.state.conditions.get(finding.key)
        goes_on = condition is not None and condition.finding.since == finding.since
        # Nobody knows how long it went on, if it was let go before it ended.
        as_of = now if goes_on or entry.ended or finding.momentary else entry.at
        text = sentence(self._words, finding, as_of, entry.ended)
        if self._is_for_a_model and not self._is_exposed([finding]):
            text = f"({HIDDEN})"
        elif entry.more:
            text += f" {self._words.say('message.more', count=entry.more)}"
        return text if at in text else f"{at[0].upper()}{at[1:]}: {text}"

    async def _ways_in(self, start: float, end: float) -> dict[str, str]:
        """Say how often each of the busiest was opened. Locks speak only where no door does."""
        view = self._view
        ways = [t.entity for t in view.tracks.values() if t.role is Role.WAY_IN and self._may_name(t.entity.entity_id)]
        doors = [entity for entity in ways if view.tracks[entity.entity_id].signal is Signal.OPENING]
        doors = sorted(doors or ways, key=lambda entity: (entity.device_class == "window", entity.name))
        found = [
            await read_figures(view.hass, entity, start, end, counted_by(view, entity, ACTIVE))
            for entity in doors[:_WAYS_IN_READ]
        ]
        busiest = sorted((each for each in found if each.count), key=lambda each: -each.count)[:_WAYS_IN_SAID]
        return {
            each.entity.entity_id: self._spells(each, Measure.COUNT, await self._states.of_a_check(each.entity, ACTIVE))
            for each in busiest
        }

    async def _last_absence(self, people: list[str], now: float) -> tuple[float, float | None] | None:
        """Return when all of these last went out, and when the first came back, if any has."""
        view, rows = self._view, []
        for person in people:
            is_home = counted_by(view, view.entity(person), ACTIVE).holds
            changes = await list_changes(view.hass, person, now - _ABSENCES_SOUGHT_FOR, now)
            rows.append([(at, person, is_home(state)) for at, state in changes if state not in MISSING])
        at_home: dict[str, bool] = {}
        left, last = None, None
        for at, person, is_in in merge(*rows, key=lambda row: row[0]):
            at_home[person] = is_in
            if len(at_home) == len(people) and not any(at_home.values()):
                left = left or at
            elif left is not None:
                last, left = (left, at) if at - left >= _SHORTEST_ABSENCE else last, None
        return last if left is None else (left, None)
