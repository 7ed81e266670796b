"""topics.yaml: groups of companies, investors and themes."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from dof_core.inputs.accounts import MAX_NAME_LENGTH, split_names, tier_named, web_address
from dof_core.inputs.forms import Form
from dof_core.model.subjects import Subject, SubjectKind, Tier
from dof_core.model.text import fold, squeeze

MAX_TOPICS = 5_000
MAX_PHRASES = 50

KINDS: dict[str, SubjectKind] = {"companies": "company", "investors": "investor", "themes": "theme"}
_OPERATOR = re.compile(r'\b(?:AND|NOT)\b|(?:^|\s)-\S|\b(?:site|intitle|inurl):|\*|"\s+"')

Place = tuple[str | int, ...]


def _words(given: Any) -> Any:
    if isinstance(given, dict | list):
        raise ValueError("expected words; put them in quotes if they hold a colon or brackets")
    if not isinstance(given, str):
        raise ValueError(f"this reads as {given}, not as words; put it in quotes")
    if not fold(given):
        raise ValueError("it holds no letter or digit")
    return squeeze(given)


def _listed(given: Any) -> Any:
    """One line of names stands for a list of them."""
    return split_names([given]) if isinstance(given, str) else given


def _without_operators(query: str) -> str:
    if _OPERATOR.search(query):
        raise ValueError(f"{query!r} holds a search operator; a query is an exact phrase, or several joined by OR")
    return query


def _phrases(queries: tuple[str, ...]) -> tuple[str, ...]:
    """People write queries as they would in a search box."""
    phrases = (phrase.strip(" \"'“”()") for query in queries for phrase in query.split(" OR "))
    return tuple(dict.fromkeys(filter(fold, phrases)))


def _tier(given: Any) -> Tier:
    if tier := tier_named(str(given)):
        return tier
    raise ValueError(f"{given!r} is no tier; write 1, 2 or 3 (or daily, weekly, monthly)")


def _address(text: str) -> str:
    if text and not web_address(text):
        raise ValueError(f"{text!r} is not a web address; write one such as example.com")
    return text and web_address(text)


Words = Annotated[str, Field(max_length=MAX_NAME_LENGTH), BeforeValidator(_words)]
Query = Annotated[Words, AfterValidator(_without_operators)]
AnyTier = Annotated[Tier, BeforeValidator(_tier)]
Address = Annotated[str, AfterValidator(_address)]


class Topic(Form):
    name: Words
    tier: AnyTier | None = None
    queries: Annotated[tuple[Query, ...], Field(max_length=MAX_PHRASES), BeforeValidator(_listed)] = ()
    aliases: Annotated[tuple[Words, ...], Field(max_length=MAX_PHRASES), BeforeValidator(_listed)] = ()
    website: Address = ""
    ticker: str = Field("", max_length=20)


def _entry(given: Any) -> Any:
    """A topic is a name alone, a name with its keys beneath it, or keys that include `name`."""
    if given is None:  # A dash that is left over.
        return None
    if not isinstance(given, dict):
        return {"name": _words(given)}
    if not given or any(fold(str(key)) == "name" for key in given):
        return given
    (name, keys), *beside = given.items()
    if not isinstance(keys or {}, dict):
        raise ValueError(f"expected a name, or keys beneath {name!r}; quote a name that holds a colon")
    return {"name": name} | (keys or {}) | dict(beside)


def _entries(given: Any) -> Any:
    if isinstance(given, dict):
        return [given] if "name" in given else [{name: keys} for name, keys in given.items()]
    return _listed(given)


Members = Annotated[tuple[Annotated[Topic | None, BeforeValidator(_entry)], ...], BeforeValidator(_entries)]


class Group(Form):
    tier: AnyTier = 2
    companies: Members = ()
    investors: Members = ()
    themes: Members = ()


def _by_name(given: Any) -> Any:
    if not isinstance(given, dict):
        raise ValueError("write each group as its name and a colon, with its keys beneath it and no dash before it")
    return {name: keys or {} for name, keys in given.items()}


class TopicsFile(Form):
    groups: Annotated[dict[Annotated[str, Field(max_length=MAX_NAME_LENGTH)], Group], BeforeValidator(_by_name)] = (
        Field({})
    )

    def subjects(self) -> list[Subject]:
        return [subject for _, subject in self._placed()]

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        groups: dict[tuple[str, str], str] = {}
        for place, subject in self._placed():
            key = subject.kind, fold(subject.name)
            if key in groups:
                raise _wrong(place, f"{subject.name} is already in the group '{groups[key]}'; keep one")
            if len(groups) == MAX_TOPICS:
                raise _wrong(place, f"there are more than {MAX_TOPICS:,} topics; split them over several homes")
            if subject.kind == "theme" and (subject.website or subject.ticker):
                raise _wrong(place, f"the theme {subject.name} has a website or a ticker; list it under companies")
            groups[key] = subject.group
        return self

    def _placed(self) -> Iterator[tuple[Place, Subject]]:
        for name, group in self.groups.items():
            for heading, kind in KINDS.items():
                for index, topic in enumerate(getattr(group, heading)):
                    if topic:
                        yield ("groups", name, heading, index), _subject(topic, kind, name, group.tier)


def _subject(topic: Topic, kind: SubjectKind, group: str, tier: Tier) -> Subject:
    return Subject(
        name=topic.name,
        kind=kind,
        group=group,
        tier=topic.tier or tier,
        queries=_phrases(topic.queries),
        aliases=topic.aliases,
        website=topic.website,
        ticker=topic.ticker.upper(),
    )


def _wrong(place: Place, problem: str) -> ValidationError:
    error = PydanticCustomError("topic", "{problem}", {"problem": problem})
    return ValidationError.from_exception_data("topics", [InitErrorDetails(type=error, loc=place, input=None)])
