import asyncio

from agents import Agent, Runner, function_tool, set_trace_processors
from export import export_traces
from openinference.instrumentation import using_attributes
from openinference.instrumentation.openai_agents import OpenAIAgentsInstrumentor
from plan import BILLING, MESSAGES, MODEL, SESSIONS, SYSTEM, USER
from shop import cancel_order, lookup_order, refund_status

# The SDK's own processor uploads to OpenAI. The instrumentor replaces it, but must not be all that stands in its way.
set_trace_processors([])
export_traces()
OpenAIAgentsInstrumentor().instrument()

billing = Agent(name="billing", model=MODEL, instructions=BILLING, tools=[function_tool(refund_status)])
tools = [function_tool(lookup_order), function_tool(cancel_order), billing.as_tool("billing", "Ask the billing agent.")]
support = Agent(name="support", model=MODEL, instructions=SYSTEM, tools=tools, handoffs=[billing])


async def main() -> None:
    for session, stream in SESSIONS:
        agent, history = support, []
        for message in MESSAGES:
            history.append({"role": "user", "content": message})
            with using_attributes(session_id=session, user_id=USER):
                if stream:
                    result = Runner.run_streamed(agent, history)
                    async for _ in result.stream_events():
                        pass
                else:
                    result = await Runner.run(agent, history)
            agent, history = result.last_agent, result.to_input_list()


asyncio.run(main())
