import mlflow
from chat import Chat
from plan import MESSAGES, SESSIONS, USER

mlflow.openai.autolog()


def converse(session: str, chat: Chat) -> None:
    @mlflow.trace(span_type="AGENT")
    def support(message: str) -> str:
        mlflow.update_current_trace(tags={"session_id": session, "user_id": USER})
        return chat.say(message)

    for message in MESSAGES:
        support(message)


for session, stream in SESSIONS:
    converse(session, Chat(stream, mlflow.trace(span_type="TOOL")))
