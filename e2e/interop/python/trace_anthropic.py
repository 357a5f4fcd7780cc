"""Anthropic's SDK makes spans by itself. OpenInference can be added, which traces each call a second time."""

import json
import os

from anthropic import Anthropic
from export import export_traces
from openinference.instrumentation.anthropic import AnthropicInstrumentor
from opentelemetry import trace
from plan import MESSAGES, SESSIONS, SYSTEM, USER
from shop import PARAMETERS, cancel_order, lookup_order

export_traces()
if os.environ.get("WITH_OPENINFERENCE"):
    AnthropicInstrumentor().instrument()

client = Anthropic()
tools = {tool.__name__: tool for tool in (lookup_order, cancel_order)}
offered = [{"name": name, "description": tool.__doc__, "input_schema": PARAMETERS} for name, tool in tools.items()]


def complete(history: list, stream: bool) -> list:
    request = {"model": "claude-haiku-4-5", "max_tokens": 500, "system": SYSTEM, "tools": offered}
    if not stream:
        return client.messages.create(**request, messages=[*history]).content
    with client.messages.stream(**request, messages=[*history]) as events:
        return events.get_final_message().content


def run(name: str, arguments: dict) -> dict:
    try:
        result = tools[name](**arguments)
    except RuntimeError as error:
        return {"content": str(error), "is_error": True}
    return {"content": result if isinstance(result, str) else json.dumps(result)}


def say(content: str | list, history: list, stream: bool) -> None:
    while content:
        history.append({"role": "user", "content": content})
        reply = complete(history, stream)
        history.append({"role": "assistant", "content": reply})
        calls = [block for block in reply if block.type == "tool_use"]
        content = [{"type": "tool_result", "tool_use_id": call.id, **run(call.name, call.input)} for call in calls]


for session, stream in SESSIONS:
    history = []
    for message in MESSAGES:
        labels = {"session.id": session, "user.id": USER}
        with trace.get_tracer("shop").start_as_current_span("turn", attributes=labels):
            say(message, history, stream)
