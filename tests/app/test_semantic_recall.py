"""Semantic recall as an option: its form, its Repairs, and where its models are kept."""

import tarfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from homeassistant.helpers.translation import async_get_translations
from homeassistant.setup import async_setup_component

from custom_components.permear.facts.model_files import FILES, holds_model
from tests.embedding_models import FACT, QUERY, link_files, write_mirrored
from tests.home import Holding
from tests.test_config_flow import open_page, save_page

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Hub:
    """Stands for Hugging Face. In the place of the multilingual model it has a mirror image of the English one."""

    def __init__(self, english):
        self.english, self.asked, self.is_down = english, [], False

    def download(self, name, *, local_dir, **_):
        self.asked.append(name)
        if self.is_down:
            raise OSError("No route to the hub")
        {ENGLISH: link_files, MULTILINGUAL: write_mirrored}[name](self.english, local_dir)


@pytest.fixture
def hub(english, monkeypatch):
    hub = Hub(english)
    monkeypatch.setattr("huggingface_hub.snapshot_download", hub.download)
    return hub


@pytest.fixture
def config(home):
    return Path(home.hass.config.config_dir)


async def recalled(home, query):
    return [fact["text"] for fact in (await home.call("recall", query=query))["facts"]]


async def repair_texts(home):
    texts = await async_get_translations(home.hass, "en", "issues", ["permear"])
    return [
        texts[f"component.permear.issues.{name}.description"].format(**issue.translation_placeholders)
        for name, issue in home.repairs.items()
    ]


async def test_older_facts_reach_the_provider_once_it_is_switched_on(english, home, agent, ana):
    await home.call("remember", text=FACT)
    assert await recalled(home, QUERY) == []
    await save_page(home, "recall", semantic_recall=True, semantic_folder=str(english))
    await ana(QUERY)
    assert agent.last.prompt == Holding(FACT)
    assert not any("semantic" in name for name in home.repairs)


@pytest.mark.parametrize(("language", "model"), [("en-GB", ENGLISH), ("de", MULTILINGUAL), ("pt-BR", MULTILINGUAL)])
async def test_the_default_model_is_the_one_for_the_language(hub, home, language, model):
    home.hass.config.language = language
    await save_page(home, "recall", semantic_recall=True)
    await home.restart()
    assert hub.asked == [model]


async def test_an_entry_from_before_the_choice_keeps_its_model_and_does_not_fetch_it_again(hub, home, config):
    home.hass.config.language = "de"
    link_files(hub.english, config / "permear_model")
    await home.call("remember", text=FACT)
    await home.configure(semantic_recall=True)
    assert (await open_page(home, "recall"))["data_schema"]({})["semantic_model"] == "english"
    assert (hub.asked, await recalled(home, QUERY)) == ([], [FACT])
    assert not (config / "permear_model").exists()


async def test_facts_are_embedded_anew_for_another_model(hub, home):
    await home.call("remember", text=FACT)
    for model in ("english", "multilingual", "english"):
        await save_page(home, "recall", semantic_recall=True, semantic_model=model)
        assert await recalled(home, QUERY) == [FACT]
    assert hub.asked == [ENGLISH, MULTILINGUAL]


async def test_a_backup_has_no_model_even_one_that_is_no_longer_used(hub, home, config):
    hass = home.hass
    link_files(hub.english, config / "permear_model")
    await home.restart()
    if find_spec("homeassistant.helpers.backup"):  # older versions do this at boot
        import_module("homeassistant.helpers.backup").async_initialize_backup(hass)
    assert await async_setup_component(hass, "backup", {})
    await hass.services.async_call("backup", "create", blocking=True)
    [file] = config.glob("backups/*.tar")
    with tarfile.open(file) as outer, tarfile.open(fileobj=outer.extractfile("homeassistant.tar.gz")) as inner:
        names = {Path(name).name for name in inner.getnames()}
    assert "permear.db" in names
    assert names.isdisjoint(FILES)
    await home.configure(semantic_recall=True)
    assert (hub.asked, await repair_texts(home)) == ([], [])


@pytest.mark.parametrize("folder", ["permear_model", "./permear_model/mine", ".cache/permear/mine"])
async def test_a_folder_that_the_user_named_is_neither_moved_nor_deleted(english, home, config, folder):
    link_files(english, config / folder)
    await save_page(home, "recall", semantic_recall=True, semantic_folder=folder)
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    assert holds_model(config / folder)


async def test_a_download_goes_with_the_entry(hub, home, config):
    await save_page(home, "recall", semantic_recall=True)
    assert list(config.rglob("model.safetensors"))
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    assert not list(config.rglob("model.safetensors"))


async def test_a_folder_with_no_model_is_refused_but_does_not_hinder_switching_off(english, home, config):
    (link_files(english, config / "half") / "tokenizer.json").unlink()
    missing = dict.fromkeys(("nowhere", "half/config.json", "x" * 5_000, "a\0b"), "no_such_folder")
    for folder, error in (missing | {"half": "no_model_in_folder"}).items():
        refused = await save_page(home, "recall", semantic_recall=True, semantic_folder=folder)
        assert refused["errors"] == {"semantic_folder": error}
    assert "semantic_recall" not in home.entry.options
    await save_page(home, "recall", semantic_recall=False, semantic_folder="nowhere")
    assert home.entry.options["semantic_recall"] is False


async def test_a_folder_that_has_gone_raises_a_repair_and_recall_goes_on(home):
    await home.call("remember", text=FACT)
    await home.configure(semantic_recall=True, semantic_folder="gone")
    assert await repair_texts(home) == [Holding("Cannot load the embedding model")]
    assert await recalled(home, "ale") == [FACT]
    await home.configure(semantic_recall=False)
    assert await repair_texts(home) == []


async def test_a_failed_download_says_reload_and_that_works(hub, home):
    hub.is_down = True
    await save_page(home, "recall", semantic_recall=True)
    [text] = await repair_texts(home)
    assert ("No route to the hub" in text, "reload PERMEAR" in text, "restart" in text) == (True, True, False)
    hub.is_down = False
    await home.restart()
    assert await repair_texts(home) == []


@pytest.mark.allow_errors("Multiple attempts to install")
async def test_a_failed_install_says_restart_since_a_reload_does_not_try_again(hub, home, monkeypatch):
    monkeypatch.setattr("homeassistant.util.package.is_installed", lambda requirement: "tokenizers" not in requirement)
    monkeypatch.setattr("homeassistant.util.package.install_package", lambda *_, **__: False)
    await save_page(home, "recall", semantic_recall=True)
    monkeypatch.setattr("homeassistant.util.package.install_package", lambda *_, **__: True)
    await home.restart()
    [text] = await repair_texts(home)
    assert ("tokenizers" in text, "restart Home Assistant" in text, "reload" in text) == (True, True, False)
    await save_page(home, "recall", semantic_recall=False)
    assert await repair_texts(home) == []
