"""A tool loop written by hand on OpenAI's chat completions, for the libraries that only watch the client."""

import json
from collections.abc import Callable

from openai import OpenAI
from openai.lib.streaming.chat import ChatCompletionStreamState
from plan import MODEL, SYSTEM
from shop import PARAMETERS, cancel_order, lookup_order


class Chat:
    def __init__(self, stream: bool, traced: Callable[[Callable], Callable] = lambda tool: tool) -> None:
        self.client = OpenAI()
        self.stream = stream
        self.tools = {tool.__name__: traced(tool) for tool in (lookup_order, cancel_order)}
        self.history: list[dict] = [{"role": "system", "content": SYSTEM}]

    def say(self, message: str) -> str:
        self.history.append({"role": "user", "content": message})
        while True:
            reply = self._complete()
            self.history.append(reply)
            if "tool_calls" not in reply:
                return reply["content"]
            for call in reply["tool_calls"]:
                self.history.append({"role": "tool", "tool_call_id": call["id"], "content": self._run(call)})

    def _complete(self) -> dict:
        tools = [
            {"type": "function", "function": {"name": name, "description": tool.__doc__, "parameters": PARAMETERS}}
            for name, tool in self.tools.items()
        ]
        options = {"stream": True, "stream_options": {"include_usage": True}} if self.stream else {}
        completion = self.client.chat.completions.create(model=MODEL, messages=[*self.history], tools=tools, **options)
        if self.stream:
            state = ChatCompletionStreamState()
            for chunk in completion:
                state.handle_chunk(chunk)
            completion = state.get_final_completion()
        message = completion.choices[0].message
        calls = [
            {"id": c.id, "type": "function", "function": {"name": c.function.name, "arguments": c.function.arguments}}
            for c in message.tool_calls or []
        ]
        return {"role": "assistant", "content": message.content} | ({"tool_calls": calls} if calls else {})

    def _run(self, call: dict) -> str:
        try:
            result = self.tools[call["function"]["name"]](**json.loads(call["function"]["arguments"]))
        except RuntimeError as error:
            return f"Error: {error}"
        return result if isinstance(result, str) else json.dumps(result)
