from chat import Chat
from export import export_traces
from openinference.instrumentation import using_attributes
from openinference.instrumentation.openai import OpenAIInstrumentor
from plan import MESSAGES, SESSIONS, USER

export_traces()
OpenAIInstrumentor().instrument()

for session, stream in SESSIONS:
    chat = Chat(stream)
    with using_attributes(session_id=session, user_id=USER):
        for message in MESSAGES:
            chat.say(message)
