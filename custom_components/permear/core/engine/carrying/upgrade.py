"""Adding what a history shows of things to an install that learned its habits before they had any."""

from itertools import islice
from math import inf

from ...clock import DAY
from ...detectors.levels.drift import move_anchor
from ...entity import Signal
from ...watching.habits import Levels, Peaks
from ...watching.track import Track
from ..engine import Engine
from ..review import close_day
from .activity import resume_activity
from .adoption import DAYS_OF_RAIN, adopt_household, adopt_newcomer, dismantle, went_off_often

# Sensors of this class became hazards when things got their roles. An admin may have answered for any other.
_NEW_HAZARD = "heat"


def doubt_new_hazards(engine: Engine) -> None:
    """Go by the stored habits, so that a boiler's flame is not told again and again while the history is read."""
    for entity_id, track in engine.watcher.tracks.items():
        if _is_a_new_hazard(track) and _is_used_often(track):
            engine.rulebook.doubt(entity_id)


def graft(engine: Engine, learner: Engine, count: int, began: float) -> None:
    """Give so many entities what they lack, taking them from the learner. `began` is when it set to work."""
    tracks = learner.watcher.tracks
    for entity_id in list(islice(tracks, count)):
        taught, track = tracks.pop(entity_id), engine.watcher.tracks.get(entity_id)
        if track is None or track.habits.first_seen > began:  # it has been erased meanwhile
            continue
        if not track.habits.days:  # the upgrade brought it in, and its own learning may have been cut short
            adopt_newcomer(engine.state, engine.watcher, engine.rulebook, learner.state, taught)
        # Habits that are younger than the history were erased, and what came before must stay gone.
        elif track.habits.first_seen < taught.habits.first_seen + DAY:
            if _is_a_new_hazard(track) and not _is_used_often(track) and went_off_often(learner.state, entity_id):
                engine.rulebook.doubt(entity_id)
            if (track.form, track.entity.unit) == (taught.form, taught.entity.unit):
                _graft(engine, track, taught)


def finish(engine: Engine, learner: Engine | None) -> None:
    """Take the household's habits, once every entity has been grafted, and have all judged afresh."""
    overall = engine.state.overall
    overall.knows_things = True
    if learner:
        if _has_no_more_days(overall.life.days, learner.state.overall.life.days):
            adopt_household(engine.watcher, engine.state, learner.state)
        dismantle(learner.state, learner.watcher)
        engine.watcher.reconsider(list(engine.watcher.tracks.values()))


def _is_a_new_hazard(track: Track) -> bool:
    return track.signal is Signal.HAZARD and track.entity.device_class == _NEW_HAZARD


def _is_used_often(track: Track) -> bool:
    return track.habits.runs is not None and track.habits.runs.rhythm.days_used >= DAYS_OF_RAIN


def _has_no_more_days(own: Peaks, taught: Peaks) -> bool:
    """Tell whether the history knows as much. An upgrade that was put off may have learned more by itself."""
    return len(own.values) <= len(taught.values)


def _graft(engine: Engine, track: Track, taught: Track) -> None:
    habits, past = track.habits, taught.habits
    # The summaries may hold different numbers of days, but all must end with the same one.
    for each in (track, taught):
        if each.habits.day != engine.clock.day:
            close_day(each, engine.house, engine.state.overall.paused_days)
    if habits.use and past.use and _has_no_more_days(habits.use.rests, past.use.rests):
        habits.use, track.load = past.use, taught.load
        if track.signal is not Signal.FLOW:  # a flow has always had its runs
            habits.runs = past.runs
        resume_activity(track, taught, engine.clock)
    if habits.chills and past.chills and _has_no_more_days(habits.chills, past.chills):
        habits.chills = past.chills
    if habits.levels and past.levels:
        _graft_levels(track, habits.levels, past.levels)
    track.review_at = -inf
    engine.state.habits.dirty.add(track.entity.entity_id)
    engine.state.statuses.dirty.add(track.entity.entity_id)


def _graft_levels(track: Track, levels: Levels, past: Levels) -> None:
    if _has_no_more_days(levels.extremes.highs, past.extremes.highs):
        levels.extremes = past.extremes
    if levels.anchor is None and len(levels.lasting.daily) > len(past.lasting.daily):
        move_anchor(track)  # the stored days go further back, and so have seen less of a drift
    if levels.anchor is None:
        levels.anchor = past.anchor
