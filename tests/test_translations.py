"""No language lacks a key, or a placeholder."""

import json
import re

import pytest

from .test_packaging import PACKAGE, leaves

FILES = [f"language/{{}}/{path.name}" for path in sorted((PACKAGE / "language/en").glob("*.json"))]


def placeholders(file):
    return {key: set(re.findall(r"\{\w+\}", text)) for key, text in leaves(json.loads((PACKAGE / file).read_bytes()))}


@pytest.mark.parametrize("file", ["translations/{}.json", *FILES])
@pytest.mark.parametrize("language", ["de", "pt-BR"])
def test_a_translation_has_the_keys_and_placeholders_of_the_english(language, file):
    assert placeholders(file.format(language)) == placeholders(file.format("en"))
