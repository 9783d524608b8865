"""The TV."""

from homeassistant.components.media_player import MediaPlayerEntity
from homeassistant.components.media_player.const import MediaPlayerEntityFeature, MediaPlayerState

from .entity import OnOffEntity, platform


class SampleTV(OnOffEntity, MediaPlayerEntity):
    """A TV that tells only whether it is on."""

    _attr_supported_features = MediaPlayerEntityFeature.TURN_ON | MediaPlayerEntityFeature.TURN_OFF

    @property
    def state(self) -> MediaPlayerState:
        return MediaPlayerState(self.value)


async_setup_entry = platform("media_player", SampleTV)
