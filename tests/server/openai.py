"""What OpenAI's Chat Completions and Responses share: keys, errors and the rules for options."""

import json
import uuid

from tests.server.request import subschemas

INVALID = "invalid_request_error"
ERRORS = {
    "bad_key": (401, INVALID, "invalid_api_key", "Incorrect API key provided."),
    "unknown_model": (
        404,
        INVALID,
        "model_not_found",
        "The model `{model}` does not exist or you do not have access to it.",
    ),
    "no_quota": (
        429,
        "insufficient_quota",
        "insufficient_quota",
        "You exceeded your current quota, please check your plan and billing details.",
    ),
    "rate_minute": (
        429,
        "requests",
        "rate_limit_exceeded",
        "Rate limit reached for {model} on requests per min (RPM): Limit 3, Used 3, Requested 1.",
    ),
    "rate_day": (
        429,
        "requests",
        "rate_limit_exceeded",
        "Rate limit reached for {model} on requests per day (RPD): Limit 200, Used 200, Requested 1.",
    ),
    "rate_in_stream": (
        200,
        "tokens",
        "rate_limit_exceeded",
        "Rate limit reached for {model} on tokens per min (TPM): Limit 30000. Please try again in 0.25s.",
    ),
    "server_error": (500, "server_error", "server_error", "The server had an error processing your request."),
    "overloaded": (503, "server_error", None, "The engine is currently overloaded, please try again later."),
    "context_overflow": (
        400,
        INVALID,
        "context_length_exceeded",
        "This model's maximum context length is 128000 tokens. However, your messages resulted in "
        "130000 tokens. Please reduce the length of the messages.",
    ),
    "bad_request": (400, INVALID, None, "This model does not support tools."),
    "no_tool_endpoint": (404, None, 404, "No endpoints found that support tool use."),  # OpenRouter's.
    "no_images": (404, None, 404, "No endpoints found that support image input"),  # OpenRouter's.
    "too_large": (
        413,
        "tokens",
        "rate_limit_exceeded",
        "Request too large for {model} on tokens per minute.",
    ),  # Groq's.
    "studio_overflow": (400, INVALID, None, "The number of tokens to keep is greater than the context length."),
    "payment": (402, None, 402, "Insufficient credits."),  # OpenRouter's shape.
    "prompt_blocked": (
        400,
        INVALID,
        "invalid_prompt",
        "Invalid prompt: your prompt was flagged as potentially violating our usage policy.",
    ),
}


def key(headers):
    return headers.get("Authorization", "").removeprefix("Bearer ")


def new_id(prefix):
    return prefix + uuid.uuid4().hex[:24]


def text_of(content):
    if isinstance(content, list):
        return "".join(block.get("text", "") for block in content)
    return content or ""


def role_of(message):
    return "system" if message["role"] == "developer" else message["role"]


def fragments(call):
    """A call's arguments in two pieces, since a client must be able to join them."""
    arguments = json.dumps(call.args)
    return arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :]


def reasons(request, effort):
    return request.model.startswith(("gpt-5", "gpt-6")) and effort != "none"


def option_problems(request, effort, output, functions):
    if effort == "minimal" and "luna" in request.model:
        yield "Unsupported value: 'reasoning_effort' does not support 'minimal' with this model."
    if effort == "none" and request.model.endswith(("astra", "6.1-sol", "6.2-sol")):
        yield "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
    if reasons(request, effort) and request.body.get("temperature") not in (None, 1):
        yield "Unsupported parameter: 'temperature' is not supported with this model."
    for holder in (output, *functions):
        if holder.get("strict"):
            yield from _strict_problems(holder.get("schema") or holder.get("parameters") or {})


def _strict_problems(root):
    if root.get("type") != "object":
        yield "Invalid schema: the root must be of type 'object'."
    for schema in subschemas(root):
        if "allOf" in schema:
            yield "Invalid schema: 'allOf' is not permitted."
        if schema.get("type") == "object":
            if schema.get("additionalProperties") is not False:
                yield "Invalid schema: 'additionalProperties' is required to be supplied and to be false."
            if missing := schema.get("properties", {}).keys() - set(schema.get("required", [])):
                yield f"Invalid schema: 'required' must include every property. Missing {sorted(missing)}."


def rejection(message):
    return {"error": {"message": message, "type": INVALID, "param": None, "code": None}}


def error(failure, model):
    """Status, body and headers."""
    status, kind, code, message = ERRORS[failure.kind]
    body = {"error": {"message": message.format(model=model), "type": kind, "param": None, "code": code}}
    return status, body, {} if failure.retry_after is None else {"Retry-After": f"{failure.retry_after:g}"}
