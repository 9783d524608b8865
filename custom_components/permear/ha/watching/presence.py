"""Whether a person is at home. In a zone that lies inside Home, their state is that zone's name."""

from homeassistant.const import ATTR_LATITUDE, ATTR_LONGITUDE, STATE_HOME, STATE_NOT_HOME
from homeassistant.core import HomeAssistant, State
from homeassistant.util.location import distance

from ...core.entity import MISSING

_HOME = "zone.home"
_RADIUS = "radius"


def presence_of(hass: HomeAssistant, person: State) -> str:
    """Return a person's state, or `home` if they are anywhere inside it."""
    if person.state in (STATE_HOME, STATE_NOT_HOME, *MISSING):
        return person.state
    # Older versions, and trackers that give only a name, list no zones.
    if zones := person.attributes.get("in_zones"):
        is_home = _HOME in zones
    else:
        is_home = _is_inside_home(hass, person) or person.state in zones_at_home(hass)
    return STATE_HOME if is_home else person.state


def zones_at_home(hass: HomeAssistant) -> frozenset[str]:
    """Return the names of the zones inside Home. One that is larger, such as the town, is only around it."""
    home = hass.states.get(_HOME)
    return frozenset(
        zone.name
        for zone in hass.states.async_all("zone")
        if home and _is_inside_home(hass, zone) and zone.attributes.get(_RADIUS, 0) <= home.attributes.get(_RADIUS, 0)
    )


def _is_inside_home(hass: HomeAssistant, place: State) -> bool:
    home = hass.states.get(_HOME)
    if home is None:
        return False
    points = [each.attributes.get(key) for each in (home, place) for key in (ATTR_LATITUDE, ATTR_LONGITUDE)]
    known = [point for point in points if isinstance(point, int | float)]
    metres = distance(*known) if known == points else None
    return metres is not None and metres <= home.attributes.get(_RADIUS, 0)
