import langfuse.openai  # noqa: F401 (importing it instruments the OpenAI client)
from chat import Chat
from langfuse import Langfuse, observe, propagate_attributes
from plan import MESSAGES, SESSIONS, USER

client = Langfuse(public_key="unused", secret_key="unused")

for session, stream in SESSIONS:
    say = observe(name="support", as_type="agent")(Chat(stream, observe(as_type="tool")).say)
    with propagate_attributes(session_id=session, user_id=USER):
        for message in MESSAGES:
            say(message)
client.shutdown()
