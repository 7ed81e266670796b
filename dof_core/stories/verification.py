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
from dof_core.stories.copies import Digest, text_overlap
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


def verify(subject: Subject, digests: Sequence[Digest], settings: MergeSettings) -> Story:
    """`digests` are one story's, in an order that does not depend on how they were found."""
    own = {digest.document for digest in digests if _is_own(subject, digest)}

    def precedence(digest: Digest) -> tuple[object, ...]:
        document = digest.document
        return (
            not document.official,
            document not in own,
            len(digests) > 1 and digest.language != ENGLISH,
            document not in own and digest.kind.is_comment,
            document not in own and not digest.kind.is_report,
            ("newsroom", "wire", "added", "news", "filing").index(document.channel) if document in own else 0,
            outlet_tier(_credit(digest) or document.host, settings),
            outlet_tier(document.host, settings),
            document.published or date.max,
            -len(document.text),
        )

    ordered = sorted(digests, key=precedence)
    origins = _origins(ordered, [subject.name if digest.document in own else "" for digest in ordered], settings)
    canonical = next((place for place, digest in enumerate(ordered) if digest.document.text.strip()), 0)
    places = [canonical, *(place for place in range(len(ordered)) if place != canonical)]
    return Story(
        documents=tuple(ordered[place].document for place in places),
        origin_names=tuple(origins[place] for place in places),
        verification="verified" if own else _label(set(origins), settings),
    )


def _is_own(subject: Subject, digest: Digest) -> bool:
    """The subject's release, on its site or on a wire. A wire also carries what others say about it."""
    document = digest.document
    if document.official:
        return True
    dateline = _WIRE.search(digest.opening[:500])
    if not dateline and document.channel != "wire":
        return False
    if sources := _SOURCE.findall(document.text[-5_000:]):
        issuer = sources[-1]
    else:
        opening = digest.opening[dateline.end() if dateline else 0 :][:400]
        issuer = " ".join(re.split(r"[,(]", opening)[0].split()[:6]) if _ANNOUNCES.search(opening) else ""
        if not digest.names.own_words.intersection(issuer.lower().removeprefix("the ").split()[:1]):
            return False
    return NameMatcher([subject]).names(subject, f"{_ANNOUNCES.split(issuer)[0].strip(' .')} announces")


def _credit(digest: Digest) -> str:
    """The agency whose report this is, by its dateline."""
    found = _CREDIT.search(digest.opening[:400]) or _TITLE_CREDIT.search(digest.document.title)
    return _AGENCIES.get(found[found.lastindex or 0].lower(), "") if found else ""


def _origins(ordered: Sequence[Digest], known: Sequence[str], settings: MergeSettings) -> list[str]:
    """A copy takes the origin of the first document that it repeats."""
    origins = []
    by_text: dict[str, str] = {}
    by_title: dict[str, tuple[Digest, str]] = {}
    originals: list[tuple[Digest, str]] = []
    for digest, given in zip(ordered, known, strict=True):
        repeated = (name for original, name in originals if text_overlap(digest, original) >= settings.text_overlap)
        copied = by_text.get(digest.text_key) or next(repeated, "")
        namesake, by_headline = by_title.get(digest.title_key, (digest, ""))
        # Two newsrooms may hit on one headline; without their texts it must be taken for a reprint.
        if digest.text_key and namesake.text_key:
            by_headline = ""
        origin = given or copied or _credit(digest) or by_headline or _stated_or_own_site(digest.document, settings)
        origins.append(origin)
        if digest.title_key.count(" ") + 1 >= _HEADLINE_WORDS:
            by_title.setdefault(digest.title_key, (digest, origin))
        if digest.text_key:
            by_text.setdefault(digest.text_key, origin)
            if not copied and len(originals) < _COMPARED_ORIGINS:
                originals.append((digest, origin))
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
