import os
from contextlib import nullcontext

from export import export_traces
from langchain.agents import create_agent
from langchain.agents.middleware import ToolRetryMiddleware
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from openinference.instrumentation import using_session
from openinference.instrumentation.langchain import LangChainInstrumentor
from openinference.instrumentation.openai import OpenAIInstrumentor
from plan import BILLING, MESSAGES, MODEL, SESSIONS, SYSTEM, USER
from shop import cancel_order, lookup_order, refund_status

export_traces()
LangChainInstrumentor().instrument()
TWICE = "WITH_OPENAI" in os.environ
if TWICE:
    OpenAIInstrumentor().instrument()

model = ChatOpenAI(model=MODEL, stream_usage=True)
accounts = create_agent(model, [refund_status], system_prompt=BILLING, name="billing", checkpointer=False)


def billing(question: str) -> str:
    """Ask the billing agent."""
    return accounts.invoke({"messages": [{"role": "user", "content": question}]})["messages"][-1].content


support = create_agent(
    model,
    [lookup_order, cancel_order, billing],
    system_prompt=SYSTEM,
    name="support",
    checkpointer=InMemorySaver(),
    # Tells the model of a tool's failure, which would otherwise end the run.
    middleware=[ToolRetryMiddleware(max_retries=0)],
)

for session, stream in SESSIONS:
    config = {"configurable": {"thread_id": session}, "metadata": {"user_id": USER}}
    for message in MESSAGES:
        state = {"messages": [{"role": "user", "content": message}]}
        # The client's spans are traces of their own, which know nothing of the graph's thread.
        with using_session(session) if TWICE else nullcontext():
            if stream:
                list(support.stream(state, config, stream_mode="messages"))
            else:
                support.invoke(state, config)
