"""What a call costs, and the most that it can."""

import json

from dof_core.inputs.settings.llm import Price
from dof_resources.llm.provider import Request, Usage

FREE = Price(input=0, output=0)
LIST_PRICES = {
    "claude-haiku-5-5": Price(input=0.10, output=0.50, cache_read=0.01),
    "claude-sonnet-5-6": Price(input=2, output=10, cache_read=0.10),
    "claude-opus-5-6": Price(input=4, output=20, cache_read=0.20),
    "gemini-3.5-flash-lite": Price(input=0.30, output=2.50, cache_read=0.03),
}
BATCH_FACTOR = 0.5

_CACHE_WRITE_FACTOR = 1.25
_LONG_PROMPT_TOKENS = 100_000
_LONG_PROMPT_FACTORS = {"claude-haiku-5-5": 5}
_FRAMING_TOKENS = 1000


def cost_of(usage: Usage, model: str, price: Price) -> float:
    is_long = usage.input + usage.cache_read + usage.cache_write > _LONG_PROMPT_TOKENS
    per_million = (
        (usage.input + usage.cache_write * _CACHE_WRITE_FACTOR) * price.input
        + usage.cache_read * (price.input if price.cache_read is None else price.cache_read)
        + usage.output * price.output
    )
    return per_million / 1e6 * (_LONG_PROMPT_FACTORS.get(model, 1) if is_long else 1)


def ceiling_of(request: Request, price: Price) -> float:
    """No token is shorter than a byte, so this holds for any text and tokenizer."""
    sent = len("".join((request.system, *request.turns, json.dumps(request.schema))).encode())
    return cost_of(Usage(cache_write=sent + _FRAMING_TOKENS, output=request.max_tokens), request.model, price)
