"""What CLOVA Studio and OpenAI are documented to reject. Each check raises `Rejection`."""

import json
import re

MODELS = {"HCX-DASH-002": 4096, "HCX-005": 4096, "HCX-007": 32768}  # the largest output cap
_NATIVE_FIELDS = {
    "messages", "tools", "toolChoice", "maxTokens", "maxCompletionTokens", "thinking",
    "temperature", "topP", "topK", "repetitionPenalty", "stop", "seed", "includeAiFilters",
}  # fmt: skip
_COMPATIBLE_FIELDS = {
    "messages", "model", "stream", "max_tokens", "max_completion_tokens", "n", "temperature",
    "top_p", "stop", "seed", "tools", "tool_choice", "parallel_tool_calls", "reasoning_effort",
}  # fmt: skip
# The keywords that both CLOVA's documented subset and Ollama keep.
_KEYWORDS = {"type", "description", "enum", "items", "properties", "required"}
_TYPES = ("string", "number", "integer", "boolean", "object", "array")


class Rejection(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code} {message}")
        self.code, self.message = code, message


def require(condition, what, code="40001"):
    if not condition:
        raise Rejection(code, f"Invalid parameter: {what}")


def check_native(model, body):
    require(model in MODELS, "model", "40080")
    require(body.keys() <= _NATIVE_FIELDS, body.keys() - _NATIVE_FIELDS)
    if model == "HCX-007":
        require("maxTokens" not in body, "maxTokens")
        require(body.get("thinking") == {"effort": "none"}, "tools, thinking")
        cap = body.get("maxCompletionTokens", 512)
    else:
        require("thinking" not in body, "thinking")
        require("maxCompletionTokens" not in body, "maxCompletionTokens")
        cap = body.get("maxTokens", 1024)
    require(1024 <= cap <= MODELS[model], "tools, maxTokens")
    require(body.get("toolChoice", "auto") in ("auto", "none"), "toolChoice")
    _check_shared(body, "toolCalls", "toolCallId", lambda arguments: isinstance(arguments, dict))


def check_openai_style(body):
    """CLOVA's compatible route for an HCX model, and what all such servers share for another."""
    require(body.keys() <= _COMPATIBLE_FIELDS, body.keys() - _COMPATIBLE_FIELDS, "40002")
    require(body.get("model"), "model")
    require(not body.get("stream"), "stream")
    if body["model"].startswith("HCX"):
        require(body["model"] in MODELS, "model", "40080")
        cap = body.get("max_tokens") or body.get("max_completion_tokens", 512)
        require(cap >= 1024, "tools, maxTokens")
        effort = "none" if body["model"] == "HCX-007" else None
        require(body.get("reasoning_effort") == effort, "tools, reasoning")
        require(body.get("tool_choice", "auto") in ("auto", "none"), "tool_choice")
        require(body.get("parallel_tool_calls", True) is True, "parallel_tool_calls")
    _check_shared(body, "tool_calls", "tool_call_id", _is_json_object)


def _is_json_object(arguments):
    try:
        return isinstance(json.loads(arguments), dict)
    except (TypeError, ValueError):
        return False


def _check_shared(body, calls_key, id_key, well_formed):
    require(0 <= body.get("temperature", 0) <= 1, "temperature")
    messages = body.get("messages")
    require(messages, "messages")
    require(sum(message["role"] == "system" for message in messages) <= 1, "messages")
    unanswered = []
    for message in messages:
        require(message.keys() <= {"role", "content", calls_key, id_key}, message.keys())
        require(message["role"] in ("system", "user", "assistant", "tool"), "role")
        require(isinstance(message.get("content"), str), "content")
        require(message["content"] or message.get(calls_key), "content", "40004")
        if message["role"] == "tool":
            require(message.get(id_key) in unanswered, id_key)
            unanswered.remove(message[id_key])
            continue
        require(not unanswered, "a call has no result")
        for call in message.get(calls_key, []):
            require(call["id"] and call["type"] == "function", calls_key)
            require(well_formed(call["function"]["arguments"]), "arguments")
            unanswered.append(call["id"])
    require(not unanswered and messages[-1]["role"] in ("user", "tool"), "messages")
    require(0 < len(body.get("tools", [])) <= 20, "tools")
    for tool in body["tools"]:
        function = tool["function"]
        require(tool["type"] == "function" and function.get("description"), "tools")
        require(re.fullmatch("[a-z0-9_]{1,64}", function["name"]), "tools.name")
        _check_schema(function["parameters"])


def _check_schema(schema):
    require(schema.keys() <= _KEYWORDS and schema["type"] in _TYPES, f"schema {schema}")
    require(set(schema.get("required", [])) <= schema.get("properties", {}).keys(), "required")
    if schema["type"] == "array":
        _check_schema(schema["items"])
    for inner in schema.get("properties", {}).values():
        _check_schema(inner)
