"""Finding the languages. Each folder beside this file that holds a `messages.json` is one, named by its tag."""

import json
import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
# English comes first: it serves a home whose language has no folder, and a text that shows no sign of any.
TAGS = tuple(sorted((file.parent.name for file in FOLDER.glob("*/messages.json")), key=lambda tag: (tag != "en", tag)))


def tag_for(language: str) -> str:
    """Name the folder that serves a language: its own, else one for another region, else English."""
    wanted = language.lower()
    related = [tag for tag in TAGS if tag.partition("-")[0] == wanted.partition("-")[0]]
    return min(related, key=lambda tag: tag.lower() != wanted, default=TAGS[0])


def read_toml(folder: str, name: str) -> dict[str, Any]:
    """Read a TOML file."""
    return tomllib.loads((FOLDER / folder / f"{name}.toml").read_text(encoding="utf-8"))


def read_catalogue(folder: str, files: str = "*") -> dict[str, Any]:
    """Read a language's JSON files into one catalogue. A long section, such as the panel's, spans several."""
    catalogue: dict[str, Any] = {}
    for file in (FOLDER / folder).glob(f"{files}.json"):
        for section, entry in json.loads(file.read_bytes()).items():
            catalogue[section] = catalogue[section] | entry if section in catalogue else entry
    return catalogue
