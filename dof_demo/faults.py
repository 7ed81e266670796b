"""The ways in which the fictional web can be made to misbehave."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from dof_demo.exchange import HttpReply, HttpRequest
from dof_demo.phrases import chance, choose
from dof_demo.sites.listings import Q4_PATH
from dof_demo.sites.pages import BOT_CHECK

HANG_UP = HttpReply(b"", status=0, kind="fault")
"""The connection is closed with no answer."""
_OUTAGE = HttpReply.error(503, "Service Unavailable", kind="fault")
_FAILURES = (HttpReply.error(500, "Internal Server Error", kind="fault"), _OUTAGE, HANG_UP)
_TOO_MANY = HttpReply.error(429, "Too Many Requests", headers={"Retry-After": "1"}, kind="fault")
_OPEN = ("/robots.txt", Q4_PATH, "/wp-json/")
CHALLENGES = {
    "cloudflare": BOT_CHECK,
    "aws": HttpReply("", status=202, headers={"x-amzn-waf-action": "challenge"}, kind="refused"),
    "akamai": HttpReply("""<meta http-equiv="refresh" content="5; URL='/?bm-verify=AAQAAAAN'">""", kind="refused"),
}


@dataclass(frozen=True, kw_only=True)
class Faults:
    latency: float = 0.0
    """Seconds before every reply."""
    failure_share: float = 0.0
    slow: Mapping[str, float] = field(default_factory=dict)
    """Further seconds, by host."""
    flaky: Mapping[str, float] = field(default_factory=dict)
    """The share of failures, by host."""
    down: Collection[str] = ()
    rate_limits: Mapping[str, int] = field(default_factory=dict)
    """Requests a second, by host."""
    challenges: Mapping[str, str] = field(default_factory=dict)
    """By host, whose bot check stands before its pages. Its robots.txt and its platform's API stay open."""


class Mischief:
    def __init__(self, seed: int, faults: Faults) -> None:
        self.faults = faults
        self._seed = seed
        self._attempts: Counter[str] = Counter()
        self._admitted: dict[str, deque[float]] = defaultdict(deque)

    def delay(self, host: str) -> float:
        return self.faults.latency + self.faults.slow.get(host, 0)

    def failure(self, request: HttpRequest, now: float) -> HttpReply | None:
        """Whether the nth try of a URL fails depends on the seed alone, not on the order of requests."""
        if request.host in self.faults.down:
            return _OUTAGE
        if (vendor := self.faults.challenges.get(request.host)) and not request.path.startswith(_OPEN):
            return CHALLENGES[vendor]
        if (limit := self.faults.rate_limits.get(request.host)) is not None:
            recent = self._admitted[request.host]
            while recent and recent[0] <= now - 1:
                recent.popleft()
            if len(recent) >= limit:
                return _TOO_MANY
            recent.append(now)
        if share := self.faults.flaky.get(request.host, self.faults.failure_share):
            self._attempts[request.url] += 1
            key = (self._seed, request.url, self._attempts[request.url])
            if chance(*key) < share:
                return choose(_FAILURES, *key)
        return None
