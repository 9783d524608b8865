"""From "any window upstairs" to a kind, and the areas or the label that narrow it."""

from dataclasses import replace

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import label_registry as lr

from ...app.view import View
from ...core.rules.rule import Among
from ...language.reading.lexicon import read
from .commands import Group
from .doings import among_for
from .senses import Doing


def among_in(view: View, group: Group, doings: tuple[Doing, ...]) -> Among | None:
    """Return None if the words are not just a kind and a place, and so can only be looked for in names."""
    if (among := among_for(group.kind, doings)) is None and (group.kind or not group.place):
        return None
    among = among or Among()
    if not group.place:
        return among
    spoken, areas = _key(group.place), ar.async_get(view.hass).async_list_areas()
    floors = [
        floor.floor_id
        for floor in fr.async_get(view.hass).async_list_floors()
        if spoken in map(_key, (floor.name, *floor.aliases))
    ]
    if ids := [a.id for a in areas if a.floor_id in floors or spoken in map(_key, (a.name, *a.aliases))]:
        return replace(among, areas=tuple(sorted(ids)))
    labels = [label.label_id for label in lr.async_get(view.hass).async_list_labels() if _key(label.name) == spoken]
    return replace(among, labels=tuple(labels)) if labels else None


def _key(name: str) -> frozenset[str]:
    return frozenset(word.text.removesuffix("s") for word in read(name)) or frozenset({name})
