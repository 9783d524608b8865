"""What Home Assistant's integrations are known to mean by their entities."""

from .integrations import BY_CLASS, BY_KEY, BY_PLATFORM, HARMLESS_CLASSES, HARMLESS_KEYS, WITHOUT_KEY
from .role import Role

_HAZARD_CLASSES = frozenset({"carbon_monoxide", "cold", "gas", "glass_break", "heat", "moisture", "safety", "smoke"})


def registered_role(platform: str | None, domain: str, device_class: str | None, key: str | None) -> Role | None:
    """Return the role that an integration's entity is known to have. `key` is its translation key.

    For a binary sensor of a hazard class, any role means that it is no hazard in the home.
    """
    if platform is None:
        return None
    kind = f"{domain}.{device_class}"
    if domain == "binary_sensor" and device_class in _HAZARD_CLASSES:
        # Never by the integration alone, so that an alarm which it gains later is heard.
        return HARMLESS_CLASSES.get((platform, device_class)) or HARMLESS_KEYS.get((platform, f"{device_class}.{key}"))
    role = (
        (BY_KEY.get((platform, key)) if key else WITHOUT_KEY.get((platform, kind)))
        or BY_CLASS.get((platform, kind))
        or BY_CLASS.get((platform, domain))
        or BY_PLATFORM.get(platform)
    )
    return None if device_class == "carbon_monoxide" and role is not Role.OUTDOORS else role
