"""An event entity that behaves alike in every version."""

from datetime import datetime, timedelta
from typing import Any

from homeassistant.components.event import EventEntity

_FIRED_AT = "_EventEntity__last_event_triggered"


class DistinctEventEntity(EventEntity):
    """Each event is a state of its own. In old versions two in one millisecond share one, and a trigger misses one."""

    def fire(self, event_type: str, attributes: dict[str, Any]) -> None:
        before = self.state
        self._trigger_event(event_type, attributes)
        if before and self.state and self.state <= before:
            setattr(self, _FIRED_AT, datetime.fromisoformat(before) + timedelta(milliseconds=1))
        self.async_write_ha_state()
