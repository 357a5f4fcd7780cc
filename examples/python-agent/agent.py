"""A support agent for a made-up bike shop. Each argument is one turn of the same conversation."""

import asyncio
import os
import sys
from uuid import uuid4

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from pydantic_ai import Agent, InstrumentationSettings

TOOLMARK = os.environ.get("TOOLMARK_URL", "http://127.0.0.1:3000").rstrip("/")
PROJECT = "python-agent"
ORDERS = {"FB-101": "shipped", "FB-102": "delayed"}

provider = TracerProvider(resource=Resource.create({"service.name": PROJECT}))
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{TOOLMARK}/v1/traces")))
Agent.instrument_all(InstrumentationSettings(tracer_provider=provider))

has_model = os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")
agent = Agent(
    f"openai-chat:{os.environ.get('OPENAI_MODEL', 'gpt-4.1-mini')}" if has_model else "test",
    name="support",
    instructions="You are the support agent of Fernway Bikes, a made-up shop. Keep your answers short.",
)


@agent.tool_plain
def lookup_order(order_id: str) -> dict[str, str]:
    """Fetch one order."""
    return {"order_id": order_id, "status": ORDERS.get(order_id, "not found")}


async def main(messages: list[str]) -> None:
    session, history = str(uuid4()), []
    for message in messages:
        result = await agent.run(message, message_history=history, conversation_id=session)
        history = result.all_messages()
        print(f"> {message}\n{result.output}\n")
    print(f"Read it at {TOOLMARK}/projects/{PROJECT}/conversations?session_id={session}")


asyncio.run(main(sys.argv[1:] or ["Where are FB-101 and FB-102?", "Thanks!"]))
