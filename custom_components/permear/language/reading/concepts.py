"""How concepts relate to each other and to Home Assistant's domains and device classes."""

from collections.abc import Iterable
from functools import cache

from ...core.fact import NamedEntity
from ..folders import read_toml

_DATA = read_toml("reading", "concepts")
_KNOWN = frozenset(read_toml("en", "lexicon")["concepts"])
_CLASSES: dict[str, list[str]] = {name: concepts.split() for name, concepts in _DATA["classes"].items()}
_NARROWER: dict[str, list[str]] = {name: concepts.split() for name, concepts in _DATA["narrower"].items()}


def concepts_of(entity: NamedEntity) -> set[str]:
    """Return the concepts of an entity's domain and device class."""
    domain = entity.entity_id.partition(".")[0]
    specific = f"{domain}.{entity.device_class}"
    names = domain, specific if specific in _CLASSES else entity.device_class or ""
    return {concept for name in names for concept in _CLASSES.get(name, [name])} & _KNOWN


@cache
def _below(concept: str) -> frozenset[str]:
    return frozenset(found for child in _NARROWER.get(concept, ()) for found in (child, *_below(child)))


def narrower(concepts: Iterable[str]) -> set[str]:
    """Return all that falls under these: NOx and dust under air."""
    return {found for concept in concepts for found in _below(concept)}


def broader(concepts: frozenset[str]) -> set[str]:
    """Return what these fall directly under: pet for dog."""
    return {parent for parent, children in _NARROWER.items() if not concepts.isdisjoint(children)}
