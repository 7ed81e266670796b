"""Which pages are a company's own: not a profile on another site, a parent's, or those of a domain's new holder."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from dof_core.collect.evidence import RouteRead
from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.model.urls import canonical_url, host_of, is_home_page, site_of
from dof_core.names.forms import without_legal_form
from dof_core.names.lexicon import is_ordinary
from dof_core.names.matcher import NameMatcher
from dof_core.names.words import unaccented

RELEASE_HOSTS = frozenset(
    [
        "businesswire.com",
        "prnewswire.com",
        "prnewswire.co.uk",
        "globenewswire.com",
        "newswire.ca",
        "accesswire.com",
        "accessnewswire.com",
        "prweb.com",
        "newsfilecorp.com",
        "cision.com",
        "mfn.se",
        "eqs-news.com",
        "q4cdn.com",
        "gcs-web.com",
        "irwebpage.com",
        "equisolve.net",
    ]
)
"""Wire services and investor-relations hosts, which publish what a company hands them."""
_HEADLINES_READ = 30
_LEAST_HEADLINES = 3
_WORD = re.compile(r"[^\W_]+")


class Ownership:
    """Decided for each site from the account list, the site's name for itself, and whom its headlines name."""

    def __init__(self, subject: Subject, reads: Sequence[RouteRead]) -> None:
        self._subject = subject
        self._names = [_words(without_legal_form(name)) for name in (subject.name, *subject.aliases)]
        self._headlines: dict[str, list[str]] = defaultdict(list)
        self._titles: dict[str, list[str]] = defaultdict(list)
        self._sites = {site_of(read.final_url or read.url) for read in reads} | subject.sites
        for read in reads:
            site = site_of(read.final_url or read.url)
            self._titles[site] += filter(None, [read.page_title])
            for hit in read.hits[:_HEADLINES_READ]:
                for place in {site, site_of(hit.url)} if hit.title else ():
                    self._headlines[place].append(hit.title)
        self._decided: dict[str, bool] = {}

    def owns(self, url: str) -> bool:
        site, website = site_of(url), self._subject.website
        if site not in self._decided:
            self._decided[site] = site in self._sites and self._is_own(site)
        if self._decided[site] or site != site_of(website):
            return self._decided[site]
        # On another's site, the company may still have a folder or a subdomain.
        is_under = f"{canonical_url(url)}/".startswith(f"{canonical_url(website)}/") and self._is_profile()
        return is_under or self._resembles(host_of(url).removesuffix(site))

    def is_official(self, url: str, listed_by: RouteRead) -> bool:
        """A newsroom also links to what others wrote."""
        return self.owns(url) or (site_of(url) in RELEASE_HOSTS and self.owns(listed_by.final_url or listed_by.url))

    def _is_own(self, site: str) -> bool:
        subject = self._subject
        if site == site_of(subject.website) and site not in map(site_of, subject.newsrooms) and self._is_profile():
            return False
        if self._speaks_for_another(site):
            return False
        if site in subject.sites or self._resembles(site.partition(".")[0]):
            return True
        return self._share_naming(self._titles[site]) > 0 or self._share_naming(self._headlines[site]) >= 1 / 3

    def _is_profile(self) -> bool:
        """Whether the website is a page that names the company, on a site that does not."""
        website = self._subject.website
        if is_home_page(website):
            return False
        host, path = fold(host_of(website)), fold(urlsplit(website).path)
        in_path = [word for name in self._names for word in name if len(word) > 3 and word in path and word not in host]
        return any(not is_ordinary(word) for word in in_path) if self._resembles(host) else bool(in_path)

    def _speaks_for_another(self, site: str) -> bool:
        """Whether most headlines open with the site's name for itself, and that is not the company's."""
        headlines, label = self._headlines[site], fold(site.partition(".")[0])
        openings = Counter(word for headline in headlines for word in _words(headline)[:1])
        if len(headlines) < _LEAST_HEADLINES or not openings:
            return False
        ((brand, count),) = openings.most_common(1)
        if 2 * count < len(headlines) or len(brand) < 3 or self._resembles(brand):
            return False
        if self._resembles(label):
            is_in_title = any(brand in _words(title) for title in self._titles[site])
            is_self = is_in_title and brand not in label and not self._share_naming(self._titles[site])
        else:
            is_self = brand in label or any(brand in _words(title) for title in self._titles[site])
        return is_self and self._share_naming(headlines) < 1 / 3

    def _resembles(self, text: str) -> bool:
        """Whether a part of a domain, or a brand, could stand for the company."""
        key, ticker = fold(unaccented(text)), fold(self._subject.ticker.rpartition(":")[2].partition(".")[0])
        if not key:
            return False
        for words in filter(None, self._names):
            whole, initials = "".join(words), "".join(word[0] for word in words)
            is_telling = len(words[0]) > 2 and not is_ordinary(words[0])
            if whole in key or (len(key) > 2 and whole.startswith(key)) or (is_telling and words[0] in key):
                return True
            if len(initials) > 1 and key == initials:
                return True
        return key == ticker

    def _share_naming(self, texts: Sequence[str]) -> float:
        matcher = NameMatcher([subject := by_name_alone(self._subject)])
        return sum(matcher.names(subject, text) for text in texts) / max(len(texts), 1)


def by_name_alone(subject: Subject) -> Subject:
    """A website's domain counts as one of a company's names, which it must not while the site is in doubt."""
    return replace(subject, website="")


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(unaccented(text).casefold()) if word not in {"the", "and"}]
