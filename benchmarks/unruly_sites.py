"""Fictional newsrooms, each with a random mix of the quirks that lose or repeat releases."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from dof_core.model.subjects import Subject
from dof_core.model.week import Week

_SYLLABLES = ("vor", "kel", "tam", "dru", "zen", "pol", "mir", "gax", "lun", "bre", "sov", "quil", "nar", "fex")
_WORDS = (
    "customers teams regional supply quality service growth network board operations staff capacity demand schedule"
    " engineering delivery systems standards training contracts finance research design facilities process safety"
)
_HEADLINES = (
    "{name} to acquire {other} for ${sum} million",
    "{name} opens a ${sum} million plant with {other}",
    "{name} wins a ${sum} million contract from {other}",
    "{name} sells its stake in {other} for ${sum} million",
)
_NOTICE = "{name} declares its regular cash dividend"
QUIRKS = {
    "way": ("listing",) * 6 + ("feed", "one page"),
    "listing": ("plain",) * 6 + ("scripted", "closes"),
    "paging": ("link", "link", "link", "button", "none"),
    "dates": ("everywhere",) * 6 + ("articles",) * 3 + ("nowhere",),
    "pinned": (0, 0, 0, 1, 4),
    "box": ("", "", "<h2>Most read</h2>", "<hr>"),
    "feed": ("",) * 4 + ("live", "live", "stale", "edit dates", "some without links"),
    "sitemap": ("",) * 4 + ("xml", "text", "nested", "old index", "stale"),
    "session": ("",) * 6 + (";jsessionid=", "?PHPSESSID=", "?visitor="),
    "articles": ("served",) * 9 + ("home", "missing", "refused"),
    "change": ("",) * 3 + ("redesign", "redesign with new dates", "correction", "reused address"),
}


@dataclass(frozen=True)
class Release:
    number: int
    day: date
    headline: str
    other: str
    """The other party, which no other release of the site names. A recurring notice has none."""
    sum: int
    text: str


class UnrulySite:
    def __init__(self, seed: int, weeks: list[Week]) -> None:
        self._random = random = Random(seed)
        self.quirks = {name: random.choice(options) for name, options in QUIRKS.items()}
        self.name = "".join(_SYLLABLES[int(digit)] for digit in f"{seed:03}").title() + "a"
        self.origin = f"https://{self.name.lower()}.example"
        way = self.quirks["way"]
        newsrooms = (f"{self.origin}/feed.xml",) if way == "feed" else ()
        self.subject = Subject(name=self.name, id=str(seed), website=f"{self.origin}/", newsrooms=newsrooms)
        self._turn = random.choice(weeks[1:])
        """The week in which the site changes, or has its trouble."""
        self._length, self._feed_length = random.choice((3, 5, 10)), random.choice((3, 10, 20))
        start, most = weeks[0].monday, random.choice((1, 2, 6))
        days = [start - timedelta(20 + 45 * n) for n in range(7)]
        days += [week.monday + timedelta(random.randrange(7)) for week in weeks for _ in range(random.randint(0, most))]
        others = random.sample([(a + b + "ix").title() for a in _SYLLABLES for b in _SYLLABLES], len(days))
        self._stale_before = start - timedelta(random.choice((150, 200)))
        self.releases = [self._release(n, day, others[n]) for n, day in enumerate(days)]
        if random.random() < 0.3:
            self.releases += [self._release(100 + n, w.monday + timedelta(2), "") for n, w in enumerate(weeks[::2])]
        self.releases.sort(key=lambda release: (release.day, release.number), reverse=True)

    def __str__(self) -> str:
        return f"({'; '.join(f'{name}: {quirk}' for name, quirk in self.quirks.items() if quirk != QUIRKS[name][0])})"

    def release_of(self, title: str, day: date) -> Release | None:
        told = (
            r for r in self.releases if (r.other in title.split() if r.other else (title, day) == (r.headline, r.day))
        )
        return next(told, None)

    def pages(self, week: Week) -> dict[str, tuple[int, str]]:
        """By path, the status and the body or the place to go, on the Monday after the week."""
        self._week, self._session = week, f"{self._random.getrandbits(128):032x}"
        self._shown = shown = [release for release in self.releases if release.day <= week.sunday]
        way, quirks = self.quirks["way"], self.quirks
        menu = "" if way == "feed" else '<a href="/news">News</a>'
        pages = {
            path: (200, _page(self.name, f"<h1>{self.name}</h1>{menu}<p>{_WORDS * 3}</p>")) for path in ("/", "/en/")
        }
        if quirks["feed"] or way == "feed":
            pages["/feed.xml"] = 200, self._feed()
        if way == "one page":
            sections = "".join(f'<section id="n{r.number}">{self._story(r, "h2")}</section>' for r in shown[:15])
            return pages | {"/news": (200, _page("News", f"<h1>News</h1>{sections}", self._feed_link))}
        for release in shown:
            answer = 200, _page(self._headline(release), f"<article>{self._story(release, 'h1')}</article>")
            if week == self._turn:
                troubles = {"home": (302, "/en/"), "missing": (404, ""), "refused": (403, "")}
                answer = troubles.get(quirks["articles"], answer)
            pages[f"/news/{_slug(release.headline)}-{release.number}"] = 301, self._path(release)
            pages[self._path(release)] = pages[self._link(release)] = answer
        return pages | ({} if way == "feed" else self._listing()) | self._sitemaps()

    def _release(self, number: int, day: date, other: str) -> Release:
        random, amount = self._random, self._random.randrange(20, 900)
        headline = (random.choice(_HEADLINES) if other else _NOTICE).format(name=self.name, other=other, sum=amount)
        style = random if other else Random(self.name)
        sentences = ("The {} {} {} will support {} and {} across {} {}." for _ in range(10))
        text = " ".join(sentence.format(*style.sample(_WORDS.split(), 7)) for sentence in sentences)
        payable = "" if other else f"It is payable on {day + timedelta(30):%B %d} to holders of {day:%B %d}. "
        return Release(number, day, headline, other, amount, payable + text)

    def _has_changed(self, change: str) -> bool:
        return self.quirks["change"].startswith(change) and self._week >= self._turn

    def _headline(self, release: Release) -> str:
        is_corrected = self._has_changed("correction") and release.day in self._turn.shifted(-1)
        return release.headline.replace(f"${release.sum}", f"${release.sum + 30 * is_corrected}")

    def _day(self, release: Release) -> date:
        is_moved = self._has_changed("redesign with new dates") and release.other and release.day < self._turn.monday
        return self._turn.monday if is_moved and release.number > 6 else release.day

    def _path(self, release: Release) -> str:
        if self.quirks["way"] == "one page":
            return f"/news#n{release.number}"
        if self.quirks["change"] == "reused address" and release is self._shown[0]:
            return "/news/latest-company-announcement"
        folder = "/news/stories" if self._has_changed("redesign") else "/news"
        return f"{folder}/{_slug(self._headline(release))}-{release.number}"

    def _link(self, release: Release) -> str:
        session = self.quirks["session"]
        return self._path(release) + (session and session + self._session)

    def _story(self, release: Release, heading: str) -> str:
        headline = self._headline(release)
        shown = "" if self.quirks["dates"] == "nowhere" else f'<p class="date">{self._day(release):%B %d, %Y}</p>'
        return f"<{heading}>{headline}</{heading}>{shown}<p>{headline}, it said today.</p><p>{release.text}</p>"

    @property
    def _feed_link(self) -> str:
        return '<link rel="alternate" type="application/rss+xml" href="/feed.xml">' if self.quirks["feed"] else ""

    def _feed(self) -> str:
        kind = self.quirks["feed"]
        dated = [(self._day(release), release) for release in self._shown]
        if kind == "stale" and self.quirks["way"] != "feed":
            dated = [(day, release) for day, release in dated if day < self._stale_before]
        if kind == "edit dates" and self.quirks["dates"] != "nowhere" and self.quirks["way"] != "one page":
            dated.insert(0, (self._week.sunday, dated.pop()[1]))
        items = ""
        for day, release in dated[: self._feed_length]:
            link = f"<link>{self.origin}{self._path(release)}</link>"
            if kind == "some without links" and release.number % 2:
                link = f"<description>{self._headline(release)}, it said today. {release.text}</description>"
            items += f"<item><title>{self._headline(release)}</title>{link}<pubDate>{day}T10:00:00Z</pubDate></item>"
        return f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'

    def _listing(self) -> dict[str, tuple[int, str]]:
        quirks, shown = self.quirks, self._shown
        if quirks["listing"] == "closes" and self._week >= self._turn:
            return {"/news": (403, "")}
        if quirks["listing"] == "scripted":
            shell = '<div id="root"></div><script src="/app.js"></script>'
            return {"/news": (200, _page("News", shell, self._feed_link))}
        pinned, pages = shown[::-1][: quirks["pinned"]], {}
        rest = [release for release in shown if release not in pinned]
        for number, start in enumerate(range(0, len(rest), self._length), 1):
            pagers = {
                "link": f'<a rel="next" href="/news?page={number + 1}">Next</a>',
                "button": "<button>Load more</button>",
            }
            pager = pagers.get(quirks["paging"], "") if start + self._length < len(rest) else ""
            has_box = quirks["box"] == "<h2>Most read</h2>" or (quirks["box"] and pager)
            box = quirks["box"] + self._list(shown[-7:-4]) if has_box else ""
            body = f"<h1>News</h1>{self._list(pinned * (number == 1) + rest[start : start + self._length])}{pager}{box}"
            pages[f"/news?page={number}" if number > 1 else "/news"] = 200, _page("News", body, self._feed_link)
        return pages

    def _list(self, releases: list[Release]) -> str:
        shown = "<time>{:%d %B %Y}</time>" if self.quirks["dates"] == "everywhere" else ""
        rows = (
            f'<li><h3><a href="{self._link(r)}">{self._headline(r)}</a></h3>{shown.format(self._day(r))}</li>'
            for r in releases
        )
        return f'<ul class="news">{"".join(rows)}</ul>'

    def _sitemaps(self) -> dict[str, tuple[int, str]]:
        kind = self.quirks["sitemap"]
        held = [release for release in self._shown if kind != "stale" or release.day < self._stale_before]
        urls = "".join(
            f"<url><loc>{self.origin}{self._path(r)}</loc><lastmod>{self._day(r)}</lastmod></url>" for r in held
        )
        part = f"<sitemap><loc>{self.origin}/posts.xml</loc><lastmod>2020-01-01</lastmod></sitemap>"
        bodies = {
            "text": "\n".join(self.origin + self._path(release) for release in held),
            "nested": f"<urlset><urlset>{urls}</urlset></urlset>",
            "old index": f"<sitemapindex>{part}</sitemapindex>",
        }
        plain = f"<urlset>{urls}</urlset>"
        return {"/sitemap.xml": (200, bodies.get(kind, plain)), "/posts.xml": (200, plain)} if kind else {}


def _page(title: str, body: str, head: str = "") -> str:
    return f'<html lang="en"><head><title>{title}</title>{head}</head><body><main>{body}</main></body></html>'


def _slug(headline: str) -> str:
    return headline.lower().replace("$", "").replace(" ", "-")
