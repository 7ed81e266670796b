"""Alerts through apprise. Nothing of an address, which is a secret, reaches a log or a message."""

import logging
import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dof_core.alerts import Alert, one_message

if TYPE_CHECKING:
    from apprise import NotifyBase
    from apprise.plugins.email import NotifyEmail

SEND_SECONDS = 60
# Apprise loads its services on first use, and a second thread would choose among half of them.
_LOADING = threading.Lock()
# Teams takes 28 KB, though apprise would stop at 1,000 characters; escaping can double a message.
MAX_MESSAGE = 12_000
_STATUS = re.compile(r"error=(\d{3})\b")
UNKNOWN_ADDRESS = "apprise does not know this address; see https://appriseit.com/services/"


def split_addresses(text: str) -> list[str]:
    if not text:
        return []
    from apprise.utils.parse import parse_urls

    return list(parse_urls(text))


def is_known(url: str) -> bool:
    return _service(url) is not None


def mail_service(url: str) -> "NotifyEmail | None":
    from apprise.plugins.email import NotifyEmail

    return service if isinstance(service := _service(url), NotifyEmail) else None


def send_alerts(url: str, alerts: Sequence[Alert], recipient: str = "") -> str:
    """Why it failed, in words that hold nothing of the address; empty where it was sent."""
    from apprise import Apprise, NotifyFormat, NotifyType
    from apprise.plugins.custom_json import NotifyJSON
    from apprise.plugins.email import NotifyEmail
    from apprise.plugins.workflows import NotifyWorkflows

    if not (service := _service(url)):
        return UNKNOWN_ADDRESS
    if recipient and isinstance(service, NotifyEmail):
        service.targets, service.cc, service.bcc = [(False, recipient)], set(), set()
    if isinstance(service, NotifyJSON):
        by_id = {signal["event_id"]: signal for alert in alerts for signal in alert.signals}
        service.payload_extras["signals"] = list(by_id.values())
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
