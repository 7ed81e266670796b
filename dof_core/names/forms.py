"""The ways in which a subject may be written, each with how ambiguous it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from dof_core.language import legal_forms
from dof_core.language.wordlists import word_set
from dof_core.model.subjects import Subject
from dof_core.model.text import squeeze
from dof_core.model.urls import site_of
from dof_core.names import vocabulary as v
from dof_core.names.background import home_country, industries_of
from dof_core.names.lexicon import is_everyday, is_given_name, is_nationality, is_ordinary, is_proper
from dof_core.names.words import Words, key_of, unaccented

FormKind = Literal["name", "word", "acronym", "contraction", "ticker", "phrase"]
"""A name is distinctive; a word also means other things or people; a phrase is a theme, in any case.

A contraction counts only with a capital inside it, as "OrvTess" has for Orvik Tessaly.
"""

_BRACKETS = re.compile(r"\s*\(([^()]*)\)")
_LEGAL_NEXT = re.compile(
    rf"(?:(?:,? (?:&|and))?,? (?=(?-i:[A-Z]|plc|inc))(?:{legal_forms.LEGAL_FORM})"
    r"(?![\w-])(?:\.(?=[ ,']))?){1,3}",
    re.IGNORECASE,
)
_DOMAIN_PADDING = re.compile(r"^(?:the|about|group[eo]?|gruppo)|(?:group|inc|corp|corporation|company|plc|ltd|hq)$")
_DOMAIN_CALLS = ("get", "join", "try", "use", "go", "my", "at", "weare")
"""What a company puts before its name where the plain domain was taken."""
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])")
_SPOKEN_LEGAL_FORMS = frozenset({"limited", "ltd", "corporation", "company"})
_LEGAL_FAMILIES = (
    ("inc", "incorporated", "corp", "corporation", "co", "company", "cos", "companies", "llc", "lp"),
    ("ltd", "limited", "plc", "publiclimitedcompany"),
    ("ag", "se", "aktiengesellschaft", "sa", "societeanonyme", "societeeuropeenne"),
)
_CLIPPINGS = {"scientific": "sci", "pharmaceuticals": "pharma", "technologies": "tech", "international": "intl"}
_LINKS = word_set("names.links")


@dataclass(frozen=True, slots=True)
class NameForm:
    key: str
    kind: FormKind
    ambiguity: int = 0
    """How readily it means something else, from 0. What each level costs is fitted with the other evidence."""


@dataclass(frozen=True, slots=True)
class Names:
    forms: tuple[NameForm, ...]
    given: frozenset[str]
    """The name and the aliases, without legal forms. Every other form is derived."""
    own_words: frozenset[str]
    brand: str
    """The name in the website's domain."""
    ticker: str
    listed_abroad: bool
    takes_article: bool
    legal_family: str
    industries: frozenset[str]
    country: str
    excluded: frozenset[str] = frozenset()
    """The keys of other companies' names, within which no form means this one."""

    def is_same_company(self, other: "Names") -> bool:
        """As when a company is both an account and a topic, or two accounts share a website."""
        if self.brand and other.brand:
            return self.brand == other.brand
        families = {self.legal_family, other.legal_family} - {""}
        return self is other or (len(families) < 2 and not self.given.isdisjoint(other.given))


def legal_family(form: str) -> str:
    """The press writes Inc, Corp and Co for one another, but not for plc or AG."""
    return next((family[0] for family in _LEGAL_FAMILIES if form in family), form)


def without_legal_form(name: str) -> str:
    """`The Kroger Co.` gives `Kroger`."""
    name = legal_forms.without_legal_form(squeeze(_BRACKETS.sub("", name)) or name.strip())
    return re.sub(r"^the (?=\S)", "", name, flags=re.IGNORECASE)


def end_of_legal_form(text: str, end: int) -> int:
    """Where a name that stops at `end` stops with the legal form that follows it, if any."""
    return found.end() if (found := _LEGAL_NEXT.match(text, end)) else end


def search_names(subject: Subject) -> list[str]:
    """The exact phrases to search for: the name, a short form that is safe alone, a bracketed acronym, aliases."""
    if subject.kind == "theme":
        return list(dict.fromkeys(subject.queries or (subject.name, *subject.aliases)))
    name, names = without_legal_form(subject.name), names_of(subject)
    safe = {form.key for form in names.forms if _is_searchable(form, names)}
    words = name.split()
    parts = (" ".join(words[:count]).rstrip(",") for count in range(1, len(words)))
    short = next((part for part in (*parts, *words[1:]) if key_of(part) in safe), "")
    acronym = names.brand.upper() if NameForm(names.brand, "acronym") in names.forms and len(names.brand) > 2 else ""
    bracketed = [inner for inner in _BRACKETS.findall(subject.name) if _is_other_name(inner)]
    phrases = [name, short or acronym, *bracketed, *map(without_legal_form, subject.aliases), *subject.queries]
    distinct: dict[str, str] = {}
    for phrase in phrases:
        distinct.setdefault(key_of(phrase), phrase)
    return [phrase for key, phrase in distinct.items() if key]


def _is_searchable(form: NameForm, names: Names) -> bool:
    if form.kind == "ticker" or form.ambiguity > 1 or len(form.key) < 3:
        return False
    return form.kind != "word" or form.key == names.brand or not (" " in form.key or is_ordinary(form.key))


@lru_cache(maxsize=16_384)
def names_of(subject: Subject) -> Names:
    bracketed = [inner for inner in _BRACKETS.findall(subject.name) if _is_other_name(inner)]
    others = [*subject.aliases, *subject.queries, *bracketed]
    symbol, _, market = subject.ticker.rpartition(":")[2].strip().partition(".")
    ticker, core = key_of(symbol), key_of(without_legal_form(subject.name))
    brand = _brand_of(subject.website, core.partition(" ")[0])
    if subject.kind == "theme":
        found = [form for phrase in (subject.name, *others) for form in _phrases(phrase)]
    else:
        written = Words.of(without_legal_form(subject.name)).written
        found = [*_whole_name(subject.name, brand), *_beginnings(written, brand), *_inner_parts(written, brand, ticker)]
        found += [*_domain_names(core.split(), brand), *_acronyms(subject.name, brand, ticker)]
        # The user vouches for an alias, so it is less doubtful than a name that was derived.
        found += [
            replace(form, ambiguity=min(form.ambiguity, 1)) for other in others for form in _whole_name(other, brand)
        ]
        found += [*_contractions(core.split(), ticker), NameForm(ticker, "ticker")]
    own_words = key_of(" ".join((subject.name, *others))).split()
    return Names(
        forms=tuple(dict.fromkeys(form for form in found if form.key)),
        given=frozenset({core, *(key_of(without_legal_form(other)) for other in others)}),
        own_words=frozenset(own_words) - _LINKS,
        brand=brand,
        ticker=ticker,
        listed_abroad=market.upper() not in {"", "A", "B"},
        takes_article=own_words[:1] == ["the"],
        legal_family=legal_family(_legal_form_of(subject.name)),
        industries=industries_of(key_of(f"{subject.vertical} {subject.name}").split()),
        country=home_country(subject.country, market),
        excluded=frozenset(_excluded_key(name, found) for name in subject.excluded_names),
    )


def _excluded_key(name: str, own_forms: list[NameForm]) -> str:
    """The legal form stays only where it is all that tells the two companies apart."""
    bare = key_of(without_legal_form(name))
    return key_of(name) if any(form.key == bare for form in own_forms) else bare


def _legal_form_of(name: str) -> str:
    found = legal_forms.AT_THE_END.search(squeeze(_BRACKETS.sub("", name)))
    return key_of(found[0]).removeprefix("& ").replace(" ", "") if found else ""


def _is_other_name(bracketed: str) -> bool:
    key = key_of(bracketed)
    letters = key.replace(" ", "")
    is_region = key in v.PLACES or letters in v.REGION_CODES or len(letters) < 3
    return bracketed.isupper() and not is_region and ":" not in bracketed and letters not in v.ABBREVIATIONS


def _phrases(phrase: str) -> Iterator[NameForm]:
    key = key_of(phrase)
    if phrase.isupper() and len(key) <= 5:
        yield NameForm(key, "acronym")
    elif key:
        singular = re.sub(r"(?<=\w{3})ies$", "y", key) if key.endswith("ies") else re.sub(r"(?<=\w\w[^s])s$", "", key)
        plural = re.sub(r"(?<=[^aeiou])y$", "ie", singular) + "s"
        for spelling in (key, singular, plural):
            yield NameForm(spelling, "phrase")
            yield NameForm(re.sub(r"(?<=\w{3})er(s?)\b", r"re\1", spelling), "phrase")
            yield NameForm(re.sub(r"(?<=\w{3})re(s?)\b", r"er\1", spelling), "phrase")


def _whole_name(name: str, brand: str) -> Iterator[NameForm]:
    core = without_legal_form(name)
    key = key_of(core)
    if " " not in key:
        yield _single_word(core, brand, is_whole=True)
    else:
        yield NameForm(key, "acronym" if core.isupper() and len(core) <= 4 else "name")
    for spelling in _respellings(unaccented(core)) - {key}:
        yield NameForm(spelling, "word", 2) if is_ordinary(spelling) else NameForm(spelling, "name")


def _respellings(name: str) -> set[str]:
    """ExxonMobil and Exxon Mobil, JP Morgan and J.P. Morgan, McDonald's and McDonalds, Walmart and Wal-Mart."""
    words = key_of(name).split()
    parted = key_of(_HUMP.sub(" ", name))
    found = {re.sub(r"\b(\w) (?=\w\b)", r"\1", parted) if "&" not in parted else parted}
    if len(words) == 1 and all(map(is_ordinary, parted.split())):
        found.clear()
    else:
        found.add(parted)
    if len(words) == 3 and words[1] == "&" and words[0] != words[2] and min(len(words[0]), len(words[2])) > 3:
        found.add(f"{words[0]} {words[2]}")
    if len(words) == 2 and words[1] in _CLIPPINGS:
        found.add(f"{words[0]} {_CLIPPINGS[words[1]]}")
    if len(words) > 1 and "&" not in words and len("".join(words)) > 4:
        found.add("".join(words))
    if re.match(r"[A-Z]{2}[A-Z][a-z]", name):
        found.add(f"{parted[0]} {parted[1:]}")
    if len(words) == 1 and not is_ordinary(word := words[0]):
        cuts = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 3)]
        found.update(f"{head} {tail}" for head, tail in cuts if is_ordinary(tail) and not is_ordinary(head))
    return {re.sub(r" s\b", "s", name) for name in found} | found


def _single_word(written: str, brand: str, *, is_whole: bool) -> NameForm:
    """The holder of a word's own domain is the likeliest bearer of that name."""
    key = key_of(written)
    is_vouched = is_whole or key in {brand, _bare(brand)}
    if written.isupper() and (len(key) <= 3 or (len(key) == 4 and is_ordinary(key))):
        is_doubtful = (
            key in v.ABBREVIATIONS or key in v.LEGAL_FORMS or len(key) == 1 or (len(key) == 2 and not is_vouched)
        )
        return NameForm(key, "acronym", 5 if key in v.SMALL_WORDS else 2 if is_doubtful else 0)
    if key in v.DESCRIPTORS or key == "news":
        return NameForm(key, "word", 6)
    if key in v.MARKET_INDEXES or key in v.PLACES or is_given_name(key):
        return NameForm(key, "word", 1 if is_given_name(key) and is_whole else 3)
    if _HUMP.search(written):
        return NameForm(key, "name")
    if is_ordinary(key):
        return NameForm(key, "word", 1 if key == brand else 2 if is_vouched else 3 + is_everyday(key))
    if is_vouched:
        return NameForm(key, "word", 0) if is_proper(key) else NameForm(key, "name")
    return NameForm(key, "word", 2 if is_proper(key) else 1)


def _bare(brand: str) -> str:
    return bare if len(bare := _DOMAIN_PADDING.sub("", brand)) > 1 else brand


def _beginnings(written: list[str], brand: str) -> Iterator[NameForm]:
    words = key_of(" ".join(written)).split()
    for count in range(1, len(words)):
        start, rest, key = words[:count], words[count:], " ".join(words[:count])
        is_brand = "".join(start) in {brand, _bare(brand)}
        if start[-1] in _LINKS or rest[0] == "s" or max(map(len, start)) == 1 or (key in v.PLACES and not is_brand):
            continue
        drops_little = all(word in v.DESCRIPTORS or word in _LINKS for word in rest)
        if count == 1:
            yield from _first_word(written[0], rest, brand, is_brand=is_brand, drops_little=drops_little)
        elif rest[0] != "of" or is_brand:
            is_plain = all(is_ordinary(word) or word in v.PLACES or word in _LINKS for word in start)
            if is_brand or set(rest) <= v.HOLDING_WORDS or (drops_little and not is_plain):
                yield from _whole_name(" ".join(written[:count]), brand)
            else:
                yield NameForm(key, "word", 2 if is_plain and not drops_little else 1)


def _first_word(written: str, rest: list[str], brand: str, *, is_brand: bool, drops_little: bool) -> Iterator[NameForm]:
    key = written.lower()
    if key in v.DESCRIPTORS or key in v.HONORIFICS or is_nationality(key) or (rest[0] == "&" and len(key) < 3):
        return
    if key in v.GENERIC_OPENINGS:
        if is_brand:
            yield NameForm(key, "word", 3)
    elif is_brand or _HUMP.search(written):
        yield from _whole_name(written, brand)
    elif drops_little:
        yield _single_word(written, brand, is_whole=set(rest) <= v.HOLDING_WORDS and not is_ordinary(key))
    elif not is_ordinary(key) and not is_given_name(key) and rest != ["&", key]:
        yield NameForm(key, "word", 3) if rest[0] == "&" else _single_word(written, brand, is_whole=False)


def _inner_parts(written: list[str], brand: str, ticker: str) -> Iterator[NameForm]:
    """The part that the domain keeps, or the founder's surname."""
    words = key_of(" ".join(written)).split()
    for first, word in enumerate(words[1:], 1):
        if word in _LINKS or word in v.DESCRIPTORS or (is_given_name(word) and word != brand) or len(word) == 1:
            continue
        ends = [end for end in range(first + 1, len(words) + 1) if "".join(words[first:end]) in {brand, _bare(brand)}]
        is_traded_so = len(ticker) > 2 and word.startswith(ticker) and not is_ordinary(word)
        if ends:
            yield from _whole_name(" ".join(written[first : ends[0]]), brand)
        elif is_traded_so or all(is_given_name(before) or len(before) == 1 for before in words[:first]):
            yield _single_word(written[first], brand, is_whole=is_traded_so)


def _brand_of(website: str, first_word: str) -> str:
    """The name in the website's domain. A page on another's site has none."""
    labels = [key_of(label).replace(" ", "") for label in site_of(website).split(".")] if website else [""]
    # A company that lets others publish under its domain is on the list of public suffixes itself.
    brand = next((label for label in labels[:-1] if len(first_word) > 3 and first_word in label), labels[0])
    if len(first_word) > 3 and first_word not in brand and first_word in "".join(website.lower().split("/")[3:]):
        return ""
    return first_word if brand in {call + first_word for call in _DOMAIN_CALLS} else brand


def _domain_names(words: list[str], brand: str) -> Iterator[NameForm]:
    """A trading name that only the domain shows, in one word or two."""
    brand = _bare(brand)
    if len(words) > 1 and len(clipped := brand.removeprefix(words[0])) > 3 and words[1].startswith(clipped):
        yield NameForm(f"{words[0]} {clipped}", "name")
    if len(brand) > 4 and not is_ordinary(brand) and brand not in "".join(words):
        yield NameForm(brand, "word", 0)
        for head, tail in ((brand[:cut], brand[cut:]) for cut in range(2, len(brand) - 1)):
            is_known = head in words or tail in words or tail in v.DESCRIPTORS or head in v.PLACES
            if is_known and head not in v.ABBREVIATIONS:
                yield NameForm(f"{head} {tail}", "word", 1)


def _contractions(words: list[str], ticker: str) -> Iterator[NameForm]:
    """The beginnings of a name's two words run together. A long ticker may show how the company itself does it."""
    if len(words) != 2 or not all(map(str.isalpha, words)):
        return
    first, second = words
    keys = [ticker] if len(ticker) > 4 and ticker.startswith(first[:3]) else []
    if second not in v.DESCRIPTORS:
        keys += [first[:a] + second[:b] for a in (3, 4) for b in (3, 4, 5) if a < len(first) and b < len(second)]
    yield from (NameForm(key, "contraction") for key in keys if not is_ordinary(key))


def has_inner_capital(written: str) -> bool:
    return bool(_HUMP.search(written))


def _acronyms(name: str, brand: str, ticker: str) -> Iterator[NameForm]:
    words = [word for word in key_of(without_legal_form(name)).split() if word != "s"]
    legal, brand, ticker = key_of(name).rpartition(" ")[2], _bare(brand), re.sub(r"\W", "", ticker)
    for used in (words, words[:-1]) if words and words[-1] in v.HOLDING_WORDS else (words,):
        letters = "".join(word[0] for word in used if word not in _LINKS)
        if len(letters) < 2:
            continue
        if len(used) >= 3 and used[1] == "&" and len(used[0]) > 2 and set(used[3:]) <= v.DESCRIPTORS:
            key = f"{letters[0]} & {letters[1]}"
            is_vouched = not {letters[:2], f"{letters[0]}n{letters[1]}"}.isdisjoint((brand, ticker))
            yield NameForm(key, "acronym", 0 if is_vouched and key not in v.ABBREVIATIONS else 3)
        if len(used) == 3 and used[:2] == ["bank", "of"]:
            yield NameForm(f"bof{letters[1]}", "name")
        for key in (letters, letters + legal[0]) if legal in _SPOKEN_LEGAL_FORMS else (letters,):
            if (
                ambiguity := _ambiguity_of_initials(key, brand, ticker, keeps_limited=legal[0] == key[-1] == "l")
            ) is not None:
                yield NameForm(key, "acronym", ambiguity)
    is_initials = 2 <= len(brand) <= 4 and brand.isalpha() and brand not in words
    if is_initials and brand not in v.ABBREVIATIONS and not is_ordinary(brand):
        yield NameForm(brand, "acronym", 0 if len(brand) > 2 or brand == ticker else 3)


def _ambiguity_of_initials(key: str, brand: str, ticker: str, *, keeps_limited: bool) -> int | None:
    """Initials are in use where the domain or the ticker repeats them, or by the Indian custom of keeping the L."""
    if key in v.ABBREVIATIONS or key in v.SMALL_WORDS:
        return 4 if key in {brand, ticker} else None
    if key == ticker and brand.startswith(key):
        return 0
    if key == brand:
        return 0 if len(key) > 2 else 3
    if key == ticker:
        return max(4 - len(key), 0)
    if len(key) < 3 or is_ordinary(key):
        return None
    return 0 if keeps_limited and len(key) > 3 else 1 if keeps_limited or len(key) > 3 else 3
