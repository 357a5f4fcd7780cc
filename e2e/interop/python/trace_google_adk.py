import asyncio

from export import export_traces
from google.adk.agents import Agent
from google.adk.agents.run_config import RunConfig, StreamingMode
from google.adk.runners import InMemoryRunner
from google.adk.tools.agent_tool import AgentTool
from google.genai.types import Content, Part
from plan import BILLING, MESSAGES, SESSIONS, SYSTEM, USER
from shop import cancel_order, lookup_order, refund_status

export_traces()

MODEL = "gemini-2.5-flash"
billing = Agent(name="billing", model=MODEL, instruction=BILLING, tools=[refund_status])
support = Agent(
    name="support",
    model=MODEL,
    instruction=SYSTEM,
    tools=[lookup_order, cancel_order, AgentTool(billing)],
    sub_agents=[Agent(name="accounts", model=MODEL, instruction=BILLING, tools=[refund_status])],
    on_tool_error_callback=lambda tool, args, tool_context, error: {"error": str(error)},
)


async def main() -> None:
    runner = InMemoryRunner(support, app_name="shop")
    for session, stream in SESSIONS:
        await runner.session_service.create_session(app_name="shop", user_id=USER, session_id=session)
        config = RunConfig(streaming_mode=StreamingMode.SSE if stream else StreamingMode.NONE)
        for message in MESSAGES:
            content = Content(role="user", parts=[Part(text=message)])
            async for _ in runner.run_async(user_id=USER, session_id=session, new_message=content, run_config=config):
                pass


asyncio.run(main())
