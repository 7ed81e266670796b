"""Settings of fetching and politeness."""

from typing import Annotated

from pydantic import Field

from dof_core.inputs.forms import Form
from dof_core.model.retry import RetryPolicy

Wait = Annotated[float, Field(ge=0, le=3600)]


class BrowserSettings(Form):
    instances: int = Field(4, ge=0, le=32, description="Chrome instances on one machine; 0 turns Chrome off.")
    chrome: str = Field("", description="Chrome's program, if it is not on PATH or in its usual place.")
    driver: str = Field("", description="ChromeDriver's program, if it is not on PATH.")
    page_seconds: float = Field(30, gt=0, le=600, description="A Chrome that takes longer on a page is replaced.")
    link_agreement: float = Field(
        0.95, ge=0, le=1, description="The share of Chrome's links that plain HTTP must find for a listing to skip it."
    )
    text_agreement: float = Field(
        0.90, ge=0, le=1, description="The share of Chrome's text that plain HTTP must find for articles to skip it."
    )
    listing_shrink: float = Field(
        0.80, ge=0, le=1, description="A listing below this share of its earlier link count goes back to Chrome."
    )


class CollectSettings(Form):
    discovery_days: int = Field(14, ge=7, le=366, description="Days searched, ending with the week's Sunday.")
    tasks_at_once: int = Field(
        256, ge=1, le=2000, description="Tasks that one process works on at a time. Choosing stories counts as four."
    )
    readers: int = Field(
        0, ge=0, le=256, description="Processes that collect, merge and judge in a large run; 0 is one per core."
    )
    host_requests: int = Field(4, ge=1, le=64, description="Requests to one host at a time, across all runs.")
    host_gap_seconds: float = Field(0.05, ge=0, le=600, description="The least time between requests to one host.")
    host_wait_seconds: float = Field(
        30, ge=0, le=3600, description="The longest Retry-After to wait for. A longer one leaves the work for later."
    )
    connect_seconds: float = Field(10, gt=0, le=300, description="The time allowed to reach a host.")
    request_seconds: float = Field(30, gt=0, le=3600, description="The time allowed for one whole download.")
    page_megabytes: float = Field(20, gt=0, le=500, description="The largest download, after decompression.")
    request_retry_seconds: tuple[Wait, ...] = Field(
        (1.5, 3, 5),
        description="Waits before each new try of a failed request. Their sum is a host's rest after a 429, "
        "and the wait before the later pass.",
    )
    search_retry_seconds: tuple[Wait, ...] = Field((20, 60), description="Waits before each new try of a search.")
    pause_seconds: tuple[Wait, ...] = Field(
        (20, 60, 300, 1800),
        description="Pauses of a source that says it is asked too often. After the last, it is left for the next run.",
    )
    newsrooms_per_company: int = Field(6, ge=1, le=20, description="Newsrooms kept from a company's home page.")
    rediscover_days: int = Field(30, ge=0, le=3650, description="Days until a home page is searched for them again.")
    listing_pages: int = Field(100, ge=1, le=5000, description="Pages of one listing, feed or API read in a run.")
    undated_links: int = Field(
        200, ge=0, le=10_000, description="New links without a date that one newsroom may have fetched in a run."
    )
    min_characters: int = Field(
        500, ge=0, le=100_000, description="Shorter text counts only when Chrome or the feed confirms it."
    )
    silent_weeks: int = Field(
        3, ge=1, le=52, description="Warn when a source finds nothing after this many weeks in a row with links."
    )
    keep_bytes_days: int = Field(
        400, ge=0, le=36_500, description="Days that pages are kept as served; 0 is for ever. Rows and text stay."
    )
    allowed_hosts: tuple[str, ...] = Field((), description="Further private hosts that links may lead to, on any port.")
    browser: BrowserSettings = BrowserSettings()

    @property
    def request_retries(self) -> RetryPolicy:
        return RetryPolicy(self.request_retry_seconds, self.host_wait_seconds)
