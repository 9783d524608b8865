"""The manual hangs together, and names what the product really has."""

import json
import re
from functools import cache

import pytest
from homeassistant.util.yaml import parse_yaml

from .test_packaging import ACTIONS, ENGLISH, PACKAGE, ROOT, fields, leaves
from .test_public_names import ENTITIES

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
GUIDES = [README, *sorted(DOCS.glob("guides/*.md"))]
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# What the guides have the reader press in Home Assistant, HACS and iOS. A path through menus is theirs too.
OTHERS_LABELS = {
    "Assist", "Control Home Assistant", "Conversation agent", "Critical Alerts", "Custom repositories", "Integration",
    "Moisture", "Notifications", "Polling", "Prefer handling commands locally", "Show as", "Webhooks",
}  # fmt: skip


def name(path):
    return path.relative_to(ROOT).as_posix()


def prose(page):
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def on_one_line(text):
    return " ".join(text.split())


@cache
def anchors(page):
    """Return them as GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    """Yield the file and the anchor of each link or picture that stays within the repository."""
    for address in re.findall(r"\]\(([^)]+)\)", prose(page)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def reference(page):
    return on_one_line((DOCS / "reference" / page).read_text("utf-8"))


def action_calls(tree):
    if isinstance(tree, dict) and "action" in tree:
        yield tree
    elif isinstance(tree, (dict, list)):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from action_calls(branch)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file_and_to_one_heading(page):
    broken = [
        f"{name(file)}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchors(file).count(anchor) != 1)
    ]
    assert broken == []


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), {README}
    while waiting:
        reached |= waiting
        waiting = {file for page in waiting & set(PAGES) for file, _ in links(page)} - reached
    assert {name(file) for file in {*PAGES, *DOCS.glob("images/*")} - reached} == set()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_table_has_a_heading_and_rows_as_wide(page):
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        rows = table.splitlines()
        assert re.fullmatch(r"(\|---)+\|", "".join(rows[1:2])), rows[0]
        assert [row for row in rows if row.count("|") != rows[0].count("|")] == []


def test_the_pages_that_the_code_names_exist():
    sources = [file for file in PACKAGE.rglob("*") if file.suffix in {".py", ".js", ".json", ".yaml"}]
    named = {path for file in sources for path in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert {path for path in named if not (ROOT / path).exists()} == set()


@pytest.mark.parametrize("page", GUIDES, ids=name)
def test_the_labels_in_a_guide_are_those_on_the_screen(page):
    catalogues = [ENGLISH, *(json.loads(file.read_bytes()) for file in PACKAGE.glob("language/en/*.json"))]
    labels = {text for catalogue in catalogues for _, text in leaves(catalogue) if isinstance(text, str)}
    labels |= {"PERMEAR", "PERMEAR: shut a valve", "PERMEAR: sound a siren"} | OTHERS_LABELS
    bold = {on_one_line(each) for each in re.findall(r"\*\*([^*]+)\*\*", prose(page))}
    # Bold type also marks a figure, a speaker and a whole sentence.
    assert {each for each in bold - labels if not re.search(r"^\d| > |[.:?]$", each)} == set()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_actions_and_entities_that_a_page_names_exist(page):
    text = page.read_text("utf-8")
    assert set(re.findall(r"(?<![\w/-])permear\.(\w+)", text)) - {*ACTIONS, "db", "yaml", "zip"} == set()
    assert set(re.findall(r"\b\w+\.permear_\w+", text)) - ENTITIES.keys() == set()
    examples = [parse_yaml(code) for language, code in CODE_BLOCK.findall(text) if language == "yaml"]
    for call in action_calls(examples):
        domain, _, action = call["action"].partition(".")
        if domain == "permear":
            assert call.get("data", {}).keys() <= dict(fields(ACTIONS[action])).keys()


def test_the_reference_has_every_action_and_entity_with_its_fields():
    text = reference("actions.md") + reference("rules.md")
    wanted = {f"permear.{action}" for action in ACTIONS} | ENTITIES.keys()
    wanted |= {field for action in ACTIONS.values() for field, _ in fields(action)}
    assert {each for each in wanted if not re.search(rf"`{each}[`:]", text)} == set()


def test_the_reference_has_every_page_of_the_options_and_every_repair():
    pages = ENGLISH["options"]["step"]["init"]["menu_options"].values()
    assert [page for page in pages if f"## {page} " not in reference("options.md")] == []
    repairs = [issue["title"] for issue in ENGLISH["issues"].values()]
    assert [title for title in repairs if f"### {title} " not in reference("troubleshooting.md")] == []
