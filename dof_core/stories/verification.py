"""Who wrote each document of a story, and how well that supports it."""

import re
from collections.abc import Sequence
from datetime import date

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.language.detect import ENGLISH
from dof_core.model.rows import Verification
from dof_core.model.subjects import Subject
from dof_core.model.urls import host_of, is_web_url, site_of
from dof_core.names.matcher import NameMatcher
from dof_core.stories.copies import StoryItem, text_overlap
from dof_core.stories.documents import Document, Story

_AGENCIES = {
    "reuters": "reuters.com",
    "bloomberg": "bloomberg.com",
    "ap": "apnews.com",
    "associated press": "apnews.com",
    "afp": "afp.com",
    "dpa": "dpa.com",
    "dpa-afx": "dpa.com",
    "pti": "ptinews.com",
    "ians": "ians.in",
    "ani": "aninews.in",
    "dow jones": "wsj.com",
    "rttnews": "rttnews.com",
    "alliance news": "alliancenews.com",
    "yonhap": "yna.co.kr",
    "xinhua": "news.cn",
}
_AGENCY = "|".join(_AGENCIES)
_CREDIT = re.compile(rf"\(({_AGENCY})\)\W{{0,3}}[-–—:]|^\W*by (?:the )?({_AGENCY})\W*$", re.IGNORECASE | re.MULTILINE)
_TITLE_CREDIT = re.compile(r" By (Reuters)$")
_WIRE = re.compile(r"(?:\([\w -]{0,20}(?:wire|prweb)\)|/[\w -]{2,30}/ ?(?=--|[–—]))[\s:–—-]*", re.IGNORECASE)
_ANNOUNCES = re.compile(r"\b(?:today|announce[sd])\b", re.IGNORECASE)
_SOURCE = re.compile(r"\b(?:SOURCE:?|Source:) ([^\n]{2,80})\s*$", re.MULTILINE)
_COMPARED_ORIGINS = 30
_HEADLINE_WORDS = 4


def verify(subject: Subject, items: Sequence[StoryItem], settings: MergeSettings) -> Story:
    """`items` are one story's, in an order that does not depend on how they were found."""
    own = {item.document for item in items if _is_own(subject, item)}

    def precedence(item: StoryItem) -> tuple[object, ...]:
        document = item.document
        return (
            not document.official,
            document not in own,
            len(items) > 1 and item.language != ENGLISH,
            document not in own and item.kind.is_comment,
            document not in own and not item.kind.is_report,
            ("newsroom", "wire", "added", "news", "filing").index(document.channel) if document in own else 0,
            outlet_tier(_credit(item) or document.host, settings),
            outlet_tier(document.host, settings),
            document.published or date.max,
            -len(document.text),
        )

    ordered = sorted(items, key=precedence)
    origins = _origins(ordered, [subject.name if item.document in own else "" for item in ordered], settings)
    canonical = next((place for place, item in enumerate(ordered) if item.document.text.strip()), 0)
    places = [canonical, *(place for place in range(len(ordered)) if place != canonical)]
    return Story(
        documents=tuple(ordered[place].document for place in places),
        origin_names=tuple(origins[place] for place in places),
        verification="verified" if own else _label(set(origins), settings),
    )


def _is_own(subject: Subject, item: StoryItem) -> bool:
    """The subject's release, on its site or on a wire. A wire also carries what others say about it."""
    document = item.document
    if document.official:
        return True
    dateline = _WIRE.search(item.opening[:500])
    if not dateline and document.channel != "wire":
        return False
    if sources := _SOURCE.findall(document.text[-5_000:]):
        issuer = sources[-1]
    else:
        opening = item.opening[dateline.end() if dateline else 0 :][:400]
        issuer = " ".join(re.split(r"[,(]", opening)[0].split()[:6]) if _ANNOUNCES.search(opening) else ""
        if not item.names.own_words.intersection(issuer.lower().removeprefix("the ").split()[:1]):
            return False
    return NameMatcher([subject]).names(subject, f"{_ANNOUNCES.split(issuer)[0].strip(' .')} announces")


def _credit(item: StoryItem) -> str:
    """The agency whose report this is, by its dateline."""
    found = _CREDIT.search(item.opening[:400]) or _TITLE_CREDIT.search(item.document.title)
    return _AGENCIES.get(found[found.lastindex or 0].lower(), "") if found else ""


def _origins(ordered: Sequence[StoryItem], known: Sequence[str], settings: MergeSettings) -> list[str]:
    """A copy takes the origin of the first document that it repeats."""
    origins = []
    by_text: dict[str, str] = {}
    by_title: dict[str, tuple[StoryItem, str]] = {}
    originals: list[tuple[StoryItem, str]] = []
    for item, given in zip(ordered, known, strict=True):
        repeated = (name for original, name in originals if text_overlap(item, original) >= settings.text_overlap)
        copied = by_text.get(item.text_key) or next(repeated, "")
        namesake, by_headline = by_title.get(item.title_key, (item, ""))
        # Two newsrooms may hit on one headline; without their texts it must be taken for a reprint.
        if item.text_key and namesake.text_key:
            by_headline = ""
        origin = given or copied or _credit(item) or by_headline or _stated_or_own_site(item.document, settings)
        origins.append(origin)
        if item.title_key.count(" ") + 1 >= _HEADLINE_WORDS:
            by_title.setdefault(item.title_key, (item, origin))
        if item.text_key:
            by_text.setdefault(item.text_key, origin)
            if not copied and len(originals) < _COMPARED_ORIGINS:
                originals.append((item, origin))
    return origins


def _stated_or_own_site(document: Document, settings: MergeSettings) -> str:
    host = host_of(document.stated_url) if is_web_url(document.stated_url) else document.host
    return _listed(host, (*settings.tier_1_outlets, *settings.tier_2_outlets)) or site_of(host)


def _listed(host: str, outlets: Sequence[str]) -> str:
    return next((outlet for outlet in outlets if f".{host}".endswith(f".{outlet}")), "")


def outlet_tier(host: str, settings: MergeSettings) -> int:
    return 1 if _listed(host, settings.tier_1_outlets) else 2 if _listed(host, settings.tier_2_outlets) else 3


def _label(origins: set[str], settings: MergeSettings) -> Verification:
    tiers = [outlet_tier(origin, settings) for origin in origins]
    if tiers.count(1) >= settings.high_tier_1_origins or len(tiers) - tiers.count(3) >= settings.high_tier_2_origins:
        return "high"
    return "medium" if len(origins) >= settings.medium_origins else "single_source"
