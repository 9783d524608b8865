from datetime import UTC, datetime, time

import pytest

from custom_components.permear.core.entity import Entity
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.roles.role import Role
from custom_components.permear.core.roles.shape import Shape
from custom_components.permear.core.rules.rule import Check, Rule, RuleKind, When
from custom_components.permear.language.writing.rule_wording import describe_removal, describe_rule, describe_trigger
from custom_components.permear.language.writing.words import Words

WORDS = {language: Words.load(language, UTC) for language in ("en", "de", "pt-BR")}
NOW = datetime(2026, 3, 25, 15, tzinfo=UTC).timestamp()
END_OF_SUNDAY = datetime(2026, 3, 30, tzinfo=UTC).timestamp()
ON = Check(active=True)
NAME_OF = {
    entity.entity_id: entity
    for entity in (
        Entity("sensor.freezer", "Freezer", "temperature", "°C"),
        Entity("cover.gate", "Gate", "gate"),
        Entity("lock.door", "Door"),
        Entity("climate.heating", "Heating"),
    )
}.__getitem__


def rule(kind, subject="", **fields):
    return Rule(kind=RuleKind(kind), subject=subject, created=NOW, **fields)


GATE_AT_NIGHT = rule("watch", "cover.gate", trigger=ON, when=When(after=time(22), someone_home=False))
SENTENCES = {
    rule("watch", "sensor.freezer", trigger=Check(above=-12.25)): "I will tell you when Freezer goes above -12.25 °C.",
    GATE_AT_NIGHT: "I will tell you when Gate opens after 22:00 while nobody is home.",
    rule("watch", "lock.door", trigger=ON, when=When(lasting=9000)): (
        "I will tell you when Door is unlocked for more than 150 min."
    ),
    rule("less", "cover.gate", until=NOW + 3600): (
        "I will keep quiet about Gate until 16:00, unless something really unusual happens."
    ),
    rule("baseline", "sensor.freezer", normal=(-20, -16)): (
        "I will take -20 to -16 °C as normal for Freezer, and still report readings far from that."
    ),
    rule("condition", "cover.gate", when=When(other="climate.heating", other_is=ON)): (
        "I will tell you about Gate only while Heating is on."
    ),
    rule("priority", "cover.gate", priority=2): "I will treat Gate as important.",
    rule("guests", until=END_OF_SUNDAY): (
        "Guest mode is on until the end of Sunday: I expect other people about, and learn no habits meanwhile."
    ),
}


@pytest.mark.parametrize(("made", "sentence"), SENTENCES.items())
def test_a_rule_is_stated_with_its_whole_scope(made, sentence):
    assert describe_rule(WORDS["en"], made, NAME_OF, NOW) == sentence


def test_a_trigger_follows_the_word_order_of_its_language():
    assert [describe_trigger(words, GATE_AT_NIGHT, NAME_OF) for words in WORDS.values()] == [
        "Gate opens after 22:00 while nobody is home",
        "Gate nach 22:00 Uhr geöffnet wird, während niemand zu Hause ist",
        "Gate abrir depois das 22:00 enquanto não houver ninguém em casa",
    ]


@pytest.mark.parametrize("language", WORDS)
def test_every_kind_of_rule_has_a_sentence_of_its_own_that_names_its_end(language):
    fields = {"priority": 1, "normal": (1, 1), "trigger": ON, "when": When(lasting=60), "until": NOW + 3600}
    fields |= {"role": Role.PUMP, "shape": Shape.RUNS, "limit": 60}
    rules = [rule(kind, "cover.gate", **fields) for kind in RuleKind if kind is not RuleKind.MUTE]
    rules += [rule("mute", "cover.gate", finding=finding, **fields) for finding in Kind]
    sentences = {describe_rule(WORDS[language], each, NAME_OF, NOW) for each in rules}
    assert len(sentences) == len(rules)
    assert all("16:00" in sentence for sentence in sentences)


@pytest.mark.parametrize(
    ("finding", "subject", "what"),
    [
        (Kind.SUBMITTED, "3fa2b1c4", "an automation passes on a certain message"),
        (Kind.SUBMITTED, "bins", "an automation passes on a message with the key “bins”"),
        (Kind.ERROR, "Philips Hue 3fa2b1c4", "Philips Hue logs a certain error"),
        (Kind.OUTAGE, "integration zha", "zha is unreachable"),
        (Kind.OUTAGE, "home", "most of what I watch is unreachable"),
        (Kind.UPKEEP, "backups", "automatic backups fail or are overdue"),
        (Kind.UPKEEP, "disk", "Home Assistant's disk is filling up"),
        (Kind.UPKEEP, "updates", "updates have been waiting"),
    ],
)
def test_a_mute_of_what_is_no_entity_is_worded_whole(finding, subject, what):
    mute, nameless = rule("mute", subject, finding=finding), lambda entity_id: Entity(entity_id, "")
    assert describe_rule(WORDS["en"], mute, nameless, NOW) == f"I will not tell you when {what}."
    assert describe_removal(WORDS["en"], mute, nameless) == f"I will tell you again when {what}."
