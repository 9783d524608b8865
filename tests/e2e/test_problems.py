"""A couple with two phones and no configuration, in a real process whose clock can be put forward."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from rig import clock
from rig.launcher import RigError, free_port, launch
from tests.home import Holding
from tests.push_relay import add_remote_phone, relay_in_thread

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]

LEAK, FRIDGE = "binary_sensor.sink", "binary_sensor.fridge_door"
CLASSES = {LEAK: "moisture", FRIDGE: "door"}


class Family:
    def __init__(self, folder, relay):
        self.folder, self.relay, self.phones, self.tokens, self.ha = folder, relay, {}, {}, None

    @contextmanager
    def running(self):
        with launch(self.folder, free_port(), sample_home=False) as self.ha:
            for phone in self.phones.values():
                phone.instance = self.ha
            yield self.ha

    def add(self, name, os):
        data = {"name": name, "tracker": f"device_tracker.{name.lower()}"}
        self.tokens[name] = self.call("rig_control/add_resident", **data)["token"]
        self.phones[name] = add_remote_phone(self.ha, self.relay, f"{name}'s phone", self.tokens[name], os)
        return self.phones[name]

    def place(self, name, state):
        attributes = {"source_type": "router", "in_zones": ["zone.home"] * (state == "home")}
        self.ha.api(f"states/device_tracker.{name.lower()}", {"state": state, "attributes": attributes})
        self.until(lambda: self.ha.api(f"states/person.{name.lower()}")["state"] == state)

    def set(self, entity_id, state):
        name = entity_id.partition(".")[2].replace("_", " ").capitalize()
        attributes = {"device_class": CLASSES[entity_id], "friendly_name": name}
        self.ha.api(f"states/{entity_id}", {"state": state, "attributes": attributes})

    def call(self, action, **data):
        return self.ha.api(f"services/{action}?return_response", data)["service_response"]

    def skip(self, minutes):
        """Let time pass, and then give whatever fell due the real time to arrive."""
        self.ha.api("services/rig_control/skip", {"seconds": minutes * 60})
        time.sleep(1)
        self.until(lambda: not self.ha.api("states/sensor.permear_health")["attributes"]["undelivered"])

    def until(self, condition):
        self.ha.wait_until("the next step", condition, 30)

    def sounded(self):
        return [len(phone.sounded) for phone in self.phones.values()]

    def states(self):
        return [problem["state"] for problem in self.call("permear/problems")["problems"]]


@pytest.fixture
def family(tmp_path, monkeypatch):
    """At two in the morning."""
    night = (datetime.now(UTC) - timedelta(days=2)).replace(hour=2, minute=0)
    (tmp_path / "clock").write_text(str(night.timestamp() - time.time()))
    monkeypatch.setenv(clock.VARIABLE, str(tmp_path / "clock"))
    monkeypatch.setenv("TZ", "UTC")
    (packages := tmp_path / "config/packages").mkdir(parents=True)
    (packages / "phones.yaml").write_text("mobile_app:\n")
    with relay_in_thread() as relay:
        yield Family(packages.parent, relay)


def test_a_leak_and_a_fridge_door_reach_the_right_people_and_are_seen_through(family):
    with family.running() as ha:
        first, second = family.add("First", "iOS"), family.add("Second", "Android")
        family.set(LEAK, "off")
        ha.save()

        # A leak at night sounds on both phones, and again when nobody answers.
        family.set(LEAK, "on")
        family.until(lambda: family.sounded() == [1, 1])
        assert [(push.text, push.critical) for push in first.sounded + second.sounded] == [
            (Holding("Leak! Sink turned wet at 02:0"), True)
        ] * 2
        assert ha.api("states/binary_sensor.permear_problem")["state"] == "on"
        family.skip(3)
        family.until(lambda: family.sounded() == [2, 2])
        family.skip(0)
        ha.process.kill()
        ha.process.wait()

    with family.running() as ha:
        # The kill has neither lost it nor made it a new one.
        family.set(LEAK, "on")
        family.skip(0.5)
        assert (family.sounded(), family.states()) == ([2, 2], ["told"])
        family.skip(7)
        family.until(lambda: family.sounded() == [3, 3])
        assert (second.sounded[-1].text, second.sounded[-1].critical) == (Holding("Reminder: Leak!"), True)

        # One takes it. The other sees who, and nothing sounds again.
        leak_buttons = first.sounded[-1].buttons
        first.press("I'm on it")
        family.until(lambda: second.texts == [Holding("First is on it.")])
        family.skip(60)
        assert (family.sounded(), family.states()) == ([3, 3], ["taken"])

        # Nothing that a resident can press, or ask for, keeps the next leak from being told.
        assert list(leak_buttons) == ["I'm on it", "Snooze", "Why?"]
        first.press("Snooze")
        family.until(lambda: family.states() == ["snoozed"])
        first.press("Until morning")
        family.until(lambda: second.texts == [Holding("until 07:00")])
        for button in ("mute", "not_a_hazard", "normal"):
            first.shown[-1].buttons[button] = leak_buttons["Why?"].replace("why", button)
            first.press(button)
        ha.token, admin = family.tokens["First"], ha.token
        for kind in ("not_a_hazard", "less"):
            with pytest.raises(RigError):
                family.call("permear/add_rule", kind=kind, entity_id=LEAK)
        ha.token = admin

        family.set(LEAK, "off")
        family.until(lambda: second.texts == [Holding("It was dry again")] and Holding("dry again") in first.texts)
        assert (family.sounded(), ha.api("states/binary_sensor.permear_problem")["state"]) == ([3, 3], "off")
        family.skip(20)
        family.set(LEAK, "on")
        family.until(lambda: family.sounded() == [4, 4])
        assert first.sounded[-1].critical
        assert second.sounded[-1].critical
        family.set(LEAK, "off")

        # By day, a fridge door goes to the one who is at home, and half an hour later to the other.
        family.skip(7 * 60)
        family.place("First", "not_home")
        family.place("Second", "home")
        family.set(FRIDGE, "off")
        family.call("permear/add_rule", kind="role", entity_id=FRIDGE, role="cold_store")
        family.skip(1)
        family.set(FRIDGE, "on")
        family.skip(21)
        family.until(lambda: family.sounded() == [4, 5])
        assert (second.sounded[-1].text, second.sounded[-1].critical) == (Holding("Fridge door has been open"), False)
        family.skip(28)
        assert family.sounded() == [4, 5]
        family.skip(3)
        family.until(lambda: family.sounded() == [5, 5])
        assert first.sounded[-1].text == Holding("Fridge door has been open")
