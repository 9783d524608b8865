"""A language is one folder: nothing else is edited to add one."""

import shutil
import subprocess
import sys

from tests.test_packaging import ROOT

# Made up, as changes to a copy of the English folder.
CHANGES = {
    "lexicon.toml": [('name = "English"', 'name = "Zorbish"'), ('\ndog = "', '\ndog = "wuffo ')],
    "messages.json": [("Smoke! {name} went off {at}.", "Fumo! {name} bleepo {at}.")],
    "chat.json": [('"forgotten": "Forgotten."', '"forgotten": "Poofo."')],
    "parts.yaml": [("\n  remember: remember,", "\n  remember: memoro,")],
    "privacy.toml": [('\nsecrecy = """', '\nsecrecy = """shusho ')],
    "signs.toml": [('\ncommand = """', '\ncommand = """flippo ')],
}
SCENARIO = """
from custom_components.permear.language.reading.statements import statements
from custom_components.permear.language.reading.lexicon import name_of
from tests.home import Holding


async def test_it(home):
    await home.hass.config.async_update(language="zb")
    await home.settle()
    await home.add("binary_sensor.attic", "off", "smoke")
    await home.set("binary_sensor.attic", "on")
    assert home.messages == ["Fumo! Attic bleepo at 00:10."]

    await home.say("Memoro that the dog sleeps in the hall")
    assert await home.say("What do you know about wuffo?") == Holding("the dog sleeps in the hall")
    assert await home.say("Forget that") == "Poofo."
    await home.say("Memoro that the key is in the shed shusho")
    assert (await home.call("recall", query="key"))["facts"] == []

    assert (statements("Flippo the lamp"), name_of("zb")) == ([], "Zorbish")
"""


def test_a_made_up_language_is_written_understood_and_searched(tmp_path):
    for folder in ("custom_components", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    languages = tmp_path / "custom_components/permear/language"
    shutil.copytree(languages / "en", languages / "zb")
    for name, changes in CHANGES.items():
        text = (languages / "zb" / name).read_text("utf-8")
        for old, new in changes:
            assert old in text, name
            text = text.replace(old, new)
        (languages / "zb" / name).write_text(text, "utf-8")
    (tmp_path / "tests/test_it.py").write_text(SCENARIO, "utf-8")

    # Languages are found at import, so it takes a process of its own.
    command = [sys.executable, "-m", "pytest", "-q", "--show-capture=no", "tests/test_it.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
