"""The options that the engine acts on."""

from dataclasses import dataclass
from datetime import UTC, time, tzinfo

from ..judging.aras import Sensitivity
from ..problems.household import QuietHours


@dataclass(frozen=True, slots=True)
class Settings:
    """Times are local."""

    zone: tzinfo = UTC
    sensitivity: Sensitivity = Sensitivity.BALANCED
    heartbeat_start: time = time(8)
    heartbeat_end: time = time(22)
    sleep_time: time = time(3)
    systems_time: time = time(4)
    systems_weekday: int = 6
    """Monday is 0."""
    gives_briefing: bool = True
    primary_resident: str | None = None
    quiet: QuietHours = QuietHours()  # noqa: RUF009
    """The household's, and those of each person who has chosen no others."""
