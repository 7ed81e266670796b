"""Which language model judges, and what it may spend."""

from urllib.parse import urlsplit

from pydantic import Field, field_validator

from dof_core.inputs.forms import Form


class Price(Form):
    input: float = Field(ge=0, le=10_000, description="US dollars per million tokens read.")
    output: float = Field(ge=0, le=10_000, description="US dollars per million tokens written, thinking included.")
    cache_read: float | None = Field(
        None, ge=0, le=10_000, description="The price of cached tokens; by default, `input`."
    )


class LlmSettings(Form):
    provider: str = Field("auto", description="auto, embedded, anthropic, gemini, or openai for any compatible server.")
    model: str = Field("", description="The model that judges, if not the provider's small one.")
    large_model: str = Field("", description="The model that writes summaries, if not the provider's large one.")
    base_url: str = Field("", description="The server's address, such as http://localhost:11434/v1.")
    prices: dict[str, Price] = Field({}, description="Prices by model, where DOF has none or yours differ.")
    monthly_budget: float = Field(50, ge=0, le=1e6, description="US dollars for all LLM calls in a calendar month.")
    concurrency: int = Field(8, ge=1, le=64, description="Calls under way at once in one run, over all its workers.")
    text_characters: int = Field(6000, ge=500, le=100_000, description="How much of an article a judge reads.")
    max_output_tokens: int = Field(2000, ge=100, le=10_000, description="Room for an answer and its thinking.")
    effort: str = Field("low", description='Anthropic\'s thinking effort. Write "" for a model that takes none.')
    timeout_seconds: float = Field(120, gt=0, le=3600, description="How long one call may take.")
    retry_seconds: float = Field(1, ge=0, le=60, description="The first wait after a failed call; it doubles.")
    max_failures: int = Field(6, ge=1, le=20, description="This many failed calls in a row stop a run's calls.")
    max_pause_seconds: float = Field(
        120, ge=0, le=3600, description="A rate limit with a longer wait stops a run's calls."
    )
    batch_wait_minutes: float = Field(120, ge=0, le=1440, description="How long a run waits for a batch to end.")

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
            raise ValueError("write a whole address, such as http://localhost:11434/v1")
        if parts.username or parts.query:
            raise ValueError("keys belong in the environment, not in the address")
        return url
