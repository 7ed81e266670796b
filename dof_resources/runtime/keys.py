"""Secrets come from the environment alone."""

import os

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

    def redact(self, text: str) -> str:
        for _, secret in self:
            if secret:
                text = text.replace(secret.get_secret_value(), "[key]")
        return text
