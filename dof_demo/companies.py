"""The accounts: invented names, and the kind of site that each one runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from string import ascii_uppercase

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import BadInput
from dof_demo.phrases import Facts, book, chance, choose, roll
from dof_demo.truth import Company, Site, Style

_MOST_ACCOUNTS = 16_000
"""About as many names as the syllables make."""
_ISO, _SHORT, _BRITISH = "{0:%Y-%m-%d}", "{0:%b} {0.day}, {0.year}", "{0.day} {0:%B} {0.year}"

_PLAIN_SITES = (
    Site("rss", "json_ld"),
    Site("listing", "dateline", "/press-releases/", "table", _SHORT),
    Site("wordpress", "meta", "/newsroom/", "teasers"),
    Site("atom", "time", "/media/news/", "list", _BRITISH),
    Site("news_sitemap", "json_ld", "/newsroom/", "cards", _SHORT, listed=False),
    Site("listing", "listing", "/about/press/", "list", _BRITISH),
    Site("sitemap", "meta", "/news/", "teasers", _ISO),
    Site("rss", "feed", "/press/", "table", listed=False),
    Site("listing", "url", "/news/", "cards"),
    Site("wordpress", "json_ld", "/news/", "cards", _SHORT, listed=False),
    Site("listing", "time", "/media-centre/", "teasers", "{0:%d.%m.%Y}", listed=False),
    Site("rss", "dateline", "/company/news/", "list", "{0:%m/%d/%Y}"),
    Site("listing", "meta", "/newsroom/", "cards", "{0:%A}, {0:%B} {0.day}, {0.year}"),
)
_HARD_SITES = (
    Site("q4", "dateline", "/news/default.aspx"),
    Site("script", "json_ld", "/newsroom/"),
    Site("down", "json_ld"),
    Site("blocked", "json_ld"),
)
_FIRST_HARD = 16
"""Each vertical has two plain sites before any hard one, so that its best stories can always be read."""
_DEMO_SIZE = 24
_HARD_SHARES = (0.04, 0.01, 0.003, 0.003)
"""The first accounts have one hard site of each kind; later ones have them this often."""


def make_companies(seed: int, count: int, styles: Sequence[Style]) -> tuple[Company, ...]:
    if not 1 <= count <= _MOST_ACCOUNTS:
        raise BadInput(f"A fictional web cannot have {count} accounts. Ask for 1 to {_MOST_ACCOUNTS:,}.")
    verticals = default_taxonomy().verticals
    companies = []
    tickers: set[str] = set()
    for index, (name, short_name) in zip(range(count), _names(seed, verticals), strict=False):
        vertical = verticals[index % len(verticals)]
        city, country = choose(book("names")["seats"], seed, index, "seat")
        label = "".join(filter(str.isalpha, short_name))
        companies.append(
            Company(
                index=index,
                name=name,
                short_name=short_name,
                vertical=vertical,
                host=f"{label.lower()}.example",
                ticker="" if index % 7 == 5 else _new_ticker(label.upper(), tickers),
                cik=9_100_000 + index,
                country=country,
                city=city,
                owner=choose(book("names")["owners"], seed, index, "owner"),
                chief=Facts(f"{seed}/{index}", vertical, {})["person"],
                site=_site(seed, index, styles),
            )
        )
    return tuple(companies)


def _names(seed: int, verticals: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Full and short names. No two share a first word."""
    names = book("names")
    yield from names["first"]
    taken = {name.split()[0] for name, _ in names["first"]}
    coined = sorted({"".join(parts) for parts in product(*names["syllables"])} - taken)
    Random(seed).shuffle(coined)
    for index, word in enumerate(coined, len(names["first"])):
        trade = choose(names["trades"][verticals[index % len(verticals)]], word)
        yield f"{word} {trade}{choose(names['legal_forms'], word, 'form')}", word


def _new_ticker(letters: str, taken: set[str]) -> str:
    ticker = (letters[0] + "".join(letter for letter in letters[1:] if letter not in "AEIOU") + letters[1:])[:4]
    attempt = 0
    while ticker in taken:
        attempt += 1
        ticker = letters[0] + "".join(choose(ascii_uppercase, letters, attempt, place) for place in range(3))
    taken.add(ticker)
    return ticker


def _site(seed: int, index: int, styles: Sequence[Style]) -> Site:
    if styles:
        style = styles[index % len(styles)]
        alike = [site for site in (*_PLAIN_SITES, *_HARD_SITES) if site.style == style]
        return alike[index // len(styles) % len(alike)]
    if index >= _FIRST_HARD:
        for place, (site, share) in enumerate(zip(_HARD_SITES, _HARD_SHARES, strict=True)):
            if index == _FIRST_HARD + 2 * place or (index >= _DEMO_SIZE and chance(seed, index, site.style) < share):
                return site
    site = _PLAIN_SITES[index % len(_PLAIN_SITES)]
    if index < len(_PLAIN_SITES):
        return site
    return replace(site, markup=_PLAIN_SITES[roll(seed, index, "markup") % len(_PLAIN_SITES)].markup)
