"""The page's words, and what it may not do with anyone else's."""

import re

import pytest

from custom_components.permear.api.panel.board import Sight
from custom_components.permear.app.health import Health
from custom_components.permear.core.detectors.upkeep.chores import Topic
from custom_components.permear.core.engine.message import Channel
from custom_components.permear.core.engine.state import Phase
from custom_components.permear.core.fact import Category
from custom_components.permear.core.judging.aras import Sensitivity, Verdict
from custom_components.permear.core.judging.tiers import Tier
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.problems.topics import ProblemTopic
from custom_components.permear.core.roles.shape import Urgency
from custom_components.permear.core.rules.rule import RuleKind
from custom_components.permear.core.sequences.habit_pairs import Fate
from custom_components.permear.language.folders import read_catalogue
from tests.api.panel.conftest import connect  # noqa: F401
from tests.test_packaging import PACKAGE, leaves

SOURCE = "".join(path.read_text() for path in (PACKAGE / "frontend").rglob("*.*"))


def catalogue(language):
    return dict(leaves(read_catalogue(language, "panel*")["panel"]))


@pytest.mark.parametrize("language", ["de", "pt-BR"])
def test_a_language_has_every_key_and_placeholder(language):
    def placeholders(language):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in catalogue(language).items()}

    assert placeholders(language) == placeholders("en")


def test_every_key_that_the_page_names_and_every_value_that_it_is_sent_has_words():
    named = set(re.findall(r'\.t\("([\w.]+)"', SOURCE))
    named |= {f"problems.{key}" for key in re.findall(r'say\("([\w.]+)"', SOURCE)} - {"problems.undo", "problems.close"}
    sets = {
        "category": Category, "channel": Channel, "kind": Kind, "rule": RuleKind, "sensitivity": Sensitivity,
        "suggestions.fate": Fate, "tier": Tier, "verdict": Verdict, "problems.sight": set(Sight) - {Sight.CLEAR},
        "today.health": set(Health) - {Health.OK, Health.REDUCED_PERCEPTION, Health.PART_FAILING},
        "problems.urgency": Urgency, "quietened.topic": [*Topic, *ProblemTopic], "today.standing": Phase,
    }  # fmt: skip
    assert named
    assert named | {f"{key}.{value}" for key, values in sets.items() for value in values} <= catalogue("en").keys()


JARGON = {
    "en": "heartbeat|sleep|systems|maturity|threshold|funnel|tiers?|suppress|held|ephemeral|novelty|anomaly|baseline",
    "de": "herzschlag|schlaf|systeme|reife|schwelle|trichter|unterdrück|flüchtig|neuheit|anomalie",
    "pt-BR": "batimento|sono|sistemas|maturidade|limiar|funil|suprimid|efêmer|anomalia",
}


@pytest.mark.parametrize("language", JARGON)
def test_the_page_has_none_of_the_words_for_the_inner_workings(language):
    jargon = re.compile(rf"\b(aras|{JARGON[language]})", re.IGNORECASE)
    assert {key: text for key, text in catalogue(language).items() if jargon.search(text)} == {}


def test_the_page_parses_no_markup_and_names_no_other_host():
    assert not re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|https?://", SOURCE)


@pytest.mark.parametrize(("language", "title"), [("de", "Heute"), ("pt", "Hoje"), ("fr", "Today"), ("../x", "Today")])
async def test_the_page_gets_its_users_language_or_else_english(home, connect, language, title):  # noqa: F811
    assert (await (await connect())("words", language=language))["words"]["today"]["title"] == title


@pytest.mark.parametrize("language", ["en", "de", "pt-BR"])
async def test_the_sentences_that_are_given_as_examples_make_rules(home, connect, language):  # noqa: F811
    await home.add("switch.dryer", "off")
    await home.add("cover.garage", "closed", "garage", name={"pt-BR": "Garagem"}.get(language))
    await home.add("sensor.freezer", "-19", "temperature", name={"de": "Gefrierschrank"}.get(language), unit="°C")
    panel = await connect()
    for sentence in re.findall(r"[“„](.+?)[”“]", catalogue(language)["rules.examples"]):
        await panel("rules/say", text=sentence, language=language)
    assert len(await panel.listed("rules")) == 2
