"""How topics are matched, fetched, watched for spikes and summed up."""

from typing import Self

from pydantic import Field, model_validator

from dof_core.inputs.forms import Form


class SpikeSettings(Form):
    z: float = Field(2.95, gt=0, le=20, description="The z-score from which a day's volume is a spike.")
    min_stories: int = Field(4, ge=1, le=10_000, description="A day with fewer stories is never a spike.")
    history_days: int = Field(84, ge=7, le=730, description="How far back the usual volume is taken from.")
    min_history_days: int = Field(28, ge=7, le=730, description="The history needed to detect a spike.")
    searches: int = Field(10, ge=0, le=1000, description="Spikes searched more deeply in a week, the sharpest first.")
    seconds: float = Field(180, gt=0, le=3600, description="The time allowed for all of these searches.")
    more_stories: int = Field(10, ge=0, le=1000, description="Further stories fetched for a topic with a spike.")

    @model_validator(mode="after")
    def _history_can_suffice(self) -> Self:
        if self.min_history_days > self.history_days:
            raise ValueError("min_history_days is more than history_days, so no spike could ever be told")
        return self


class TopicSettings(Form):
    theme_similarity: float = Field(
        0.5, ge=0, le=1, description="How close in meaning a headline without a theme's phrase must be; 1 is never."
    )
    important: float = Field(0.6, ge=0, le=1, description="A headline this important is fetched before the rest.")
    stories_per_topic: int = Field(10, ge=0, le=1000, description="Stories fetched per topic and week.")
    batch_verdicts: bool = Field(
        False, description="Judge less important topic news in half-price batches. The report waits."
    )
    digest_stories: int = Field(50, ge=1, le=1000, description="Stories listed in one topic's monthly digest.")
    overview: bool = Field(True, description="With a language model, a digest opens with a short overview.")
    spikes: SpikeSettings = SpikeSettings()
