"""What hassfest and HACS check on GitHub, as far as it can be checked here."""

import ast
import json
import re
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from awesomeversion import AwesomeVersion
from homeassistant.const import Platform, __version__
from homeassistant.helpers import selector
from homeassistant.util.yaml import load_yaml_dict
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "custom_components/permear"
MANIFEST = json.loads((PACKAGE / "manifest.json").read_bytes())
ENGLISH = json.loads((PACKAGE / "translations/en.json").read_bytes())
ACTIONS = {name: action or {} for name, action in load_yaml_dict(PACKAGE / "services.yaml").items()}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def leaves(tree, path=""):
    for key, value in tree.items():
        yield from leaves(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]


def fields(action):
    for name, field in action.get("fields", {}).items():
        yield from fields(field) if "fields" in field else [(name, field)]


@pytest.fixture(scope="module")
def imported():
    return {name for path in PACKAGE.rglob("*.py") for name in imports(path)}


def test_the_manifest_has_what_hacs_needs_in_the_order_that_hassfest_wants():
    assert list(MANIFEST) == ["domain", "name", *sorted(MANIFEST.keys() - {"domain", "name"})]
    assert {"codeowners", "documentation", "iot_class", "issue_tracker"} <= MANIFEST.keys()
    assert MANIFEST["domain"] == PACKAGE.name
    assert AwesomeVersion(MANIFEST["version"]).strategy == "SemVer"


def test_hacs_finds_the_integration_in_the_default_branch():
    hacs = json.loads((ROOT / "hacs.json").read_bytes())
    # Its other keys ask for a release, or move the content.
    assert hacs.keys() == {"name", "homeassistant"}
    assert AwesomeVersion(hacs["homeassistant"]) <= __version__
    # It takes the first folder whose path begins so, and ignores files such as __init__.py.
    folders = [path.parent for path in ROOT.glob("custom_components*/*/*") if path.parent.name != "__pycache__"]
    assert set(folders) == {PACKAGE}


def test_git_ignores_no_file_of_the_integration():
    command = ["git", "ls-files", "--others", "--ignored", "--exclude-from=.gitignore", PACKAGE]
    ignored = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if ignored.returncode:
        pytest.skip("This is no clone")
    assert [name for name in ignored.stdout.splitlines() if "__pycache__" not in name] == []


def test_every_integration_that_is_imported_is_declared(imported):
    declared = {*MANIFEST["dependencies"], *MANIFEST["after_dependencies"]}
    used = {name.split(".")[2] for name in imported if name.startswith("homeassistant.components.")}
    # Any integration may use these, and the entity platforms.
    free = {"diagnostics", "persistent_notification", "repairs", "websocket_api", "person", "automation"}
    # llm is a platform of ours too, though not one of entities.
    assert used - declared - free - set(Platform) - {"llm"} == set()
    assert not set(MANIFEST["dependencies"]) & set(MANIFEST["after_dependencies"])


def test_every_requirement_is_used_and_none_is_pinned_against_other_integrations(imported):
    providers = packages_distributions()
    tops = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    used = {canonicalize_name(name) for top in tops for name in providers.get(top, ())}
    for requirement in map(Requirement, MANIFEST["requirements"]):
        assert canonicalize_name(requirement.name) in used
        assert {clause.operator for clause in requirement.specifier} == {">="}


async def test_services_yaml_describes_exactly_the_actions_and_fields_that_are_registered(home):
    registered = home.hass.services.async_services_for_domain("permear")
    assert registered.keys() == ACTIONS.keys()
    for name, action in registered.items():
        schema = action.schema
        while schema is not None and not isinstance(schema, dict):
            schema = schema.validators[0] if hasattr(schema, "validators") else schema.schema
        assert {str(key) for key in schema or ()} == dict(fields(ACTIONS[name])).keys(), name


def test_every_action_and_field_has_a_name_a_description_and_a_valid_selector():
    assert ENGLISH["services"].keys() == ACTIONS.keys()
    for name, action in ACTIONS.items():
        words = ENGLISH["services"][name]
        assert words.get("fields", {}).keys() == dict(fields(action)).keys(), name
        assert all(entry["name"] and entry["description"] for entry in (words, *words.get("fields", {}).values()))
        for _, field in fields(action):
            selector.validate_selector(field["selector"])


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("translations/*.json")), ids=lambda path: path.stem)
def test_a_translation_is_plain_text_with_the_keys_and_placeholders_of_english(path):
    english = dict(leaves(ENGLISH))
    for key, text in leaves(json.loads(path.read_bytes())):
        assert text == text.strip() != "", key
        assert not re.search(r"<[a-z/][^>]*>|'\{\w+\}'|\[%key:", text), key
        assert set(re.findall(r"\{\w+\}", text)) == set(re.findall(r"\{\w+\}", english[key])), key
