"""What a statement's days and pronouns stand for, and which older one it puts right."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.permear.chat.understanding.sentences import Sentences
from custom_components.permear.chat.understanding.statements.correction import Correction
from custom_components.permear.chat.understanding.statements.dating import dated
from custom_components.permear.chat.understanding.statements.explanation import explanation_in
from custom_components.permear.chat.understanding.statements.referring import name_in, standing_alone
from custom_components.permear.chat.understanding.statements.revising import revise
from custom_components.permear.core.fact import Bearing
from custom_components.permear.language.folders import TAGS
from custom_components.permear.language.writing.words import Words

NOW = datetime(2026, 2, 2, 10, tzinfo=ZoneInfo("Europe/Berlin"))  # a Monday
SENTENCES = Sentences.load()
WORDS = {tag: Words.load(tag, NOW.tzinfo) for tag in TAGS}


def read(text):
    return SENTENCES.statement(text, "en", NOW)


def with_dates(text):
    statement = read(text)
    return dated(statement, WORDS[statement.grammar.language], is_a_plan=False)


def revised(old, said, *, is_in_focus=False):
    return revise(Correction.of(read(said)), read(old), is_in_focus=is_in_focus)


DATED = [
    ("The plumber comes tomorrow", "The plumber comes on 3 February 2026", 3),
    ("Tomorrow morning the roofer comes.", "On the morning of 3 February 2026 the roofer comes.", 3),
    ("Grandma is staying until Friday", "Grandma is staying until 6 February 2026", 6),
    ("the dentist is next Friday at 3", "the dentist is on 6 February 2026 at 3", 6),
    ("we are away next week", "we are away between 9 February 2026 and 15 February 2026", 15),
    ("the parcel arrives in three days", "the parcel arrives on 5 February 2026", 5),
    ("the plumber comes on 5 February", None, 5),
    ("her birthday is tomorrow", "her birthday is on 3 February 2026", None),
    ("I changed the filter today", "I changed the filter on 2 February 2026", None),
    ("I replaced the battery two weeks ago", "I replaced the battery on 19 January 2026", None),
    ("the passport expires next month", "the passport expires in March 2026", None),
    ("the trial ends in ten days", "the trial ends on 12 February 2026", None),
    ("the cleaner comes on Tuesday", None, None),
    ("the paper goes out on the last Friday of the month", None, None),
    ("the paint dries in two days", None, None),
    ("the plumber comes on Monday next week", "the plumber comes on 9 February 2026", 9),
    ("the plumber comes on Friday this week", "the plumber comes on 6 February 2026", 6),
    ("the plumber comes next week on Tuesday at 9", "the plumber comes on 10 February 2026 at 9", 10),
    ("the plumber comes on Tuesday of next week", "the plumber comes on 10 February 2026", 10),
    ("we are away until Friday next week", "we are away until 13 February 2026", 13),
    ("skip the sprinkler if it rained yesterday", None, None),
    ("Ivy was born on 3 March last year", "Ivy was born on 3 March 2025", None),
    ("on Friday this room is Tom's", None, None),
    ("the meeting is on the 3rd floor", None, None),
    ("der Maler kommt nächste Woche Dienstag", "der Maler kommt am 10. Februar 2026", 10),
    ("der Maler kommt am Dienstag nächster Woche", "der Maler kommt am 10. Februar 2026", 10),
    ("o pintor vem na terça da semana que vem", "o pintor vem em 10 de fevereiro de 2026", 10),
    ("o pintor vem semana que vem na terça", "o pintor vem em 10 de fevereiro de 2026", 10),
    ("der Klempner kommt morgen", "der Klempner kommt am 3. Februar 2026", 3),
    ("ich jogge jeden Morgen", None, None),
    ("a consulta é na sexta que vem", "a consulta é em 6 de fevereiro de 2026", 6),
]


@pytest.mark.parametrize(("text", "written", "last_day"), DATED)
def test_days_become_dates_and_only_a_plan_ends(text, written, last_day):
    assert with_dates(text) == (written or text, last_day and date(2026, 2, last_day))


REFERRING = [
    ("we have a dog called Rex", "he's allergic to chicken", "the dog Rex is allergic to chicken"),
    ("our plumber is Joe", "his number is 0123 456", "our plumber Joe's number is 0123 456"),
    ("the spare key is with Maria", "she is away on Fridays", "Maria is away on Fridays"),
    ("Tom's school starts at 8", "he takes the bus", "Tom takes the bus"),
    ("Is the garage door open?", "it sticks in winter", "the garage door sticks in winter"),
    ("the kids play football", "they need clean kit", "the kids need clean kit"),
    ("the ladder is in the shed", "the paint is there too", "the paint is in the shed too"),
    ("meine Schwester Anna wohnt in Köln", "sie isst kein Fleisch", "meine Schwester Anna isst kein Fleisch"),
    ("o Rex é nosso cachorro", "a ração dele fica na despensa", "a ração de Rex fica na despensa"),
    ("a minha mãe mora em Santos", "é alérgica a camarão", "a minha mãe é alérgica a camarão"),
    ("the shed is locked", "the red key opens it", "the red key opens the shed"),
    ("my sister lives in Leeds", "I gave the key to her", "I gave the key to my sister"),
    ("Lucy bought a kayak", "it weighs 22 kilos", "the kayak weighs 22 kilos"),
    ("Lucy bought a kayak", "she paddles on Sundays", "Lucy paddles on Sundays"),
    ("turn on the hall light", "it flickers", "the hall light flickers"),
    ("Robin is our lodger", "they don't eat dairy", None),
    ("my sister lives in Leeds", "he is vegetarian", None),
    ("the spare key is in the shed", "he is allergic to chicken", None),
    ("thanks", "it is in the garage", None),
]


@pytest.mark.parametrize(("earlier", "said", "alone"), REFERRING)
def test_a_pronoun_gets_the_name_that_fits_or_none(earlier, said, alone):
    assert standing_alone(read(said), [read(earlier)]) == alone


def test_a_pronoun_after_an_order_is_left_open_if_it_fits_someone_too():
    assert standing_alone(read("ele é diabético"), [read("abaixa o volume"), read("meu sogro mora em Santos")]) is None


@pytest.mark.parametrize(
    "said",
    [
        "Tom likes his tea black",
        "it gets cold in the hall",
        "it takes an hour to heat the water",
        "it's Tom's birthday on Friday",
        "if the boiler fails, reset it",
        "do not open the kiln until it is cold",
        "Opa seinen Tee mit Zucker trinkt",
        "der 6er Bohrer im Koffer ist",
        "the washer is finished once it stays under 4 W",
        "Priya rings her mother on Sundays",
        "it was a mink that killed the ducks",
        "the freezer lid needs a brick on it",
        "the generator must warm up before it will start",
        "Tom takes a pill before he sleeps",
        "it's Maya who likes the electric blanket",
        "there is a torch in the hall",
        "es gibt einen Feuerlöscher im Keller",
    ],
)
def test_a_pronoun_that_needs_no_name_gets_none(said):
    assert standing_alone(read(said), [read("the dishwasher is a Bosch")]) == said


KEY, BINS = "the spare key is under the flowerpot", "the bins go out on Tuesday"
JUST_SAID = [
    (KEY, "no it's in the shed now", "the spare key is in the shed"),
    (KEY, "sorry, I meant the doormat", "the spare key is under the doormat"),
    (KEY, "Scratch that. Tom's put it in the hall", "the spare key is in the hall"),
    (BINS, "Thursday not Tuesday", "the bins go out on Thursday"),
    (BINS, "no that's changed it's Friday now", "the bins go out on Friday"),
    ("the dentist is on Monday at 3pm", "no, at 4", "the dentist is on Monday at 4pm"),
    ("the 9V battery is in the attic", "no, 12V", "the 12V battery is in the attic"),
    ("the 9V battery is in the attic", "no, the big battery", "the big battery is in the attic"),
    ("we get broadband with Telco", "Update that, we get broadband with Fibrenet", "we get broadband with Fibrenet"),
    ("ich im Bad 23 Grad mag", "Oder lieber 22", "ich im Bad 22 Grad mag"),
    ("Felix has the ladder", "My mistake, Tom has the ladder", "Tom has the ladder"),
    ("Oma gegen Nüsse allergisch ist", "Entschuldigung, gegen Milch", "Oma gegen Milch allergisch ist"),
    ("Opa in Zimmer 214 liegt", "Hab mich versprochen, Zimmer 241", "Opa in Zimmer 241 liegt"),
    ("Rosa arrives on 8 October", "No, November", "Rosa arrives on 8 November"),
    ("I take oat milk in my coffee", "Change that to soy milk", "I take soy milk in my coffee"),
    ("o Pedro tem judô no sábado", "Não é o Pedro, é o Lucas", "o Lucas tem judô no sábado"),
    ("our dog is called Rex", "no, Max", "our dog is called Max"),
    ("Anna is allergic to nuts", "milk, not nuts", "Anna is allergic to milk"),
    ("the filter is model AB-7734", "make that AB-9000", "the filter is model AB-9000"),
    (
        "der Schlüssel liegt unter dem Topf",
        "das stimmt nicht mehr, er liegt im Keller",
        "der Schlüssel liegt im Keller",
    ),
    ("a faxineira vem na terça", "não é terça, é quinta", "a faxineira vem na quinta"),
    ("a natação é às 15h", "Na verdade é às 17h", "a natação é às 17h"),
    ("a faxineira vem na terça", "não, no sábado", "a faxineira vem no sábado"),
]
SAID_ANY_TIME = [
    (KEY, "the key isn't under the flowerpot anymore, it's in the shed", "the spare key is in the shed"),
    (KEY, "I was wrong about the spare key, it's in the shed", "the spare key is in the shed"),
    (KEY, "I moved the spare key to the garage", "the spare key is in the garage"),
    (KEY, "I moved the spare key to my sister", None),
    (KEY, "About that key, I was wrong, it's in the safe", "the spare key is in the safe"),
    ("the 9V battery is in the attic", "the 9V battery is in the shed", None),
    ("the remote takes a 9V battery", "the remote takes a 12V battery", None),
    ("the car is on the 3rd floor", "the car is on the 4th floor", None),
    ("the spare keys are in the hall", "the spare key is in the shed", None),
    ("o sofá fica na sala", "o sofa fica no quarto", None),
    ("die Miete 950 Euro beträgt", "die Miete 980 Euro beträgt", None),
    ("Bedtime is 11 pm", "Bedtime is now 22:30", None),
    ("100 is normal for the NOx sensor", "150 is normal for the NOx sensor", None),
    ("The freezer runs at -18 degrees", "The freezer runs at 18 degrees", None),
    ("Keep bedroom 2 between 18 and 20", "Keep bedroom 2 between 17 and 19", None),
    ("The filter is model AB-1", "The filter is model AB-2", None),
    ("Bin day is Monday", "Bin day is Friday", None),
    ("The cat likes fish", "The cat doesn't like fish", None),
    ("Die Schlafenszeit ist um 23 Uhr", "Die Schlafenszeit ist um 22 Uhr", None),
    ("O jantar é às 19:00", "O jantar é às 20:00", None),
    ("Anna is allergic to nuts", "Anna is allergic to milk, not nuts", "Anna is allergic to milk"),
    ("Rex is scared of fireworks", "Max is scared of fireworks, not Rex", "Max is scared of fireworks"),
    ("Tom is 8", "Tom is 9, not 8", "Tom is 9"),
    ("Nils 15 Euro Taschengeld bekommt", "Nils bekommt ab jetzt 20 Euro Taschengeld", None),
    ("the wifi password is sunflower22", "the new wifi password is daisy", None),
    ("the last backup was at 03:00", "the last backup was at 04:00", None),
    ("our coach is Rebecca", "Can you change Rebecca to Joanne?", "our coach is Joanne"),
    (BINS, "small update: the bins go out on Friday", "the bins go out on Friday"),
    ("the wifi password is sunflower22", "change the wifi password to tulip99", "the wifi password is tulip99"),
    ("the wifi password is sunflower22", "the wifi password is daisy", None),
    ("the dentist is on Monday at 3pm", "the dentist is at 4pm now", "the dentist is on Monday at 4pm"),
    ("Anna is allergic to nuts", "Anna is no longer allergic to nuts", None),
    (
        "der Müll am Dienstag rauskommt",
        "der Müll kommt nicht mehr dienstags, sondern am Freitag",
        "der Müll am Freitag rauskommt",
    ),
    ("ich gehe um 23 Uhr ins Bett", "Inzwischen gehe ich um 22:30 schlafen", None),
]


@pytest.mark.parametrize(("old", "said", "new"), JUST_SAID)
def test_a_fragment_takes_its_place_in_what_was_just_said(old, said, new):
    assert revised(old, said, is_in_focus=True) == (Bearing.SURE, new)


@pytest.mark.parametrize(("old", "said", "new"), SAID_ANY_TIME)
def test_what_names_its_matter_needs_no_focus(old, said, new):
    assert revised(old, said) == (Bearing.SURE, new or said)


APART = [
    (KEY, "no worries"),
    (KEY, "the spare key is made of brass"),
    (KEY, "actually the car key is in the hall"),
    (BINS, "the bins also go out on Friday"),
    (BINS, "actually turn on the light"),
    (KEY, "no, the lights off"),
    ("die Batterien liegen in der Schublade", "mach die Musik an"),
    ("die Batterien liegen in der Schublade", "nein, mach die Musik an"),
    ("die Batterien liegen in der Schublade", "nein, die Musik an"),
    ("I don't eat pork", "actually I don't eat squid"),
    (BINS, "the cleaner comes on Friday now"),
    ("I usually go to bed at 11pm", "I go to bed at 1am on Saturdays"),
    ("I like the bedroom at 19 degrees", "I like the office at 21 degrees"),
    ("Anna is allergic to nuts", "Anna is allergic to milk"),
    ("Anna is allergic to nuts", "Tom is allergic to nuts now"),
    ("Bedtime is 23:00", "The baby's bedtime is now 19:00"),
    ("The 9V battery is in the attic", "The 12V battery is in the attic"),
    ("the B12 key lives in the hall", "the B14 key lives in the hall"),
    ("box B12 is in the attic", "box B14 is in the attic"),
    ("the 2024 receipts are in the attic", "the 2025 receipts are in the attic"),
    ("the Monday pills are in the box", "the Friday pills are in the box"),
    ("I keep the 2024 receipts in the attic", "I keep the 2025 receipts in the attic"),
    ("the receipts for 2024 are in the attic", "the receipts for 2025 are in the attic"),
    ("the 7am alarm is for Tom", "the 8am alarm is for Tom"),
    ("PM10 is high in spring", "PM25 is high in spring"),
    ("Bedtime is 23:00", "Bedtime is 01:00 on Fridays"),
    ("100 is normal for NOx", "400 is not normal for NOx"),
    ("die Linie 12 am Rathaus hält", "die Linie 16 am Bahnhof hält"),
    ("die Belege von 2024 liegen im Keller", "die Belege von 2025 liegen im Keller"),
    ("o remédio de segunda fica na caixa", "o remédio de sexta fica na caixa"),
    ("meu filho dorme às 21h", "minha filha dorme às 20h"),
    ("o Paulo chega às 18h", "a Paula chega às 19h"),
    ("o remédio do vovô fica na cozinha", "aliás, o remédio da vovó fica no banheiro"),
    ("mein Freund kommt um 8 Uhr", "meine Freundin kommt um 9 Uhr"),
    ("the upstairs toilet leaks", "the downstairs toilet leaks"),
    ("the old router is in the attic", "the new router is in the hall"),
    ("Katrin die Meerschweinchen füttert", "Nein, das macht Ole"),
    ("opa briefmarken sammelt", "opa münzen sammelt"),
    ("Bedroom 1 is the office", "Bedroom 2 is the nursery"),
    ("100 is normal for the NOx sensor", "50 is normal for the VOC sensor"),
    ("the wifi password is sunflower22", "the guest wifi password is daisy"),
    ("there is a torch in the hall", "there is a torch in the garage"),
    ("der Ersatzschlüssel liegt im Flur", "der Autoschlüssel liegt jetzt im Keller"),
]


@pytest.mark.parametrize(("old", "said"), APART)
def test_another_matter_replaces_nothing_even_on_a_models_word(old, said):
    assert revised(old, said, is_in_focus=True)[0] is Bearing.NONE


@pytest.mark.parametrize(
    ("old", "said"),
    [
        ("the big shop is on Monday", "the mobile library has moved from Monday to Friday"),
        ("Tom plays badminton on Thursday", "Anna's swimming lesson is now on Monday, not Thursday"),
        ("Anna's piano lesson is on Thursday", "Anna's swimming lesson is now on Monday, not Thursday"),
        ("the dog is fed at 8", "the dog goes out at 9, not 8"),
        ("the flat roof leaks in storms", "the water use at night is the softener, not a leak"),
        ("Rex sleeps all day", "Max is the one scared of fireworks, not Rex"),
        ("Rex weighs 18 kilos", "Rex is frightened of thunder, not of the hoover"),
        ("the cabin lock takes four batteries", "the cabin sleeps two, not four"),
        ("Rex and Max are our greyhounds", "Max is the one scared of fireworks, not Rex"),
        ("the wind turbine stops above 55 mph", "winds of 30 mph are ordinary and need no alert"),
        ("Tom gets hay fever in June", "Tom no longer runs on Saturdays"),
        ("Maya is vegetarian", "it's Maya who likes the blanket, not me"),
        ("a batedeira fica na despensa", "a batedeira está com o fio solto"),
        ("Tom's inhaler is in the drawer", "Tom works at the bike shop now"),
    ],
)
def test_an_older_fact_that_only_shares_a_word_is_neither_replaced_nor_asked_about(old, said):
    assert revised(old, said)[0] < Bearing.LIKELY


@pytest.mark.parametrize(
    ("old", "said"),
    [
        ("Tom has football on Tuesdays", "Tom has football on Thursdays"),
        ("the cat is fed at 7am", "the cat is fed at 6pm"),
        ("the boiler was serviced in March", "the boiler was serviced in October"),
        ("Anna is allergic to nuts", "Anna is now a vegetarian"),
        ("the 9V battery is in the attic", "actually the 12V battery is in the attic"),
        ("Maria has the key for flat 12", "Maria has the key for flat 14"),
        ("the gym is closed on Mondays", "the gym is closed on Sundays"),
        ("the dentist is on 5 March", "the dentist is on 9 April"),
        ("my emergency contact is Fiona", "my emergency contact is Callum"),
        ("die Lampe in der Küche von Oma ist", "die Lampe im Flur von Tom ist"),
        ("Tom is 7", "Tom is 120 cm"),
        ("Heat to 20 degrees at 7:00", "Heat to 20 degrees at 18:00"),
        ("wir 2022 in Italien waren", "wir 2024 in Italien waren"),
        ("pintamos a casa em 2019", "pintamos a casa de novo em 2024"),
        ("o Lucas tem inglês na terça", "o Lucas agora tem judô na quinta"),
    ],
)
def test_what_may_hold_beside_the_old_is_worth_a_question(old, said):
    assert revised(old, said)[0] is Bearing.LIKELY


PIECES = sorted(
    {word for row in (*DATED, *REFERRING, *JUST_SAID, *SAID_ANY_TIME, *APART) for word in f"{row[0]} {row[1]}".split()}
)
TEXTS = st.text(max_size=200) | st.lists(st.sampled_from([*PIECES, ",", "{name}", "9" * 30]), max_size=9).map(" ".join)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(TEXTS, TEXTS | st.sampled_from([KEY, BINS]), st.booleans())
def test_any_words_are_survived_and_a_replacement_is_never_empty(said, old, is_in_focus):
    bearing, text = revised(old, said, is_in_focus=is_in_focus)
    assert bearing is Bearing.NONE or text
    standing_alone(read(said), [read(old)])
    name_in(read(said))
    explanation_in(read(said), NOW)
    if read(said):
        assert with_dates(said)[0]
