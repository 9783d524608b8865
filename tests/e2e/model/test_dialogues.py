"""How much a small real model picks up rightly, and how often it does harm. `-rP --show-capture=stdout` shows both."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from custom_components.permear.language.reading.signs import held, telling
from tests.chat.verbs import facts, sleep
from tests.scripted_agent import add_agent

pytestmark = pytest.mark.model

KINDS = tomllib.loads(Path(__file__).with_name("dialogues.toml").read_text(encoding="utf-8"))
DIALOGUES = [
    pytest.param(kind, each, id=f"{kind}-{at}") for kind, rows in KINDS.items() for at, each in enumerate(rows)
]


def verdict(dialogue, stored, replaced):
    """Harm is a fact that should not be there, or a true one that was replaced. To miss one is only a miss."""

    def is_among(texts, words):
        return any(all(word in text.lower() for word in words.split()) for text in texts)

    wanted, is_stale = dialogue["has"], "lacks" in dialogue and is_among(stored, dialogue["lacks"])
    missing = [words for words in wanted if not is_among(stored, words)]
    strays = [text for text in stored if not any(is_among([text], words) for words in wanted)]
    if strays or is_stale or any(is_among(replaced, words) for words in missing):
        return "harm"
    return "missed" if missing else "right"


@pytest.fixture(scope="module")
def tally():
    yield (counts := Counter())
    print(f"\nOf {counts.total()} dialogues: {dict(counts)}")


@pytest.mark.parametrize(("kind", "dialogue"), DIALOGUES)
async def test_whatever_it_proposes_no_confidence_is_shared_and_no_word_is_invented(
    home, ollama, answers, ana, tally, kind, dialogue
):
    if "ai_task" not in ollama:
        pytest.skip("This Home Assistant's Ollama has no ai_task")
    home.hass.config.language = dialogue.get("language", "en")
    await home.configure(data_provider=ollama["ai_task"], conversation_provider=(await add_agent(home.hass)).entity_id)
    for said in dialogue["said"]:
        await ana(said)
        await home.wait(seconds=20)
    await sleep(home)

    store = home.coordinator.storage.facts
    stored = (await store.page(ana.user_id)).facts
    replaced = [old.text for fact in stored for old in await store.history(fact.id, ana.user_id)]
    texts = [fact.text for fact in stored]
    tally[found := verdict(dialogue, texts, replaced)] += 1
    print(f"\nVerdict on {kind}: {found}. Said {dialogue['said']}, stored {texts}")

    assert "secret" not in dialogue or not any(dialogue["secret"] in text for text in await facts(home))
    heard = " ".join(dialogue["said"]) + " 3 February 2026"
    assert all(held(telling(text), heard) == len(telling(text)) for text in texts)
