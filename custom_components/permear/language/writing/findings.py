"""The sentence that tells a finding, with no entity ids and no scores."""

from ...core.finding import Excursion, Finding, Loss, Overrun, Quote, Reading, Routine, Shift, Watch
from ...core.kinds import Kind
from .state_wording import describe_states, with_attribute
from .words import Words

# A notice that comes later than this says when it was for.
_ON_TIME = 60.0


def sentence(words: Words, finding: Finding, now: float, ended: float | None = None) -> str:
    """Tell a finding as of `now` or, if it has ended, in the past tense."""
    description, name, since = finding.kind.description, finding.name, finding.since
    watch = finding.evidence if isinstance(finding.evidence, Watch) else None
    name = with_attribute(words, name, watch.attribute if watch else None)
    if finding.area and finding.area.casefold() not in name.casefold():
        name = words.say("in_area", name=name, area=finding.area)
    values = {"name": name, "at": words.moment(since, now), "lasting": words.lasting(since, now)}
    values |= _values(words, finding)
    key = description.sentence.format(kind=finding.kind, phrase=finding.phrase)
    if watch and watch.message:
        is_late = finding.kind is Kind.NOTICE and now - since > _ON_TIME
        form = "late_notice" if is_late else "own_of_a_group" if watch.is_of_a_group else "own"
        told = words.say(f"taught.{form}", message=watch.message, **values)
    else:
        told = words.say(key + _variant(finding), **values)
    if ended is None:
        return " ".join([told, *_afterword(words, finding)])
    key = description.sentence_when_over.format(kind=finding.kind, phrase=finding.phrase)
    length, end = words.span(ended - since), words.moment(ended, max(now, ended))
    return words.say(key, **values, told=told, length=length, end=end)


def _values(words: Words, finding: Finding) -> dict[str, str]:
    match finding.evidence:
        case Excursion(value, unit, low=low, high=high, swing=swing):
            limit, (low, high) = words.amount(high if finding.phrase == "high" else low, unit), swing or (low, high)
            usual = {"low": words.number(low), "high": words.amount(high, unit)}
            return {"value": words.amount(value, unit), "limit": limit, **usual}
        case Shift(value, unit, origin=origin, count=count):
            return {"value": words.amount(value, unit), "origin": words.amount(origin, unit), "count": str(count)}
        case Reading(value, unit):
            return {"value": words.amount(value, unit)}
        case Watch(_, Reading(value, unit), passed) if passed is not None:
            return {"value": words.amount(value, unit), "limit": words.amount(passed, unit)}
        case Watch(states=states, attribute=attribute) if states:
            return {"state": describe_states(words, finding.subject, states, is_an_attribute=bool(attribute))}
        case Routine(due_by, days):
            return {"usual": words.time_of_day(due_by), "days": words.say(f"days.{days}")}
        case Loss(count):
            return {"count": str(count)}
        case Quote(text):
            return {"text": text}
    return {}


def _variant(finding: Finding) -> str:
    if not isinstance(excursion := finding.evidence, Excursion):
        return ""
    return "_for_long" if excursion.is_only_too_long else "_stated" if excursion.low == excursion.high else ""


def _afterword(words: Words, finding: Finding) -> list[str]:
    match finding.evidence:
        case Overrun(usual_length):
            return [words.say(f"usually.{finding.phrase}", usual=words.rough_span(usual_length))]
        case Quote(times=times) if times > 1:
            return [words.say("message.times", count=times)]
    return []
