"""The providers. Each has a module of its name, imported only when a call is made."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vendor:
    key: str
    """The field of `Keys` that holds its key."""
    small_model: str = ""
    large_model: str = ""
    client: str = "Client"
    """The class in its module that follows `Provider`."""


VENDORS = {
    "anthropic": Vendor("anthropic_api_key", "claude-haiku-5-5", "claude-sonnet-5-6", client="AnthropicClient"),
    "gemini": Vendor("gemini_api_key", "gemini-3.5-flash-lite", client="GeminiClient"),
    "openai": Vendor("openai_api_key", client="OpenAiClient"),
}
