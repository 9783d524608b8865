"""Print a requirements file for the Home Assistant components that the tests and the demo load.

Home Assistant installs these on demand at run time; here nothing may be fetched once it has started.
"""

import json
from pathlib import Path

import homeassistant
from homeassistant.bootstrap import DEFAULT_INTEGRATIONS

COMPONENTS = {
    "ai_task",
    "assist_pipeline",
    "conversation",
    "frontend",
    "history",
    "logbook",
    "mobile_app",
    "ollama",
    "recorder",
    "telegram_bot",
}


def main() -> None:
    """Follow each component's dependencies, and keep to Home Assistant's own pins."""
    root = Path(homeassistant.__file__).parent
    waiting, seen, requirements = COMPONENTS | DEFAULT_INTEGRATIONS, set[str](), set[str]()
    while waiting:
        seen.add(name := waiting.pop())
        manifest = json.loads((root / "components" / name / "manifest.json").read_bytes())
        requirements.update(manifest.get("requirements", ()))
        waiting |= {*manifest.get("dependencies", ()), *manifest.get("after_dependencies", ())} - seen
    print(f"--constraint {(root / 'package_constraints.txt').as_uri()}", *sorted(requirements), sep="\n")


if __name__ == "__main__":
    main()
