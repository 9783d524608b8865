"""The sentences of a message: what happened and the evidence, with no entity ids and no scores."""

from ...core.engine.message import Channel, Feedback, Message
from ...core.finding import Finding, Kind
from ...core.judging.aras import Decision
from .summary import summary_lines
from .words import Words


def sentence(words: Words, finding: Finding, now: float, ended: float | None = None) -> str:
    """Tell a finding as of `now` or, if it has ended, in the past tense."""
    values = _values(words, finding, now)
    key = f"{finding.kind}.{finding.phrase}"
    if finding.kind is Kind.OUT_OF_RANGE and finding.usual and ended is None:
        return words.say(f"found.{key}_for_long", **values)
    if finding.kind is Kind.OUT_OF_RANGE and finding.low == finding.high and ended is None:
        return words.say(f"stated.{finding.phrase}", **values)
    if finding.kind in (Kind.TAUGHT, Kind.SUBMITTED):
        return _asked_for(words, finding, values, words.moment(ended, max(now, ended)) if ended else None)
    if ended is not None:
        length, end = words.span(ended - finding.since), words.moment(ended, max(now, ended))
        return words.say(f"over.{key}", **values, length=length, end=end)
    parts = [words.say(f"found.{key}", **values)]
    if finding.kind is Kind.LEFT_ON and finding.usual is not None:
        parts.append(words.say(f"usually.{finding.phrase}", usual=words.rough_span(finding.usual)))
    if finding.kind is Kind.ERROR and finding.count:
        parts.append(words.say("message.times", count=finding.count))
    return " ".join(parts)


def _asked_for(words: Words, finding: Finding, values: dict[str, object], end: str | None) -> str:
    if finding.kind is Kind.SUBMITTED:
        return finding.detail or ""
    told = words.say(f"taught.{finding.phrase}", **values)
    return words.say("taught.over", told=told, end=end) if end else told


def _values(words: Words, finding: Finding, now: float) -> dict[str, object]:
    name = finding.name
    if finding.area and finding.area.casefold() not in name.casefold():
        name = words.say("in_area", name=name, area=finding.area)
    values: dict[str, object] = {
        "name": name,
        "at": words.moment(finding.since, now),
        "lasting": words.lasting(finding.since, now),
        "count": finding.count,
        "detail": finding.detail,
    }
    if finding.value is not None:
        values["value"] = words.amount(finding.value, finding.unit)
    if finding.low is not None and finding.high is not None:
        values |= {"low": words.number(finding.low), "high": words.amount(finding.high, finding.unit)}
        values["limit"] = words.amount(finding.high if finding.phrase == "high" else finding.low, finding.unit)
    if finding.kind is Kind.MISSED_ROUTINE:
        values["usual"] = words.time_of_day(finding.usual or 0)
    return values


def text_of(words: Words, message: Message, now: float) -> str:
    """Write a message. Once it is delivered, an edit does not move its times."""
    if message.summary:
        lines = summary_lines(words, message.summary)
    else:
        lines = _phrased(words, message, message.delivered or now)
    if message.feedback:
        for_a_while = message.feedback is Feedback.MUTE and message.findings[0].is_entry
        lines += ["", words.say("feedback.mute_entry" if for_a_while else f"feedback.{message.feedback}")]
    return "\n".join(lines)


def _phrased(words: Words, message: Message, now: float) -> list[str]:
    """Prefer a model's words, unless a briefing has waited so long that its own heading or times have changed."""
    lines = _lines(words, message, now)
    if not message.phrasing or (message.channel is Channel.BRIEFING and lines != _lines(words, message, message.at)):
        return lines
    return [message.phrasing]


def _lines(words: Words, message: Message, now: float) -> list[str]:
    lines = []
    for decision, more in message.lines:
        finding = decision.finding
        line = sentence(words, finding, max(now, decision.at), message.ended.get(finding.key))
        lines.append(f"{line} {words.say('message.more', count=more)}" if more else line)
    if message.left_over:
        lines.append(words.say("message.left_over", count=message.left_over))
    if message.channel is Channel.BRIEFING:
        title = "message.briefing" if words.is_morning(now) else "message.late_briefing"
        heading = words.say(f"{title}_for" if message.addressee else title, name=message.addressee)
        lines = [heading, *(f"• {line}" for line in lines)]
    elif not message.decisions[0].score.is_anomalous:
        lines = [words.say("message.new"), *(f"• {line}" for line in lines)]
    elif message.is_doubted:
        lines.append(words.say("message.doubted"))
    elif message.asks and not message.is_over:
        lead = message.decisions[0]
        question = words.say("reflex.entry" if lead.finding.is_entry else "reflex.other")
        lines.append(f"{words.say(f'novelty.{lead.score.novelty}')} {question}")
    return lines


def reason_of(words: Words, decision: Decision) -> str:
    """Say why a finding was told, held or passed over."""
    return words.say(f"reason.{decision.reason}")


def why(words: Words, message: Message) -> str:
    """Answer the Why? button: how each thing was noticed, and what made it worth telling."""
    answers = []
    for decision, _ in message.lines:
        finding = decision.finding
        parts = [words.say(f"why.{finding.kind}"), reason_of(words, decision)]
        if finding.kind not in (Kind.HAZARD, Kind.CHANGE, Kind.ERROR, Kind.TAUGHT):
            parts.insert(1, words.say(f"novelty.{decision.score.novelty}"))
        answers.append(f"{finding.name}: {' '.join(parts)}" if finding.name else " ".join(parts))
    return "\n\n".join(answers)
