"""How concepts relate to Home Assistant's domains and device classes."""

from ...core.fact import NamedEntity
from ..folders import read_toml

_DATA = read_toml("reading", "concepts")
_KNOWN = frozenset(read_toml("en", "lexicon")["concepts"])
_CLASSES: dict[str, list[str]] = {name: concepts.split() for name, concepts in _DATA["classes"].items()}


def concepts_of(entity: NamedEntity) -> set[str]:
    """Return the concepts of an entity's domain and device class."""
    domain = entity.entity_id.partition(".")[0]
    specific = f"{domain}.{entity.device_class}"
    names = domain, specific if specific in _CLASSES else entity.device_class or ""
    return {concept for name in names for concept in _CLASSES.get(name, [name])} & _KNOWN
