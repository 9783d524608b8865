"""scripts/set-repository, run in a copy of the checkout."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from homeassistant.util.yaml import load_yaml_dict

from scripts.lib.set_repository import Repository, moved, repository

ROOT = Path(__file__).parents[1]
PACKAGE = "custom_components/permear"
# The made-up addresses in this file are not the repository's.
HERE = Path(__file__).relative_to(ROOT)
NOW = repository(json.loads((ROOT / PACKAGE / "manifest.json").read_bytes())["documentation"])


@pytest.fixture
def checkout(tmp_path):
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True, check=False)
    if tracked.returncode:
        pytest.skip("Only git knows which files are the repository's")
    for path in map(Path, tracked.stdout.split("\0")):
        if path != HERE and (ROOT / path).is_file():
            (tmp_path / path.parent).mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / path, tmp_path / path)
    return tmp_path


def set_repository(checkout, *arguments):
    command = [checkout / "scripts/set-repository", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def contents(checkout):
    return {str(path.relative_to(checkout)): path.read_bytes() for path in checkout.rglob("*") if path.is_file()}


def manifest(checkout):
    return json.loads((checkout / PACKAGE / "manifest.json").read_bytes())


def test_it_sets_every_copy_and_leaves_no_stray_one(checkout):
    assert set_repository(checkout, "git@github.com:some-one/home.watch.git").returncode == 0
    found = manifest(checkout)
    assert found["documentation"] == "https://github.com/some-one/home.watch"
    assert found["issue_tracker"] == "https://github.com/some-one/home.watch/issues"
    assert found["codeowners"] == ["@some-one"]
    assert load_yaml_dict(checkout / PACKAGE / "quality_scale.yaml")["rules"]["integration-owner"] == "done"
    stray = re.compile(
        rf"OWNER_NOT_SET|github(usercontent)?\.com[:/]([\w-]+/permear|{re.escape('/'.join(NOW))})\b|repository=permear".encode()
    )
    assert [name for name, content in contents(checkout).items() if stray.search(content)] == []


def test_it_can_be_repeated_and_given_another_address(checkout):
    set_repository(checkout, "some-one/watch")
    first = contents(checkout)
    assert "Changed" not in set_repository(checkout, "some-one/watch").stdout
    set_repository(checkout, "others/watch-2", "ana", "@others/team", "@ana")
    assert manifest(checkout)["codeowners"] == ["@ana", "@others/team"]
    assert [name for name, content in contents(checkout).items() if b"some-one" in content] == []
    set_repository(checkout, "some-one/watch")
    assert contents(checkout) == first


def test_bad_input_is_named_and_changes_nothing(checkout):
    before = contents(checkout)
    for *good, bad in (
        [""],
        ["watch"],
        ["https://github.com/some-one"],
        ["github.com/some-one"],
        ["https://example.org/some-one/watch"],
        ["some one/watch"],
        ["some-one/.."],
        ["some-one/watch/issues"],
        ["some-one/watch", "ana@example.org"],
    ):
        result = set_repository(checkout, *good, bad)
        assert (result.returncode, f"{bad!r} is not a" in result.stderr) == (2, True), result.stderr
    assert contents(checkout) == before


@pytest.mark.parametrize(
    "pasted",
    [
        "some-one/watch",
        " https://github.com/some-one/watch/\n",
        "https://github.com/some-one/watch.git",
        "https://www.GitHub.com/some-one/watch?tab=readme-ov-file#install",
        "github.com/some-one/watch",
        "git@github.com:some-one/watch.git",
        "ssh://git@github.com/some-one/watch.git/",
    ],
)
def test_an_address_is_read_as_it_is_pasted(pasted):
    assert repository(pasted) == ("some-one", "watch")


def test_only_the_links_to_this_repository_move():
    ours = "github.com/{0}/{1}.git (github.com/{0}/{1}/issues) ?owner={0}&repository={1}&category github.com/{0}/{1}."
    others = " github.com/a/b-data github.com/a/b.js github.com/a/bc github.com/aa/b"
    assert moved(ours.format("a", "b") + others, Repository("a", "b"), Repository("c", "d")) == (
        ours.format("c", "d") + others
    )
