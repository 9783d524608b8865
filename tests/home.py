"""A home to write scenarios in: a real Home Assistant with PERMEAR and Telegram, on a clock that the test moves."""

import asyncio
from datetime import datetime, time, timedelta
from heapq import merge

from homeassistant.core import Context, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_fire_time_changed_exact,
    async_get_persistent_notifications,
)

from custom_components.permear.const import DOMAIN

ZONE = "Europe/Berlin"
START = "2026-02-02 00:10"  # a Monday


def opens(entity_id, *, times_a_day=8, seconds=10, at=None, states=("on", "off")):
    """A routine: on and off again, at the given times or evenly from 08:00 to 20:00."""
    starts = [_seconds(t) for t in at] if at else [8 * 3600 + n * 43200 // times_a_day for n in range(times_a_day)]
    return [row for start in starts for row in ((start, entity_id, states[0]), (start + seconds, entity_id, states[1]))]


def reads(entity_id, low, high, *, hours_apart=2):
    """A routine: a measurement that climbs to `high` by noon and falls to `low` by midnight."""
    hours = range(0, 24, hours_apart)
    return [(h * 3600 + 1200, entity_id, f"{high - (high - low) * abs(h - 12) / 12:.1f}") for h in hours]


def _seconds(clock):
    moment = time.fromisoformat(clock)
    return moment.hour * 3600 + moment.minute * 60 + moment.second


class Holding(str):
    """Equal to any text that holds it."""

    __hash__ = None

    def __eq__(self, other):
        return str(self) in other


class Home:
    def __init__(self, hass, freezer, telegram):
        self.hass = hass
        self.freezer = freezer
        self.telegram = telegram
        self.entry = None
        self._attributes = {}
        self._integrations = {}

    @property
    def coordinator(self):
        return self.entry.runtime_data

    @property
    def chat(self):
        return self.telegram.chat()

    @property
    def messages(self):
        """The texts in the Telegram chat, as they read now."""
        return self.chat.texts

    @property
    def told(self):
        """The same without the reminders of what nobody has answered."""
        return [m.text for m in self.chat.messages if not [*m.edits, m.text][0].startswith("Reminder: ")]

    @property
    def health(self):
        return self.hass.states.get("sensor.permear_health").state

    @property
    def notifications(self):
        """The texts of the persistent notifications."""
        return [shown["message"] for shown in async_get_persistent_notifications(self.hass).values()]

    @property
    def repairs(self):
        return {name: issue for (domain, name), issue in ir.async_get(self.hass).issues.items() if domain == DOMAIN}

    def listen_for_alerts(self):
        """Return a list that gains the state of event.permear_alert each time that it fires."""
        fired = []

        @callback
        def note(event):
            state = event.data["new_state"]
            if state and state.entity_id == "event.permear_alert" and state.attributes.get("message"):
                old = event.data["old_state"]
                if old and old.state != "unavailable":  # else it is the last one, restored
                    fired.append(state)

        self.hass.bus.async_listen("state_changed", note)
        return fired

    @property
    def now(self):
        return dt_util.now()

    async def install(self, **options):
        self.entry = MockConfigEntry(domain=DOMAIN, title="PERMEAR", options=options)
        self.entry.add_to_hass(self.hass)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()

    async def configure(self, **options):
        self.hass.config_entries.async_update_entry(self.entry, options=self.entry.options | options)
        await self.settle()

    async def chat_as_admin(self):
        """Map whoever writes in the Telegram chat to an admin. Unmapped, they have a resident's rights."""
        user = await self.hass.auth.async_create_user("Admin", group_ids=["system-admin"])
        self.hass.states.async_set("person.admin", "unknown", {"friendly_name": "Admin", "user_id": user.id})
        await self.configure(telegram_users=[{"user_id": self.chat.id, "person": "person.admin"}])

    async def stop(self):
        assert await self.hass.config_entries.async_unload(self.entry.entry_id)
        await self.settle()

    async def start(self):
        """Start as after a restart of Home Assistant, which forgets when each state began."""
        for state in self.hass.states.async_all():
            if state.entity_id in self._attributes:
                self.hass.states.async_remove(state.entity_id)
                self.hass.states.async_set(state.entity_id, state.state, state.attributes)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()

    async def restart(self):
        await self.stop()
        await self.start()

    async def add(self, entity_id, state, device_class=None, *, name=None, unit=None, **place):
        """Add an entity. With an `area`, `device` or `integration`, it is put in the registries too."""
        attributes = {
            "friendly_name": name or entity_id.partition(".")[2].replace("_", " ").capitalize(),
            "device_class": device_class,
            "unit_of_measurement": unit,
        }
        self._attributes[entity_id] = {key: value for key, value in attributes.items() if value}
        if place:
            self._register(entity_id, device_class, **place)
        await self.set(entity_id, state)

    def _register(self, entity_id, device_class, area=None, device=None, integration="test"):
        if integration not in self._integrations:
            self._integrations[integration] = MockConfigEntry(domain=integration)
            self._integrations[integration].add_to_hass(self.hass)
        entry = self._integrations[integration]
        owner = dr.async_get(self.hass).async_get_or_create(
            config_entry_id=entry.entry_id, identifiers={(integration, device or entity_id)}
        )
        domain, _, object_id = entity_id.partition(".")
        registry = er.async_get(self.hass)
        registry.async_get_or_create(
            domain, integration, entity_id, suggested_object_id=object_id, original_device_class=device_class,
            config_entry=entry, device_id=owner.id, original_name=object_id,
        )  # fmt: skip
        if area:
            registry.async_update_entity(entity_id, area_id=ar.async_get(self.hass).async_get_or_create(area).id)

    async def rename(self, old, new):
        state = self.hass.states.get(old)
        er.async_get(self.hass).async_update_entity(old, new_entity_id=new)
        self.hass.states.async_remove(old)
        self._attributes[new] = self._attributes.pop(old)
        await self.set(new, state.state)

    async def set(self, entity_id, state, *, automated=False):
        context = Context(parent_id="automation" if automated else None)
        self.hass.states.async_set(entity_id, str(state), self._attributes.get(entity_id), context=context)
        await self.settle()

    async def settle(self):
        """Wait for all that PERMEAR has under way, but not for the bot's endless polling."""
        await self.hass.async_block_till_done()
        while self.entry and (tasks := [task for task in self.entry._background_tasks if not task.done()]):
            await asyncio.wait(tasks)
            await self.hass.async_block_till_done()

    async def wait(self, **span):
        await self._run_to(dt_util.utcnow() + timedelta(**span))

    async def wait_until(self, clock):
        """Wait for the next time that the local clock shows this."""
        moment = datetime.combine(self.now.date(), time.fromisoformat(clock), self.now.tzinfo)
        await self._run_to(moment if moment > self.now else moment + timedelta(days=1))

    async def live(self, *, days, routine=(), automated=False):
        """Live through whole days of a routine (rows of second of the day, entity and state), to the same time."""
        start = self.now
        end = start + timedelta(days=days)
        midnight = datetime.combine(start.date(), time.min, start.tzinfo)
        daily = [
            [(midnight + timedelta(days=d, seconds=s), e, v) for s, e, v in sorted(routine)] for d in range(days + 2)
        ]
        for moment, entity_id, state in merge(*daily):
            if start < moment <= end:
                await self._run_to(moment, briskly=True)
                context = Context(parent_id="automation" if automated else None)
                self.hass.states.async_set(entity_id, state, self._attributes.get(entity_id), context=context)
        await self._run_to(end, briskly=True)
        await self.tick(end)

    async def _run_to(self, end, *, briskly=False):
        """Stop whenever the engine has something to do. Briskly, Home Assistant's other timers are not run."""
        end = end.timestamp()
        while True:
            coordinator = getattr(self.entry, "runtime_data", None)
            due = min(coordinator.engine.due + 1e-5, end) if coordinator else end
            if coordinator and coordinator.outbox.waiting:
                due = min(due, dt_util.utcnow().timestamp() + 300)
            moment = max(dt_util.utc_from_timestamp(due), dt_util.utcnow())
            if briskly and coordinator:
                self.freezer.move_to(moment)
                self.catch_up()
                if self.entry._background_tasks:
                    await self.settle()
            else:
                await self.tick(moment)
            if due >= end:
                return

    def catch_up(self):
        """Have PERMEAR notice the time, as any request does."""
        return self.coordinator.app.view.now

    async def tick(self, moment):
        """Jump to a moment, with no stop on the way."""
        self.freezer.move_to(dt_util.as_utc(moment))
        async_fire_time_changed_exact(self.hass)
        await self.settle()

    async def press(self, label, message=None):
        await self.chat.press(label, message)
        await self.settle()

    async def say(self, text):
        """Write in the Telegram chat, and return the answer."""
        await self.chat.say(text)
        await self.settle()
        return self.messages[-1]

    async def call(self, action, *, context=None, **data):
        """Call one of PERMEAR's actions, and return its response if it has one."""
        answers = self.hass.services.supports_response(DOMAIN, action) != "none"
        response = await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, context=context, return_response=answers
        )
        await self.settle()
        return response
