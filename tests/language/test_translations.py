"""No language lacks a key, or a placeholder."""

import json
import re

import pytest

from custom_components.permear.language.folders import TAGS, tag_for
from tests.test_packaging import PACKAGE, leaves

FILES = [f"language/{{}}/{path.name}" for path in sorted((PACKAGE / "language/en").glob("*.json"))]


def placeholders(file):
    return {key: set(re.findall(r"\{\w+\}", text)) for key, text in leaves(json.loads((PACKAGE / file).read_bytes()))}


@pytest.mark.parametrize("file", ["translations/{}.json", *FILES])
@pytest.mark.parametrize("language", TAGS[1:])
def test_a_translation_has_the_keys_and_placeholders_of_the_english(language, file):
    assert placeholders(file.format(language)) == placeholders(file.format("en"))


@pytest.mark.parametrize(
    ("language", "tag"), [("pt", "pt-BR"), ("pt-br", "pt-BR"), ("de-CH", "de"), ("fi", "en"), ("", "en")]
)
def test_a_language_is_served_by_its_own_folder_a_related_one_or_english(language, tag):
    assert tag_for(language) == tag
