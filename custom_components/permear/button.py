"""The button that sounds the test alarm."""

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .api.actions.action import worded_refusals
from .coordinator import PermearConfigEntry
from .entity import PermearEntity
from .ha.actors import caller_of

PARALLEL_UPDATES = 0

TEST_ALARM = ButtonEntityDescription(key="test_alarm")


async def async_setup_entry(
    hass: HomeAssistant, entry: PermearConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the button."""
    async_add_entities([AlarmTestButton(entry.runtime_data, Platform.BUTTON, TEST_ALARM)])


class AlarmTestButton(PermearEntity, ButtonEntity):
    """Sends everyone a critical message that is marked as a test."""

    async def async_press(self) -> None:
        app = self.coordinator.app
        with worded_refusals(app):
            await app.problems.sound_test_alarm(await caller_of(self.hass, self._context))
