"""The settings file. Each field's description is its entry in the manual."""

from datetime import date, datetime
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, field_validator

from dof_core.inputs.forms import Form
from dof_core.inputs.settings.alerts import AlertSettings
from dof_core.inputs.settings.collect import CollectSettings
from dof_core.inputs.settings.llm import LlmSettings
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.settings.sources import SourceSettings
from dof_core.inputs.settings.topics import TopicSettings
from dof_core.inputs.settings.watch import WatchSettings


class Settings(Form):
    timezone: str = Field("UTC", description="The zone in which weeks begin and end, such as Europe/London.")
    contact: str = Field("", description="An e-mail address for the User-Agent. SEC filings need it.")
    accounts: str = Field("", description="The account list, if it is not the home's accounts.csv or .xlsx.")
    storage: str = Field(
        "", description="The folder or address, such as s3://bucket/dof, for tables and reports, if not the home."
    )
    collect: CollectSettings = CollectSettings()
    sources: SourceSettings = SourceSettings()
    merge: MergeSettings = MergeSettings()
    llm: LlmSettings = LlmSettings()
    report: ReportSettings = ReportSettings()
    topics: TopicSettings = TopicSettings()
    watch: WatchSettings = WatchSettings()
    alerts: AlertSettings = AlertSettings()

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name == "UTC":
            return name
        if known := {zone.lower(): zone for zone in available_timezones()}.get(name.lower().replace(" ", "_")):
            return known
        raise ValueError(f"{name!r} is not a time zone; write one such as Europe/London or America/New_York")

    def day_at(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.timezone)).date()
