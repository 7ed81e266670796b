"""Settings of the page watch."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from dof_core.inputs.forms import Form
from dof_core.language.wordlists import subtypes
from dof_core.model.surfaces import SURFACES, Surface
from dof_core.model.text import nearest

Share = Annotated[float, Field(ge=0, le=1)]


class SignificanceSettings(Form):
    meaningful: Share = Field(0.40, description="A change below this is archived and gives no event.")
    major: Share = Field(0.65, description="From this a change is major; on a home page, a redesign.")
    critical: Share = Field(0.85, description="From this a change is critical, and its events go to review.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.meaningful <= self.major <= self.critical:
            raise ValueError("meaningful, major and critical must rise in that order")
        return self


class HiringSettings(Form):
    single_jobs: int = Field(5, ge=0, le=100, description="Up to this many added jobs each get an event.")
    surge_sigmas: float = Field(2, ge=0, le=10, description="A surge is this many deviations above a usual week.")
    surge_samples: int = Field(4, ge=2, le=52, description="Weeks of history needed to know a usual week.")
    surge_floor: int = Field(5, ge=1, description="Fewer added jobs are no surge, however flat the history.")
    history_weeks: int = Field(12, ge=2, le=104, description="Weeks of history that make a usual week.")
    bulk_jobs: int = Field(10, ge=1, description="Jobs that make a freeze signal, or a surge without history.")
    bulk_share: Share = Field(0.5, description="The share of the jobs open before that these must also be.")
    freeze_left: Share = Field(0.5, description="A freeze signal leaves at most this share of the jobs open.")


class ImportanceSettings(Form):
    defaults: dict[str, Share] = Field({}, description="Your own default for a subtype, such as NEW_PRODUCT: 0.7.")
    base: float = Field(0.7, ge=0, le=2, description="The default's multiplier at significance 0.")
    significance_weight: float = Field(0.6, ge=0, le=2, description="What significance 1 adds to that multiplier.")
    magnitude_weight: float = Field(0.3, ge=0, le=2, description="The share that magnitude 1 adds.")
    floor: Share = Field(0.05, description="The least importance.")
    small_board: int = Field(5, ge=1, description="Job changes are measured against at least this many open jobs.")
    large_price_change: float = Field(50, gt=0, description="The change of price, in percent, that has magnitude 1.")
    new_country: Share = Field(0.6, description="The magnitude of a new country.")
    launch: Share = Field(0.5, description="The magnitude of a new product or plan.")
    text_factor: float = Field(2, ge=0, description="A text change's magnitude is this times the share changed.")
    rankable: Share = Field(0.7, description="From this a page event with a category is ranked on its own.")

    @field_validator("defaults")
    @classmethod
    def _known_subtypes(cls, given: dict[str, float]) -> dict[str, float]:
        for name in given:
            if name.upper() not in subtypes():
                raise ValueError(f"unknown subtype '{name}'; the nearest is '{nearest(name.upper(), subtypes())}'")
        return {name.upper(): value for name, value in given.items()}


class ConfidenceSettings(Form):
    job_board: Share = Field(0.95, description="Confidence in a job board's own data.")
    structured: Share = Field(0.9, description="Confidence in JSON-LD or a feed.")
    html: Share = Field(0.8, description="Confidence in what was extracted from HTML.")
    text: Share = Field(0.7, description="Confidence in a difference of text.")
    further_surface: Share = Field(0.03, description="Added for each further kind of page that shows it.")
    ceiling: Share = Field(0.99, description="The highest confidence.")
    verified: Share = Field(0.95, description="From this the label is VERIFIED.")
    high: Share = Field(0.85, description="From this the label is HIGH_CONFIDENCE.")
    likely: Share = Field(0.7, description="From this the label is LIKELY.")
    inferred: Share = Field(0.5, description="From this the label is INFERRED; below it the event goes to review.")


class LimitSettings(Form):
    title: int = Field(200, ge=40, le=2000, description="Characters in a title.")
    summary: int = Field(600, ge=200, le=5000, description="Characters in a summary, and in a before or an after.")
    entities: int = Field(50, ge=1, le=1000, description="Entries in an event's list of entities.")
    job_events: int = Field(5, ge=0, description="Events for single jobs, per change.")
    people_events: int = Field(10, ge=0, description="Events for single people, per change.")
    news_events: int = Field(20, ge=0, description="Events for single items, plans, products or sites, per change.")


class BoardSettings(Form):
    read_smartrecruiters: bool = Field(
        False, description="Read SmartRecruiters' public API, although its robots.txt disallows it."
    )
    gap_seconds: float = Field(0.25, ge=0, le=60, description="The least time between requests to one board's host.")
    max_jobs: int = Field(20_000, ge=1, description="A board with more jobs than this is not read.")
    workday_cap: int = Field(2000, ge=1, description="The total at which Workday stops counting.")
    greenhouse: str = "https://boards-api.greenhouse.io/v1/boards/{name}/jobs?content=true"
    lever: str = "https://api.lever.co/v0/postings/{name}?mode=json"
    lever_eu: str = "https://api.eu.lever.co/v0/postings/{name}?mode=json"
    ashby: str = "https://api.ashbyhq.com/posting-api/job-board/{name}"
    smartrecruiters: str = "https://api.smartrecruiters.com/v1/companies/{name}/postings"
    workday: str = "https://{name}.{pod}.myworkdayjobs.com/wday/cxs/{name}/{site}/jobs"
    workday_site: str = "https://{pod}.myworkdaysite.com/wday/cxs/{name}/{site}/jobs"


class WatchSettings(Form):
    enabled: bool = Field(True, description="Watch the accounts' own pages.")
    hour: int = Field(3, ge=0, le=23, description="The hour at which the daily pass starts.")
    surfaces: tuple[Surface, ...] = Field(
        tuple(surface for surface in SURFACES if surface != "other"),
        description="The kinds of page to look for. Pages named in the account list are always watched.",
    )
    rediscover_days: int = Field(30, ge=1, description="Days after which a site is searched for pages again.")
    flip_days: int = Field(28, ge=0, description="A page's return to a version of this many days is ignored at first.")
    settle_days: int = Field(7, ge=1, description="Such a return counts as a change after this many days.")
    cluster_days: int = Field(7, ge=1, description="Repeats of an event in one period of this length count once.")
    corroborate_days: int = Field(30, ge=0, description="Days between a page event and news that it corroborates.")
    leadership_people: int = Field(3, ge=2, description="People changed at once that make a LEADERSHIP_CHANGE.")
    llm_significance: Share = Field(0.5, description="The least significance of a change that the LLM is shown.")
    llm_daily_budget: float = Field(1, ge=0, description="US dollars a day for page changes; 0 turns the LLM off.")
    significance: SignificanceSettings = SignificanceSettings()
    hiring: HiringSettings = HiringSettings()
    importance: ImportanceSettings = ImportanceSettings()
    confidence: ConfidenceSettings = ConfidenceSettings()
    boards: BoardSettings = BoardSettings()
    limits: LimitSettings = LimitSettings()
