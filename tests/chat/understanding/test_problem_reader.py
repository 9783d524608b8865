"""The words that answer a problem, and those that say whom a watch tells."""

import pytest

from custom_components.permear.chat.understanding.commands import AnswerProblem

from .test_sentences import NOW, SENTENCES

ANSWERS = {
    ("take", "", None): {
        "en": "I'm on it|Im on it!|Ok, I'll handle it|Got it, thanks|acknowledge|On it|We're on it|On my way",
        "de": "Ich kümmere mich|Ich kümmere mich darum|Bin dran|Ich übernehme das|Verstanden|Bestätigen",
        "pt-BR": "Deixa comigo|Pode deixar|Eu cuido disso|Estou cuidando disso|Entendi|Ciente|Eu resolvo",
    },
    ("take", "X", None): {
        "en": "I'm on the X|I'll take care of the X|Acknowledge the X|I am dealing with the X",
        "de": "Ich kümmere mich um das X|Ich kümmere mich ums X|Ich übernehme den X|X bestätigen",
        "pt-BR": "Eu cuido do X|Deixa o X comigo|Vou resolver o X",
    },
    ("snooze", "", None): {
        "en": "Snooze|Snooze it|Remind me later|Can you remind me again later?|Not now|Snooze for a while",
        "de": "Später erinnern|Erinnere mich später daran|Schlummern|Später",
        "pt-BR": "Adiar|Me lembre mais tarde|Me lembra depois|Agora não",
    },
    ("snooze", "X", None): {
        "en": "Snooze the X|Remind me about the X later|Remind me later about the X",
        "de": "X zurückstellen|Erinnere mich später an das X",
        "pt-BR": "Adie o X|Me lembre do X mais tarde",
    },
    ("snooze", "", 7200): {
        "en": "Snooze for two hours|Snooze 2h|Snooze that for 2 hours|Remind me in 120 minutes|Snooze until 5 pm",
        "de": "Erinnere mich in zwei Stunden|Für 2 Stunden zurückstellen|2 Stunden schlummern|Schlummern bis 17 Uhr",
        "pt-BR": "Adiar por duas horas|Me lembre daqui a 2 horas|Adie 2 horas|Adiar até as 17h",
    },
    ("snooze", "X", 1200): {
        "en": "Snooze the X for 20 minutes|Remind me about the X in twenty minutes",
        "de": "Erinnere mich in 20 Minuten an die X|Stell die X für 20 Minuten zurück|X für 20 Minuten zurückstellen",
        "pt-BR": "Adie a X por 20 minutos|Me lembre da X em 20 minutos",
    },
    ("until_morning", "", None): {
        "en": "Until morning|Snooze until the morning|Remind me tomorrow|Snooze it till tomorrow morning",
        "de": "Bis morgen früh|Erinnere mich morgen|Bis morgen zurückstellen",
        "pt-BR": "Até de manhã|Adiar até amanhã|Me lembre amanhã de manhã",
    },
    ("normal", "", None): {"en": "That's normal|No, it is normal", "de": "Das ist normal", "pt-BR": "Isso é normal"},
    ("normal", "X", None): {
        "en": "That's normal for the X",
        "de": "Das ist normal für den X|Das ist beim X normal",
        "pt-BR": "Isso é normal para a X",
    },
}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [(text, tag, key) for key, rows in ANSWERS.items() for tag, row in rows.items() for text in row.split("|")],
)
def test_an_answer_is_understood(text, language, expected):
    command = SENTENCES.match(text, language, NOW)
    assert (command.feedback, command.name, command.seconds) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Is that normal?",
        "That's normal?",
        "That's not normal",
        "I'm not on it",
        "I'm on holiday",
        "Are you on it?",
        "Remind me to buy milk in 20 minutes",
        "Snooze for ever",
        "Don't snooze it",
        "100 is normal for the sensor",
        "Das ist nicht normal",
        "Ich kümmere mich nicht darum",
        "Isso não é normal",
        "Não é normal",
        "Isso é normal?",
        "ok",
    ],
)
def test_other_words_answer_nothing(text):
    assert not isinstance(SENTENCES.match(text, "en", NOW), AnswerProblem)


@pytest.mark.parametrize(
    ("text", "wakes", "tells"),
    [
        ("Tell me when the family room door opens", False, None),
        ("Tell me if the gate opens while the house is empty", False, None),
        ("Wake me up if the gate opens", True, None),
        ("If the gate is open, wake me", True, None),
        ("Wake us when the gate opens", True, ()),
        ("Tell us if the gate opens", False, ()),
        ("Let us know when the gate opens", False, ()),
        ("Tell everyone whenever the gate opens", False, ()),
        ("Sag mir Bescheid, wenn das Tor aufgeht", False, None),
        ("Weck mich, wenn das Tor aufgeht", True, None),
        ("Weck uns auf, wenn das Tor aufgeht", True, ()),
        ("Sag allen Bescheid, wenn das Tor aufgeht", False, ()),
        ("Me avise se a porta nos fundos abrir", False, None),
        ("Me acorde se o portão abrir", True, None),
        ("Acorde a gente se o portão abrir", True, ()),
        ("Nos avise quando o portão abrir", False, ()),
        ("Avise todo mundo se o portão abrir", False, ()),
    ],
)
def test_a_watch_says_whom_it_tells_and_whether_it_wakes(text, wakes, tells):
    rule = SENTENCES.match(text, "en", NOW).rule
    assert (rule.wakes, rule.tells) == (wakes, tells)
