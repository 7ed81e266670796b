"""Alerts into the outbox, and out of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from dof_core.alerts import Alert
from dof_core.inputs.settings.alerts import AlertSettings
from dof_pipeline.handoff.channels import Channel, channels_of, destinations, has_somewhere_to_go, mail_url
from dof_pipeline.handoff.owner_mail import mail_owners, week_to_mail
from dof_resources.home import Home
from dof_resources.ledger.alerts import Undelivered, claim_unsent, last_try, post, readdress, record_try, undelivered
from dof_resources.ledger.database import Ledger
from dof_resources.notify import SEND_SECONDS, send_alerts
from dof_resources.runtime.keys import Keys

LEASE = timedelta(seconds=3 * SEND_SECONDS)


def raise_alerts(ledger: Ledger, keys: Keys, settings: AlertSettings, alerts: Iterable[Alert]) -> None:
    """Put those of the kinds that are on in the outbox. Raising one again changes nothing."""
    if not has_somewhere_to_go(keys, settings):
        return
    channels = {destination: channels_of(keys, destination) for destination in destinations(settings)}

    def redact(text: str) -> str:
        for channel in (channel for some in channels.values() for channel in some):
            text = text.replace(channel.url, "[key]")
        return keys.redact(text)

    wanted = [
        replace(alert, title=redact(alert.title), lines=tuple(map(redact, alert.lines)))
        for alert in alerts
        if alert.kind in settings.kinds
    ]
    with ledger.write("alerts") as connection:
        for destination, some in channels.items():
            # A rule's alerts wait for its address to be set, and then follow it.
            names = [channel.name for channel in some] or [f"{destination}/unset"] * bool(destination)
            post(connection, [alert for alert in wanted if alert.destination == destination], names, datetime.now(UTC))


def deliver(home: Home, *, paced: bool = False) -> list[Undelivered]:
    """Send each channel all that waits for it, as one message, and the owners their digests. Returns what is left.

    Whatever calls this over and over passes `paced`, which keeps the quiet time and the wait between tries.
    """
    for destination in destinations(home.settings.alerts):
        if channels := channels_of(home.keys, destination):
            with home.ledger.write("alerts") as connection:
                readdress(connection, destination, [channel.name for channel in channels], datetime.now(UTC))
        for channel in channels:
            _deliver_to(home.ledger, home.settings.alerts, channel, paced)
    if monday := week_to_mail(home.ledger, home.keys, home.settings, paced=paced):
        rest = timedelta(minutes=home.settings.alerts.retry_minutes if paced else 0)
        mail_owners(home.ledger, mail_url(home.keys), home.reports.of(monday), monday, rest)
    with home.ledger.read() as connection:
        return undelivered(connection)


def is_due(connection: Connection, waiting: Sequence[Undelivered], settings: AlertSettings) -> bool:
    """Whether a paced delivery would try any of these now."""
    channels = {alert.channel for alert in waiting if alert.is_retried}
    return not all(_is_resting(connection, channel, settings, datetime.now(UTC)) for channel in channels)


def waiting_lines(waiting: Sequence[Undelivered]) -> list[str]:
    counts = Counter((alert.channel, alert.problem or "not tried yet", alert.is_retried) for alert in waiting)
    return [
        f"Alerts that wait for {channel}: {count} ({problem}).{' They are tried again.' * is_retried}"
        for (channel, problem, is_retried), count in counts.items()
    ]


def _deliver_to(ledger: Ledger, settings: AlertSettings, channel: Channel, paced: bool) -> None:
    now = datetime.now(UTC)
    with ledger.write("alerts") as connection:
        if paced and _is_resting(connection, channel.name, settings, now):
            return
        alerts = claim_unsent(connection, channel.name, now, now + LEASE)
    if alerts:
        problem = send_alerts(channel.url, alerts, channel.recipient)
        with ledger.write("alerts") as connection:
            record_try(connection, channel.name, alerts, datetime.now(UTC), problem)


def _is_resting(connection: Connection, channel: str, settings: AlertSettings, now: datetime) -> bool:
    if not (last := last_try(connection, channel)):
        return False
    tried_at, failed = last
    return now < tried_at + timedelta(minutes=settings.retry_minutes if failed else settings.quiet_minutes)
