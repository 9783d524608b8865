"""Set the repository's address and its code owners: in manifest.json, which holds them, and in every copy."""

import argparse
import json
import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MANIFEST = ROOT / "custom_components/permear/manifest.json"
QUALITY_SCALE = MANIFEST.with_name("quality_scale.yaml")
FOLDERS = (".github", "custom_components", "docs")
SUFFIXES = {".js", ".json", ".md", ".py", ".toml", ".yaml", ".yml"}

# The ways in which a link names a repository. The second is My Home Assistant's, which opens it in HACS.
LINKS = ("github.com/{owner}/{name}", "owner={owner}&repository={name}")

_ACCOUNT = r"[A-Za-z0-9][\w-]*"
_ADDRESS = re.compile(
    r"(?:(?:(?:https?|ssh|git)://)?(?:git@|www\.)?github\.com[:/])?"
    rf"(?P<owner>{_ACCOUNT})/(?P<name>[\w.-]*?[\w-])(?:\.git)?/*(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_CODE_OWNER = re.compile(rf"@?({_ACCOUNT}(?:/[\w-]+)?)", re.ASCII)


class Repository(NamedTuple):
    """A repository on GitHub, which is the only host that HACS installs from."""

    owner: str
    name: str


def repository(address: str) -> Repository:
    """Read an address as a browser or git shows it."""
    if not (match := _ADDRESS.fullmatch(address.strip())):
        raise argparse.ArgumentTypeError(
            f"{address!r} is not a repository on GitHub. Give owner/name, or the address that you would clone."
        )
    return Repository(match["owner"], match["name"])


def code_owner(handle: str) -> str:
    """Read a user's or a team's handle, with or without its @."""
    if not (match := _CODE_OWNER.fullmatch(handle.strip())):
        raise argparse.ArgumentTypeError(f"{handle!r} is not a handle on GitHub. Give @user or @organisation/team.")
    return f"@{match[1]}"


def moved(text: str, old: Repository, new: Repository) -> str:
    """Return the text with its links to `old` leading to `new`. A repository whose name only begins alike is kept."""
    for link in LINKS:
        whole = re.escape(link.format(**old._asdict())) + r"(?=\.git\b|(?!\.*[\w-]))"
        text = re.sub(whole, link.format(**new._asdict()), text)
    return text


def main() -> None:
    """Rewrite the files, and name those that changed."""
    parser = argparse.ArgumentParser(prog="scripts/set-repository", description=__doc__)
    parser.add_argument("address", type=repository, metavar="ADDRESS", help="owner/name, or its https or ssh address")
    parser.add_argument("owners", type=code_owner, nargs="*", default=[], metavar="@CODE_OWNER", help="default: @owner")
    args = parser.parse_args()
    new, owners = args.address, list(dict.fromkeys(args.owners)) or [f"@{args.address.owner}"]
    old = repository(json.loads(MANIFEST.read_bytes())["documentation"])

    paths = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    before = {path: path.read_bytes().decode() for path in paths if path.suffix in SUFFIXES and path.is_file()}
    after = {path: moved(text, old, new) for path, text in before.items()}
    after[MANIFEST] = re.sub(r'(?<="codeowners": )\[[^]]*\]', json.dumps(owners), after[MANIFEST])
    after[QUALITY_SCALE] = re.sub(r"(?<=integration-owner:)(\r?\n {4}[^\r\n]*)+", " done", after[QUALITY_SCALE])

    # The manifest is last, so that a run which fails on the way can be repeated.
    for path in sorted(after, key=lambda path: (path == MANIFEST, path)):
        if after[path] != before[path]:
            path.write_bytes(after[path].encode())
            print(f"Changed {path.relative_to(ROOT)}")
    print(f"The repository is https://github.com/{new.owner}/{new.name}, and its code owners are {', '.join(owners)}.")


if __name__ == "__main__":
    main()
