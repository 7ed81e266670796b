"""Which provider and models the settings and keys call for."""

from datetime import date

from dof_core.inputs.settings.llm import LlmSettings, Price
from dof_core.model.errors import BadInput
from dof_core.model.rows import EMBEDDED
from dof_core.model.urls import is_loopback, is_safe_for_keys
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.spending import week_totals
from dof_resources.llm.account import Account
from dof_resources.llm.model import LanguageModel
from dof_resources.llm.prices import FREE, LIST_PRICES
from dof_resources.llm.providers import VENDORS
from dof_resources.runtime.keys import Keys
from dof_resources.runtime.progress import Progress, Silent

_COMPATIBLE = "openai"


def connect(
    settings: LlmSettings,
    keys: Keys,
    ledger: Ledger,
    progress: Progress | None = None,
    *,
    week: date | None = None,
    batch: bool = False,
    stored_only: bool = False,
) -> LanguageModel | None:
    """The configured LLM, or None where the embedded judge is to work. Nothing is called yet."""
    provider = _provider(settings, keys)
    if stored_only and week and settings.provider.lower() == "auto":
        provider = _provider_of_week(ledger, week, provider)
    if provider == EMBEDDED:
        return None
    vendor = VENDORS[provider]
    small = settings.model or vendor.small_model
    if not small:
        raise BadInput(f"The {provider} provider has no default model. Name one in llm.model.")
    models = {"small": small, "large": settings.large_model or vendor.large_model or small}
    account = Account(
        settings=settings,
        ledger=ledger,
        keys=keys,
        provider=provider,
        prices=LIST_PRICES | settings.prices,
        concurrency=settings.concurrency,
        week=week,
    )
    if not stored_only:
        _check_key(account)
        account.prices |= {model: _unlisted_price(account, model) for model in {*models.values()} - {*account.prices}}
    progress = progress or Silent()
    return LanguageModel(account=account, models=models, progress=progress, batch=batch, stored_only=stored_only)


def check_llm(settings: LlmSettings, keys: Keys, ledger: Ledger) -> str:
    """Say which judge will work, by calls that cost nothing; raise a DofError where it cannot."""
    if not (llm := connect(settings, keys, ledger)):
        return "The embedded judge is in use. For an LLM, set ANTHROPIC_API_KEY or see llm.provider."
    llm.check()
    return f"{llm.models['small']} judges, through the {llm.account.provider} provider."


def _provider(settings: LlmSettings, keys: Keys) -> str:
    name = settings.provider.lower()
    if name in (*VENDORS, EMBEDDED):
        return name
    if name != "auto":
        raise BadInput(f"llm.provider is '{name}'. Write one of: {', '.join(('auto', EMBEDDED, *VENDORS))}.")
    # An address comes first, so that another provider's key is never sent to it.
    if settings.base_url:
        return _COMPATIBLE
    keyed = (name for name, vendor in VENDORS.items() if getattr(keys, vendor.key))
    return next((name for name in keyed if VENDORS[name].small_model or settings.model), EMBEDDED)


def _provider_of_week(ledger: Ledger, week: date, configured: str) -> str:
    """An analyst who rebuilds a week has no key, and must still find the answers that its run paid for."""
    with ledger.read() as connection:
        paid = [total.provider for total in week_totals(connection, week) if total.purpose == "judge"]
    return configured if configured in paid else next(iter(paid), EMBEDDED)


def _check_key(account: Account) -> None:
    variable = VENDORS[account.provider].key.upper()
    if not account.key and not (account.provider == _COMPATIBLE and account.settings.base_url):
        raise BadInput(f"llm.provider is {account.provider}, but {variable} is not set. Set it, or choose embedded.")
    if not all("!" <= character <= "~" for character in account.key):
        raise BadInput(f"{variable} holds a space or a character that no key has. Copy it again.")
    if account.key and (url := account.settings.base_url) and not is_safe_for_keys(url):
        raise BadInput(
            f"llm.base_url is plain HTTP to another machine, so {variable} could be read on the way. "
            f"Write https://, or unset {variable} if that server needs no key."
        )


def _unlisted_price(account: Account, model: str) -> Price:
    if account.provider == _COMPATIBLE and (is_loopback(account.settings.base_url) or not account.key):
        return FREE
    raise BadInput(
        f"The price of {model} is unknown, so the budget could not hold. "
        f"Add it under llm.prices, in dollars per million tokens: '{model}': {{input: 1, output: 5}}"
    )
