"""What the status of a reply means for collection."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from w3lib.html import get_meta_refresh

from dof_core.model.hits import Failed
from dof_core.model.urls import canonical_url

LONGEST_RETRY_AFTER = 86_400
REFUSALS = {"bot_check", "consent"}
"""The problems of a page that are the site saying no, though its status is 200."""
STUB_BYTES = 4000
CHALLENGE_BYTES = 8000

_AKAMAI_CHECK = re.compile(rb"[?&;]bm-verify=|/_sec/verify")


def is_bot_check(headers: Mapping[str, str], body: bytes) -> bool:
    """Cloudflare's, AWS's or Akamai's challenge. The last two come with a status of success."""
    if headers.get("cf-mitigated") == "challenge" or headers.get("x-amzn-waf-action") in {"challenge", "captcha"}:
        return True
    return len(body) <= CHALLENGE_BYTES and bool(_AKAMAI_CHECK.search(body))


def bot_check_of(host: str) -> Failed:
    return Failed("blocked", f"{host} answered with a bot check")


def failure_of(host: str, status: int, headers: Mapping[str, str], now: datetime) -> Failed:
    said = f"{host} answered {status}"
    retry_after = _retry_after(headers.get("retry-after", "").strip(), now)
    if status == 429:
        return Failed("rate_limited", f"{said}: too many requests", retry_after)
    if status in {401, 402, 403, 451, 999}:
        return Failed("blocked", f"{said}: access is denied")
    if status == 407:
        return Failed("network", "the proxy wants a user name and password")
    if status >= 500 or status in {408, 425}:
        return Failed("server", said, retry_after)
    if status in {404, 410}:
        return Failed("missing", f"{said}: the page does not exist")
    return Failed("unreadable", said)


def redirect_of(status: int, headers: Mapping[str, str], body: bytes, url: str) -> str | None:
    """Where a reply sends its reader. Static hosts cannot redirect, so they serve a stub that refreshes."""
    if status // 100 == 3:
        return headers.get("location")
    if len(body) > STUB_BYTES or b"refresh" not in body.lower():
        return None
    try:
        _, target = get_meta_refresh(body.decode("utf-8", "replace"), url)
    except ValueError:
        return None
    return target if target and canonical_url(target) != canonical_url(url) else None


def _retry_after(text: str, now: datetime) -> float | None:
    try:
        if text.isdecimal():
            return min(float(text), LONGEST_RETRY_AFTER)
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return min(max((moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds(), 0), LONGEST_RETRY_AFTER)
