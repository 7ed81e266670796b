"""Where alerts go. The addresses are secrets, so a channel is known only by its scheme and a short hash."""

import re
from dataclasses import dataclass

from dof_core.inputs.settings.alerts import AlertSettings
from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_resources.notify import UNKNOWN_ADDRESS, is_known, mail_service, split_addresses
from dof_resources.runtime.keys import Keys, alert_variable


@dataclass(frozen=True, slots=True)
class Channel:
    name: str
    """`scheme-hash`, after `destination/` where it is a rule's own."""
    url: str
    recipient: str = ""
    """Takes the place of a mail channel's own recipients."""


def channels_of(keys: Keys, destination: str = "") -> list[Channel]:
    """The team's channels, or those of a rule's destination: a name, or an e-mail address."""
    if "@" in destination:
        return [Channel(f"{destination}/mail", url, destination)] if (url := mail_url(keys)) else []
    prefix = destination and f"{destination}/"
    return [Channel(prefix + _name(url), url) for url in dict.fromkeys(split_addresses(keys.alert_urls(destination)))]


def destinations(settings: AlertSettings) -> list[str]:
    return sorted({"", *(rule.destination for rule in settings.rules)})


def has_somewhere_to_go(keys: Keys, settings: AlertSettings) -> bool:
    return bool(keys.alert_urls()) or any(destinations(settings))


def mail_url(keys: Keys) -> str:
    """The first of the team's channels that is e-mail."""
    return next(filter(mail_service, split_addresses(keys.alert_urls())), "")


def check_channels(keys: Keys, settings: AlertSettings) -> None:
    """Raises BadInput for an address that cannot work. Nothing is sent."""
    no_mail = "DOF_ALERT_URLS has no e-mail address (mailtos://user:password@example.com) to send through."
    if settings.mail_owners and not mail_url(keys):
        raise BadInput(f"alerts.mail_owners is on, but {no_mail}")
    for destination in destinations(settings):
        channels = channels_of(keys, destination)
        if destination and not channels:
            cause = no_mail if "@" in destination else f"{alert_variable(destination)} is not set."
            raise BadInput(f"An alert rule has the destination '{destination}', but {cause}")
        for number, channel in enumerate(channels, 1):
            if not is_known(channel.url):
                raise BadInput(f"{alert_variable(destination)}, address {number}: {UNKNOWN_ADDRESS}")


def _name(url: str) -> str:
    scheme = re.match(r"(\w{1,20})://", url)
    # The hash is too short to confirm a guess at a password.
    return f"{scheme[1] if scheme else 'unknown'}-{digest(url, size=3)}"
