"""Secrets come from the environment alone."""

import os
import re

from pydantic import AliasChoices, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Keys(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True, populate_by_name=True)

    anthropic_api_key: SecretStr | None = None
    gemini_api_key: SecretStr | None = Field(None, validation_alias=AliasChoices("GEMINI_API_KEY", "GOOGLE_API_KEY"))
    openai_api_key: SecretStr | None = None
    serper_api_key: SecretStr | None = None
    newsdata_api_key: SecretStr | None = None
    dof_ledger_url: SecretStr | None = None
    dof_broker_url: SecretStr | None = None
    dof_alert_urls: SecretStr | None = None

    @classmethod
    def forget(cls) -> None:
        """Take every secret out of this process's environment."""
        for name in (*cls.model_fields, "google_api_key"):
            os.environ.pop(name.upper(), None)
        for name in [name for name in os.environ if name.startswith(alert_variable(""))]:
            del os.environ[name]

    def alert_urls(self, destination: str = "") -> str:
        """The team's alert addresses, or those of a rule's own destination."""
        if destination:
            return os.environ.get(alert_variable(destination), "")
        return self.dof_alert_urls.get_secret_value() if self.dof_alert_urls else ""

    def redact(self, text: str) -> str:
        for _, secret in self:
            if secret:
                text = text.replace(secret.get_secret_value(), "[key]")
        return text


def alert_variable(destination: str) -> str:
    return "_".join(["DOF_ALERT_URLS", *re.findall(r"[A-Z0-9]+", destination.upper())])
