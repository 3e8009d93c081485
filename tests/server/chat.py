"""The wire format of OpenAI's Chat Completions, which compatible servers also speak."""

import time

from tests.server import openai
from tests.server.request import Message

FINISH = {"stop": "stop", "length": "length", "blocked": "content_filter"}

key, error, rejection = openai.key, openai.error, openai.rejection


def _output(request):
    return (request.body.get("response_format") or {}).get("json_schema", {})


def _functions(request):
    return [tool["function"] for tool in request.body.get("tools") or []]


def read(request):
    request.messages = [
        Message(
            openai.role_of(message),
            openai.text_of(message.get("content")),
            tuple(call["id"] for call in message.get("tool_calls") or []),
            message.get("tool_call_id"),
            message.get("name"),
        )
        for message in request.body["messages"]
    ]
    request.schema = _output(request).get("schema")
    request.tools = [function["name"] for function in _functions(request)]


def problems(request):
    effort = request.body.get("reasoning_effort")
    yield from openai.option_problems(request, effort, _output(request), _functions(request))
    if request.tools and effort != "none" and request.model.startswith(("gpt-5.6", "gpt-6")):
        yield "Function tools with reasoning_effort are not supported for this model. Use /v1/responses."


def reasoning_problems(request, reasoned):
    if reasoned and any(
        each.get("tool_calls") and not each.get("reasoning_content") for each in request.body["messages"]
    ):
        yield "The reasoning_content in the thinking mode must be passed back to the API."


def error_event(body):
    return body


class Answer:
    """One reply, either whole or as the events of a stream."""

    def __init__(self, request, reply):
        self.request, self.reply = request, reply
        self.head = {"id": openai.new_id("chatcmpl-"), "created": int(time.time()), "model": request.model}
        self.finish = "tool_calls" if reply.calls else FINISH[reply.finish]
        self.usage = {
            "prompt_tokens": request.prompt_tokens,
            "completion_tokens": reply.output_tokens,
            "total_tokens": request.prompt_tokens + reply.output_tokens,
        }

    def whole(self):
        message = {"role": "assistant", "content": self.reply.text}
        if self.reply.calls:
            message["content"] = self.reply.text or None
            message["tool_calls"] = [_call(c.name, "".join(openai.fragments(c))) for c in self.reply.calls]
        choice = {"index": 0, "message": message, "finish_reason": self.finish}
        return self.head | {"object": "chat.completion", "choices": [choice], "usage": self.usage}

    def opening(self):
        thought = [self._chunk({"reasoning_content": word}) for word in self.reply.reasoning.split()]
        return [self._chunk({"role": "assistant", "content": ""}), *thought]

    def token(self, text, count):
        return self._chunk({"content": text})

    def closing(self):
        for index, call in enumerate(self.reply.calls):
            yield self._chunk({"tool_calls": [{"index": index, **_call(call.name, "")}]})
            for fragment in openai.fragments(call):
                yield self._chunk({"tool_calls": [{"index": index, "function": {"arguments": fragment}}]})
        yield self._chunk({}, self.finish)
        if (self.request.body.get("stream_options") or {}).get("include_usage"):
            yield self._chunk({}) | {"choices": [], "usage": self.usage}
        yield "[DONE]"

    def _chunk(self, delta, finish=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return self.head | {"object": "chat.completion.chunk", "choices": [choice]}


def _call(name, arguments):
    return {
        "id": openai.new_id("call_"),
        "type": "function",
        "function": {"name": name, "arguments": arguments},
    }
