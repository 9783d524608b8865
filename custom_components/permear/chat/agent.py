"""One turn of conversation: answered here if the sentences know it, else by the resident's own agent."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.helpers import intent
from homeassistant.util import dt as dt_util
from lru import LRU

from ..app.app import App
from ..app.interpreter import FRESH
from ..app.operations import audience
from ..const import DOMAIN
from ..core.backoff import Backoff
from ..core.fact import MAX_LINKS, MAX_WORDS_LENGTH
from ..core.refusal import RefusalError
from ..core.text import clean
from ..ha.actors import Actor, Rights, actor_of
from ..ha.assist import cut_log, empty_log, pass_turn_on, satellite_of
from ..language.reading import privacy
from ..language.reading.signs import QUESTION, numbers, sentences, shows
from ..language.reading.statements import statements
from ..models.gate import Gate
from ..storage.tables.turns import Turn
from .answering.assistant import Assistant
from .answering.passing import Passing
from .answering.threads import Answer, Exchange, Threads
from .settings import ChatSettings
from .tools import TOOLS
from .turn_prompt import TurnPrompt
from .understanding import commands
from .understanding.listener import understand

_LOGGER = logging.getLogger(__name__)

# Seconds for a whole turn, its tool calls included.
_TIME_LIMIT = 120
# Far more than a household says. It stops a looping automation from running up a bill.
_TURNS_A_DAY = 500
# Past this, Home Assistant's log of a conversation starts afresh, and the stored thread stands in for it.
_LONGEST_LOG = 40
_LOGS_KEPT = 100
_TURNS_RESUMED = 5
_ONLY_LOOK = ("GetLiveContext", "GetDateTime", *(f"{DOMAIN}__{t.name}" for t in TOOLS if not t.changes_memory))
_ONLY_LOOK += ("tool_search_tool_bm25", "tool_search_tool_regex")  # Anthropic's search among its tools


class Agent:
    """Wraps the providers in order, with Home Assistant's built-in agent behind them."""

    def __init__(self, app: App, gate: Gate, settings: ChatSettings) -> None:
        self._app = app
        self._providers = [agent_id for agent_id in settings.providers if agent_id != conversation.HOME_ASSISTANT_AGENT]
        self._backoffs = {agent_id: Backoff() for agent_id in self._providers}
        self._gate = gate
        self._has_data_provider = settings.has_data_provider
        self._logs: LRU[str, tuple[str, int]] = LRU(_LOGS_KEPT)
        self.threads = Threads(app.view)
        self._prompt = TurnPrompt(app, gate, self.threads, settings)
        self.actors: dict[str, Actor] = {}
        """Who is behind each turn under way, by the id of its context. Telegram adds its own before it asks."""
        self.asking: dict[str, str] = {}
        """The provider that each is with."""
        self.on_asking: dict[str, Callable[[], None]] = {}
        """What to call when a turn goes to a provider."""

    async def converse(self, said: ConversationInput, log: ChatLog) -> ConversationResult:
        context_id, satellite_id = said.context.id, satellite_of(said)
        actor = self.actors.get(context_id) or await actor_of(
            self._app.view.hass, said.context, said.language, said.device_id, satellite_id
        )
        if len(said.text) > MAX_WORDS_LENGTH:
            cut_log(log, -1)
            return _result(
                said, log, self._app.view.words_in(actor.language).say("refusal.too_long", limit=MAX_WORDS_LENGTH)
            )
        holder = actor.thread, self._app.speech.erasures
        self._trim(log, holder)
        self.actors[context_id] = actor
        try:
            if self.threads.is_new(actor):
                self.threads.resume(
                    actor, await self._app.speech.recent(actor, self._app.view.now - FRESH, _TURNS_RESUMED)
                )
            turn = self.begin(actor, said.text)
            command = await understand(self._app.view, said.text, actor.language)
            if answer := await Assistant(self._app, self.threads, actor, bool(self._providers)).answer(
                said.text, command
            ):
                result = await self._deliver(said, log, actor, turn, answer)
            else:
                result = await self._delegate(said, log, actor, turn, command)
        finally:
            self.actors.pop(context_id, None)
            self.asking.pop(context_id, None)
        if log.content[-1].role == "user":  # Home Assistant would discard the turn, and the trimming with it
            log.async_add_assistant_content_without_tools(conversation.AssistantContent(said.agent_id, _speech(result)))
        # The next turn empties a log that is not its own.
        is_spent = turn.has_code or (turn.is_confided and actor.viewer is None)
        self._logs[log.conversation_id] = ("", 0) if is_spent else holder
        await self._show_what_was_picked_up(log, actor, result)
        self._app.listening.extract_soon()
        return result

    async def _show_what_was_picked_up(self, log: ChatLog, actor: Actor, result: ConversationResult) -> None:
        """Add it to the reply, and not to the log, which goes to a model."""
        with suppress(sqlite3.Error):
            if not _is_error(result) and (note := await Passing(self._app, self.threads, actor, False).note()):
                result.response.async_set_speech(f"{_speech(result)}\n\n{note}".strip())
                if log.delta_listener:  # a reply that has streamed is spoken from the stream
                    log.delta_listener(log, {"content": f"\n\n{note}"})

    def begin(self, actor: Actor, text: str) -> Exchange:
        """Start a turn."""
        turn = self.threads.begin(actor, text)
        before = self.threads.of(actor).previous.said  # "Can I tell you a secret?"
        turn.is_confided = privacy.asks_secrecy(text) or (privacy.asks_secrecy(before) and privacy.is_an_aside(before))
        turn.has_code = any(
            privacy.holds_code(said) for said in sentences(text) if not shows(QUESTION, said) or numbers(said)
        )
        return turn

    def _trim(self, log: ChatLog, holder: tuple[str, int]) -> None:
        """Empty a log that someone else began, that may hold something since forgotten, or that has grown long."""
        # One that is not known here may be from before a reload, unless only a satellite or a local intent began it.
        has_a_past = any(
            asked.role == "user" and getattr(answer, "agent_id", None) != conversation.HOME_ASSISTANT_AGENT
            for asked, answer in pairwise(log.content)
        )
        is_foreign = self._logs.get(log.conversation_id, None if has_a_past else holder) != holder
        if is_foreign or len(log.content) > _LONGEST_LOG:
            empty_log(log, keep=1)

    async def _deliver(
        self, said: ConversationInput, log: ChatLog, actor: Actor, turn: Exchange, answer: Answer
    ) -> ConversationResult:
        if answer.is_secret:
            empty_log(log)
            turn.said = ""
        else:
            # The log goes to a model with the next turn, and a local answer may name what that must not see.
            shown = await self._gate.screen(answer.for_a_model or answer.text)
            log.async_add_assistant_content_without_tools(conversation.AssistantContent(said.agent_id, shown))
            turn.note_shown(turn.facts)
            await self._store(actor, turn, shown, extracted=True)
        return _result(said, log, answer.text)

    async def _delegate(
        self, said: ConversationInput, log: ChatLog, actor: Actor, turn: Exchange, command: commands.Command | None
    ) -> ConversationResult:
        erasures, result = self._app.speech.erasures, None
        if self._providers and self._may_call():
            in_log = sum(content.role == "user" for content in log.content) - 1
            own = await self._prompt.write(actor, said.text, in_log, wants_history=isinstance(command, commands.Usual))
            prompt = "\n\n".join(filter(None, (said.extra_system_prompt, own)))
            result = await self._ask_providers(said, log, prompt)
        if result is None:
            assistant = Assistant(self._app, self.threads, actor, False)
            if self._providers:
                self._app.note_fallback()
                if answer := await assistant.look_up(said.text, command):
                    return await self._deliver(said, log, actor, turn, answer)
            result = await self._without_a_model(said, log, actor, assistant, command)
        if erasures == self._app.speech.erasures:  # else a tool has just forgotten what this turn spoke of
            # A second wording of what a tool has stored would outlive the forgetting of the first.
            is_read = turn.stored_a_fact or not self._has_data_provider or actor.rights is Rights.READ_ONLY
            # "I'm on it" and "remind me later" are no facts, whoever answers them.
            is_passing = isinstance(command, commands.AnswerProblem) and command.is_casual
            is_read |= is_passing or turn.about is not None
            await self._store(actor, turn, "" if _is_error(result) else _speech(result), extracted=is_read)
        return result

    async def _without_a_model(
        self,
        said: ConversationInput,
        log: ChatLog,
        actor: Actor,
        assistant: Assistant,
        command: commands.Command | None,
    ) -> ConversationResult:
        """Pass it to Home Assistant's own agent, but for a statement, in which that may find a command."""
        words = self._app.view.words_in(actor.language)
        if isinstance(command, commands.Remark):
            if self._providers:
                return _result(said, log, words.say("chat.no_model"), failed=True)
            # With a data provider, what is worth keeping is drawn from it unasked.
            may_keep = not self._has_data_provider and actor.rights is not Rights.READ_ONLY
            fact = command.fact if may_keep else ""
            return _result(said, log, assistant.offer_to_keep(fact, said.text) if fact else words.say("talk.remark"))
        result = await pass_turn_on(self._app.view.hass, conversation.HOME_ASSISTANT_AGENT, said, log, None)
        is_a_question = isinstance(command, commands.Ask | commands.About | commands.Which)
        if _is_error(result) and (self._providers or is_a_question):
            return _result(
                said, log, words.say("chat.no_model" if self._providers else "talk.do_not_know"), failed=True
            )
        return result

    async def _ask_providers(self, said: ConversationInput, log: ChatLog, prompt: str) -> ConversationResult | None:
        mark = len(log.content)
        # Someone is waiting, so if every provider is resting, the first is tried all the same.
        ready = [agent_id for agent_id, backoff in self._backoffs.items() if backoff.is_ready(time.time())]
        for agent_id in ready or self._providers[:1]:
            self.asking[said.context.id] = agent_id
            self.on_asking.get(said.context.id, lambda: None)()
            try:
                async with asyncio.timeout(_TIME_LIMIT):
                    result = await pass_turn_on(self._app.view.hass, agent_id, said, log, prompt)
            except Exception as error:  # Home Assistant passes on whatever a provider's library raises
                _LOGGER.warning("%s failed: %s", agent_id, type(error).__name__)
            else:
                if not _is_error(result):
                    self._backoffs[agent_id].succeeded()
                    if agent_id != self._providers[0]:
                        self._app.note_fallback()
                    return result
            self._backoffs[agent_id].failed(time.time())
            calls = [call for content in log.content[mark:] for call in getattr(content, "tool_calls", None) or ()]
            cut_log(log, mark)
            # Another try could operate a device twice.
            if not all(call.tool_name.endswith(_ONLY_LOOK) for call in calls):
                return _result(said, log, self._app.view.words_in(said.language).say("chat.broke_off"), failed=True)
        return None

    def _may_call(self) -> bool:
        return self._app.view.state.overall.provider_turns.take(dt_util.now().toordinal(), _TURNS_A_DAY)

    async def _store(self, actor: Actor, turn: Exchange, reply: str, *, extracted: bool) -> None:
        private, speaker = turn.saw_private or turn.is_confided, actor.speaker
        if not private and (actor.viewer or statements(turn.said)):
            try:
                private = await audience.is_private(self._app.view, actor, turn.said)
            except RefusalError:
                private = True
        turn.is_private = private
        if private and actor.viewer is None:  # there is nobody to keep it for
            return
        if turn.has_code and turn.stored_a_fact and not privacy.holds_code(turn.said):
            return  # "no, it is daffodil" would pass for harmless
        said, reply = clean(turn.said), "" if turn.has_code else clean(reply)[:MAX_WORDS_LENGTH]
        await self._app.speech.keep(
            Turn(
                actor.thread,
                turn.at,
                said,
                reply,
                speaker.id,
                speaker.name,
                private,
                extracted,
                " ".join(self.threads.focus(actor)[:MAX_LINKS]),
            )
        )


def _speech(result: ConversationResult) -> str:
    return str(result.response.speech.get("plain", {}).get("speech", ""))


def _is_error(result: ConversationResult) -> bool:
    return result.response.response_type is intent.IntentResponseType.ERROR


def _result(said: ConversationInput, log: ChatLog, text: str, *, failed: bool = False) -> ConversationResult:
    response = intent.IntentResponse(said.language)
    if failed:
        response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, text)
    else:
        response.async_set_speech(text)
    return ConversationResult(response, log.conversation_id, continue_conversation=text.endswith("?"))
