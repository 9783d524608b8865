from custom_components.permear.models.phrasing import phrase_briefing, phrase_reflex

WRITTEN = "Front door opened at 03:12, with nobody up and about. It is not normally opened at that hour."
TOLD = "The front door opened at 3:12, when nobody was up. It isn't normally opened at that hour."
LINES = ["Remote 2 battery is low, at 12 %.", "Freezer is at -9.5 °C, and has been high for 3 h."]
NAMES = ["Remote 2 battery", "Freezer"]
BRIEFING = "Good morning. Remote 2 battery is low, at 12 %, and the freezer, at -9.5 °C, has been high for 3 h."


async def test_a_faithful_reflex_is_used(provider, model):
    model.say({"message": f"{TOLD} Was that expected?"})
    assert await phrase_reflex(provider, WRITTEN, ["Front door"], "en") == f"{TOLD} Was that expected?"


async def test_a_reflex_that_strays_is_dropped_and_the_model_is_still_asked(provider, model):
    for text in (
        TOLD,
        f"{TOLD} Was that you? Are you sure?",
        f"Intruder! {TOLD} Was that you?",
        f"{TOLD} Shall I lock it?",
        f"{TOLD} See example.com/door. Was that you?",
        f"{TOLD} It was open for 5 min. Was that you?",
        f"{TOLD.replace('3:12', 'night')} Was that you?",
        f"{TOLD.replace('front', 'back')} Was that you?",
        f"{TOLD * 3} Was that you?",
    ):
        model.say({"message": text})
        assert await phrase_reflex(provider, WRITTEN, ["Front door"], "en") is None, text
    assert len(model.calls) == 9


async def test_a_faithful_briefing_is_used(provider, model):
    model.say({"message": BRIEFING})
    assert await phrase_briefing(provider, LINES, NAMES, "en") == BRIEFING


async def test_nothing_to_report_never_reaches_the_resident(provider, model):
    for lines, names, text in (
        (LINES, NAMES, "A calm night, with no news."),
        (LINES, NAMES, f"{BRIEFING} Nothing to report."),
        (LINES, NAMES, "Remote 2 battery (12) and Freezer (-9.5, 3) had a calm night."),
        (["Shed is unreachable."], ["Shed"], "Shed is not unreachable."),
        (["Shed is unreachable."], [], "A peaceful night."),
        (["Shed is still on."], ["Shed"], "Shed had a peaceful night."),
        (["Schuppen ist offen."], ["Schuppen"], "Schuppen ist offen. Es gibt nichts zu berichten."),
    ):
        model.say({"message": text})
        assert await phrase_briefing(provider, lines, names, "en") is None, text


async def test_a_lost_sign_or_swapped_numbers_are_dropped(provider, model):
    for text in (BRIEFING.replace("-9.5", "9.5"), BRIEFING.replace("12 %", "3 %").replace("3 h", "12 h")):
        model.say({"message": text})
        assert await phrase_briefing(provider, LINES, NAMES, "en") is None


async def test_a_lost_not_or_a_lost_day_is_dropped(provider, model):
    line = "Gate was due to open yesterday at 08:00, and has not."
    for text, is_kept in (
        ("The gate was due to open yesterday at 08:00, but it hasn't.", True),
        ("The gate was due to open yesterday at 08:00.", False),
        ("The gate was due to open at 08:00, and has not.", False),
    ):
        model.say({"message": text})
        assert await phrase_briefing(provider, [line], ["Gate"], "en") == (text if is_kept else None)


async def test_what_names_an_unexposed_entity_is_not_sent(provider, model, add):
    add("lock.front", "Front door", exposed=False)
    assert await phrase_reflex(provider, WRITTEN, ["Front door"], "en") is None
    assert not model.calls
