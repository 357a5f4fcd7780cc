import asyncio
import os

import shop
from export import export_traces
from plan import BILLING, MESSAGES, MODEL, SESSIONS, SYSTEM, USER
from pydantic_ai import Agent, InstrumentationSettings, ModelRetry

export_traces()
Agent.instrument_all(InstrumentationSettings(include_content=os.environ.get("INCLUDE_CONTENT") != "false"))

accounts = Agent(f"openai-chat:{MODEL}", name="billing", instructions=BILLING, tools=[shop.refund_status])
support = Agent(f"openai-chat:{MODEL}", name="support", instructions=SYSTEM, tools=[shop.lookup_order])


@support.tool_plain
def cancel_order(order_id: str) -> str:
    """Cancel an order."""
    try:
        return shop.cancel_order(order_id)
    except RuntimeError as error:
        raise ModelRetry(str(error)) from error


@support.tool_plain
async def billing(question: str) -> str:
    """Ask the billing agent."""
    return (await accounts.run(question)).output


async def main() -> None:
    for session, stream in SESSIONS:
        history = []
        for message in MESSAGES:
            options = {"message_history": history, "conversation_id": session, "metadata": {"user_id": USER}}
            if stream:
                async with support.run_stream_events(message, **options) as events:
                    result = [event async for event in events][-1].result
            else:
                result = await support.run(message, **options)
            history = result.all_messages()


asyncio.run(main())
