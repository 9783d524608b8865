"""What Home Assistant's integrations are known to mean by their entities."""

from .role import Role


def registered_role(platform: str | None, domain: str, device_class: str | None, key: str | None) -> Role | None:
    """Return the role that an integration's entity is known to have. `key` is its translation key."""
    if platform == "synology_dsm":
        return Role.EQUIPMENT
    return Role.HEATING if (platform, key) == ("opentherm_gw", "flame") else None
