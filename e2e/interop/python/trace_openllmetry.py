import os

from chat import Chat
from plan import MESSAGES, SESSIONS, USER
from traceloop.sdk import Traceloop
from traceloop.sdk.decorators import agent, tool
from traceloop.sdk.instruments import Instruments

Traceloop.init(
    app_name=os.environ["OTEL_SERVICE_NAME"],
    api_endpoint=os.environ["OTEL_EXPORTER_OTLP_ENDPOINT"],
    telemetry_enabled=False,
    instruments={Instruments.OPENAI},
)

for session, stream in SESSIONS:
    Traceloop.set_association_properties({"session_id": session, "user_id": USER})
    say = agent(name="support")(Chat(stream, tool()).say)
    for message in MESSAGES:
        say(message)
