"""Every task's structure, as Home Assistant's own integrations send it to their providers."""

import importlib
import pkgutil
import sys
from importlib.util import find_spec
from unittest.mock import MagicMock

import pytest
from homeassistant.helpers import llm

from custom_components.permear import models
from custom_components.permear.models.task import BOOLEAN, NUMBER, TEXT, Task, list_of

probatio = pytest.importorskip("probatio", reason="The oldest Home Assistant takes no structure")

NESTED = Task("nested", "", "rooms", list_of(name=TEXT, lamps=list_of(watts=NUMBER, is_on=BOOLEAN)))
MODULES = [importlib.import_module(f"{models.__name__}.{each.name}") for each in pkgutil.iter_modules(models.__path__)]
TASKS = {each.name: each for module in MODULES for each in vars(module).values() if isinstance(each, Task)}
every_task = pytest.mark.parametrize("task", [*TASKS.values(), NESTED], ids=lambda task: task.name)


def entity_module(integration):
    return importlib.import_module(f"homeassistant.components.{integration}.entity")


def objects_in(schema):
    if schema["type"] == "object":
        yield schema
    for child in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from objects_in(child)


def assert_strict(schema, task):
    assert list(schema["properties"]) == [task.key]
    for each in objects_in(schema):
        assert each["additionalProperties"] is False
        assert sorted(each["required"]) == sorted(each["properties"]) != []


def as_openapi(task):
    """This is all that Ollama's integration does, and the first step of the others."""
    return probatio.to_openapi(task.structure, custom_serializer=llm.selector_serializer, openapi_version="3.1.0")


def test_the_tasks_are_found():
    assert set(TASKS) >= {"permear_verdicts", "permear_facts", "permear_reflex", "permear_briefing"}


@every_task
def test_openrouter_gets_a_strict_schema(task, monkeypatch):
    if "python_open_router" not in sys.modules and not find_spec("python_open_router"):  # it only lists the models
        monkeypatch.setitem(sys.modules, "python_open_router", MagicMock())
    sent = entity_module("open_router")._format_structured_output(task.name, task.structure, None)
    assert sent["strict"]
    assert_strict(sent["schema"], task)


@every_task
def test_so_does_openai(task):
    assert_strict(entity_module("openai_conversation")._format_structured_output(task.structure, None), task)


def test_ollama_gets_each_field_with_its_type():
    room = as_openapi(NESTED)["properties"]["rooms"]["items"]["properties"]
    assert room["name"] == {"type": "string"}
    assert room["lamps"]["items"]["properties"] == {"watts": {"type": "number"}, "is_on": {"type": "boolean"}}


@every_task
def test_anthropic_takes_it(task):
    assert_strict(pytest.importorskip("anthropic").transform_schema(as_openapi(task)), task)


@every_task
def test_google_takes_it(task):
    types = pytest.importorskip("google.genai.types")
    sent = entity_module("google_generative_ai_conversation")._format_schema(as_openapi(task))
    assert types.Schema.model_validate(sent).required == [task.key]
    assert "json" not in str(sent), "It stands in for an object that Gemini cannot take"
