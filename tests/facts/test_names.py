import pytest

from custom_components.permear.core.fact import NamedEntity
from custom_components.permear.facts.names import NameMatcher


@pytest.mark.parametrize(
    ("phrase", "best"),
    [
        ("the dryer", "switch.dryer"),
        ("old rumbler", "switch.dryer"),
        ("the NOx sensor", "sensor.nox"),
        ("the freezer", "sensor.freezer"),
        ("the frezer", "sensor.freezer"),
        ("the fridge", "binary_sensor.fridge"),
        ("der Trockner", "switch.dryer"),
        ("a luz da cozinha", "light.kitchen"),
        ("the temperature in the attic", "sensor.attic"),
        ("sensor.voc", "sensor.voc"),
    ],
)
def test_a_phrase_resolves_to_one_best_entity(entities, phrase, best):
    first, *others = NameMatcher(entities).resolve(phrase)
    assert first.entity.entity_id == best
    assert all(other.score < first.score for other in others)


def test_an_unclear_phrase_gives_a_tie(entities):
    first, second = NameMatcher(entities).resolve("the Acme")
    assert first.score == second.score


@pytest.mark.parametrize("phrase", ["the piano", "the attic freezer", "it", ""])
def test_what_the_home_lacks_resolves_to_nothing(entities, phrase):
    assert NameMatcher(entities).resolve(phrase) == []


@pytest.mark.parametrize(
    ("sentence", "linked"),
    [
        ("100 is normal for the NOx sensor", {"sensor.nox"}),
        ("The attic gets to 35 degrees", {"sensor.attic"}),
        ("The dryer trips the freezer", {"switch.dryer", "sensor.freezer"}),
        ("We eat in the kitchen", set()),
        ("The soil is dry", set()),
    ],
)
def test_a_sentence_is_linked_to_what_it_speaks_of(entities, sentence, linked):
    assert set(NameMatcher(entities).mentioned(sentence)) == linked


def test_a_large_home_gives_the_one_that_is_named_and_none_for_a_vague_word():
    names = NameMatcher(NamedEntity(f"sensor.t{n}", f"Rack {n} temperature") for n in range(3_000))
    assert names.resolve("rack 42")[0].entity.entity_id == "sensor.t42"
    assert names.mentioned("Rack 1234 runs hot") == ("sensor.t1234",)
    assert names.mentioned("The rack temperature is fine") == ()
