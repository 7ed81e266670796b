"""Alerts through apprise. The addresses are secrets: a channel is known only by its scheme and a short hash."""

import logging
import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from dof_core.alerts import Alert, one_message
from dof_core.inputs.settings.alerts import AlertSettings
from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_resources.home import Home
from dof_resources.ledger.alerts import Undelivered, claim_unsent, last_try, post, readdress, record_try, undelivered

if TYPE_CHECKING:
    from apprise import NotifyBase

SEND_SECONDS = 60
# Apprise loads its services on first use, and a second thread would choose among half of them.
_LOADING = threading.Lock()
LEASE = timedelta(seconds=3 * SEND_SECONDS)
# Teams takes 28 KB, though apprise would stop at 1,000 characters; escaping can double a message.
MAX_MESSAGE = 12_000
_STATUS = re.compile(r"error=(\d{3})\b")
_UNKNOWN = "apprise does not know this address; see https://appriseit.com/services/"


def raise_alerts(home: Home, alerts: Iterable[Alert]) -> None:
    """Put those of the kinds that are on in the outbox. Raising one again changes nothing."""
    if not (channels := _channels(home)):
        return

    def redact(text: str) -> str:
        for url in channels.values():
            text = text.replace(url, "[key]")
        return home.keys.redact(text)

    wanted = [
        replace(alert, title=redact(alert.title), lines=tuple(map(redact, alert.lines)))
        for alert in alerts
        if alert.kind in home.settings.alerts.kinds
    ]
    with home.ledger.write("alerts") as connection:
        post(connection, wanted, list(channels), datetime.now(UTC))


def deliver(home: Home, *, paced: bool = False) -> list[Undelivered]:
    """Send each channel all that waits for it, as one message, and return what is still undelivered.

    Whatever calls this over and over passes `paced`, which keeps the quiet time and the wait between tries.
    """
    channels = _channels(home)
    for channel, url in channels.items():
        now = datetime.now(UTC)
        with home.ledger.write("alerts") as connection:
            readdress(connection, list(channels), now)
            if paced and _is_resting(connection, channel, home.settings.alerts, now):
                continue
            alerts = claim_unsent(connection, channel, now, now + LEASE)
        if alerts:
            problem = _send(url, alerts)
            with home.ledger.write("alerts") as connection:
                record_try(connection, channel, alerts, datetime.now(UTC), problem)
    with home.ledger.read() as connection:
        return undelivered(connection)


def check_channels(home: Home) -> list[str]:
    """The channels' names, or BadInput for an address that cannot work. Nothing is sent."""
    channels = _channels(home)
    for number, url in enumerate(channels.values(), 1):
        if not _service(url):
            raise BadInput(f"DOF_ALERT_URLS, address {number}: {_UNKNOWN}")
    return list(channels)


def _channels(home: Home) -> dict[str, str]:
    if not (secret := home.keys.dof_alert_urls):
        return {}
    from apprise.utils.parse import parse_urls

    named = {}
    for url in parse_urls(secret.get_secret_value()):
        scheme = re.match(r"(\w{1,20})://", url)
        # The hash is too short to confirm a guess at a password.
        named[f"{scheme[1] if scheme else 'unknown'}-{digest(url, size=3)}"] = url
    return named


def _is_resting(connection: Connection, channel: str, settings: AlertSettings, now: datetime) -> bool:
    if not (last := last_try(connection, channel)):
        return False
    tried_at, failed = last
    return now < tried_at + timedelta(minutes=settings.retry_minutes if failed else settings.quiet_minutes)


def _service(url: str) -> "NotifyBase | None":
    import apprise

    # Both write addresses, or parts of them, to their logs.
    logging.getLogger("apprise").addFilter(_status_alone)
    logging.getLogger("urllib3.connectionpool").setLevel(logging.ERROR)
    asset = apprise.AppriseAsset(app_id="DOF", app_desc="DOF", image_url_mask="", image_url_logo="")
    with _LOADING:
        return apprise.Apprise.instantiate(url, asset=asset)


def _status_alone(record: logging.LogRecord) -> bool:
    if status := _STATUS.search(record.getMessage()):
        record.msg, record.args = status[0], None
    return bool(status)


def _send(url: str, alerts: Sequence[Alert]) -> str:
    """Why it failed, in words that hold nothing of the address; empty where it was sent."""
    from apprise import Apprise, NotifyFormat, NotifyType
    from apprise.plugins.workflows import NotifyWorkflows

    if not (service := _service(url)):
        return _UNKNOWN
    room = MAX_MESSAGE if isinstance(service, NotifyWorkflows) else min(MAX_MESSAGE, service.body_maxlen * 3 // 4)
    title, lines = one_message(alerts, room)
    kinds = {alert.kind for alert in alerts}
    mood = NotifyType.FAILURE if "run_failed" in kinds else NotifyType.WARNING if "check" in kinds else NotifyType.INFO
    # Declared as text, the body is escaped for each service's own markup. Markdown joins single lines.
    gap = "\n\n" if service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.MARKDOWN else "\n"
    body = gap.join(lines)
    with Apprise(service).notify(body, f"DOF: {title}", mood, NotifyFormat.TEXT, timeout=SEND_SECONDS) as result:
        if result:
            return ""
        status = _STATUS.search(" ".join(entry.message for entry in result.logs()))
    return f"the service answered {status[1]}" if status else "the service could not be reached, or refused the message"
