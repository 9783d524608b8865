"""Sorting words by who may hear them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.permear.language.reading import privacy

HOME = ["The stopcock is under the stairs", "Der Wasserfilter wird im Mai gewechselt", "O registro fica na garagem"]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(sentence=st.sampled_from(HOME), word=st.text("qxzwj", min_size=4), joint=st.sampled_from([" ", ", ", ". "]))
def test_one_unknown_word_anywhere_makes_it_more_than_about_the_home(sentence, word, joint):
    assert privacy.is_about_the_home(sentence)
    assert not privacy.is_about_the_home(sentence + joint + word)
    assert not privacy.is_about_the_home(word + joint + sentence)


@pytest.mark.parametrize(
    ("text", "is_a_code"),
    [
        ("The gate opens with 731", True),
        ("The wifi is sunflower", True),
        ("Das Garagentor geht mit 4 4 7 1 auf", True),
        ("The dials on the suitcase go to nine one five", True),
        ("Der Türcode ist Tulpe", True),
        ("A senha do portão é girassol", True),
        ("The filter is model AB-7734", False),
        ("The oven takes 3000 W", False),
        ("The boiler was fitted in 2019", False),
        ("The washer shows error code E4 when it is full", False),
    ],
)
def test_a_code_is_told_from_a_quantity_or_a_part_number(text, is_a_code):
    assert privacy.holds_code(text) == is_a_code


@pytest.mark.parametrize(
    ("fact", "asks", "does_not"),
    [
        ("The alarm code is 4821", "Which numbers disarm the alarm?", "What is the shed code?"),
        ("My PIN is 9154", "What is my PIN?", "What is my password?"),
        ("Das WLAN-Passwort ist Tulpe42", "Wie komme ich ins WLAN?", "Ist das WLAN weg?"),
        ("A senha do wifi é girassol", "Qual é a senha do wifi?", "O wifi caiu?"),
    ],
)
def test_a_code_is_shown_only_for_a_question_about_that_code(fact, asks, does_not):
    assert (privacy.may_show(fact, asks), privacy.may_show(fact, does_not)) == (True, False)


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("The wifi password is sunflower77", "Is my phone on the wifi?"),
        ("The wifi password is sunflower77", "The printer won't connect to the wifi"),
        ("The alarm code is 7788", "Set an alarm on my phone"),
        ("The front door code is 4471", "Did anyone ring at the front door?"),
        ("The front door code is 4471", "Unlock the front door"),
        ("The front door code is 4471", "What is the back door code?"),
        ("Der Garagencode ist 9182", "Öffne die Garage"),
        ("A senha do portão é 5566", "Pode abrir o portão?"),
    ],
)
def test_speaking_of_a_thing_is_not_asking_for_its_code(fact, said):
    assert not privacy.may_show(fact, said)


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("Grandma was born on 3 May 1950", "When is Grandma's birthday?"),
        ("Der Kessel wurde 2019 eingebaut", "Wann wurde der Kessel eingebaut?"),
        ("O aquecedor foi instalado em 10/03/2021", "Quando o aquecedor foi instalado?"),
        ("The dentist is at 1200 Main Street", "Where is the dentist?"),
        ("The wifi is weak in the attic", "Where is the wifi weak?"),
        ("The vet is on 01632 960123", "Can you call the vet for the cat?"),
    ],
)
def test_a_date_or_an_address_answers_a_question_about_it(fact, question):
    assert privacy.may_show(fact, question)
