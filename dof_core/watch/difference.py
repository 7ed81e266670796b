"""The typed difference between two versions of a page. Rules see nothing else."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import filterfalse
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from dof_core.language.money import find_money
from dof_core.language.roles import same_title, title_words
from dof_core.language.wordlists import has
from dof_core.model.hashing import digest
from dof_core.model.surfaces import Surface
from dof_core.watch.content import Content, Entity, Location, NewsItem, Person, Plan, Product, Vacancy, plain_key
from dof_core.watch.extract.pricing.prices import prices_in
from dof_core.watch.text_change import PageSentence, TextChange, body_keys, compare_text, meaningful_words

Listed = TypeVar("Listed", bound=Entity)

_OLD_NEWS = timedelta(days=14)
_MAX_RESPELLINGS = 50


@dataclass(frozen=True, slots=True)
class Changes(Generic[Listed]):
    added: tuple[Listed, ...] = ()
    removed: tuple[Listed, ...] = ()
    altered: tuple[tuple[Listed, Listed], ...] = ()
    """Before and after: a person's title, a plan's price."""
    before: int = 0

    @property
    def count(self) -> int:
        return len(self.added) + len(self.removed) + len(self.altered)

    @property
    def after(self) -> int:
        return self.before + len(self.added) - len(self.removed)


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    surface: Surface
    old: Content
    new: Content
    text: TextChange
    people: Changes[Person]
    plans: Changes[Plan]
    products: Changes[Product]
    locations: Changes[Location]
    jobs: Changes[Vacancy]
    items: Changes[NewsItem]

    @property
    def entity_count(self) -> int:
        return sum(c.count for c in (self.people, self.plans, self.products, self.locations, self.jobs, self.items))

    @property
    def is_retitled(self) -> bool:
        before, after = (set(meaningful_words(content.title)) for content in (self.old, self.new))
        return bool(before and after) and before != after


def compare(old: Content, new: Content, surface: Surface, old_day: date | None = None) -> Difference:
    """`old_day` is when the old version was seen: an item dated well before then is no news."""
    text = compare_text(old, new)
    if surface == "pricing":
        text = _pricing_text(text, old, new)
    text = _without_restyled_titles(text, old, new)
    sides = _Sides(old, new)
    people = sides.changes(
        old.people, new.people, lambda a, b: bool(a.title and b.title) and not same_title(a.title, b.title)
    )
    return Difference(
        surface=surface,
        old=old,
        new=new,
        text=text,
        people=_without_respellings(_shown_retitlings(people, text)),
        plans=sides.changes(old.plans, new.plans, _is_repriced),
        products=sides.changes(old.products, new.products),
        locations=sides.changes(old.locations, new.locations),
        jobs=_without_reposts(sides.changes(old.jobs, new.jobs)),
        items=_news(old, new, old_day),
    )


def meaning_key(content: Content) -> str:
    """Equal for two versions that differ only in order, furniture, dates, counters or tokens."""
    entities = sorted(item.key if isinstance(item, NewsItem) else repr(item) for item in content.entities)
    return digest(meaningful_words(content.title), content.complete, content.loading, *entities, *body_keys(content))


class _Sides:
    def __init__(self, old: Content, new: Content) -> None:
        self._old, self._new = old, new

    def changes(
        self, old: Sequence[Listed], new: Sequence[Listed], differs: Callable[[Listed, Listed], bool] | None = None
    ) -> Changes[Listed]:
        before, after = {e.key: e for e in old}, {e.key: e for e in new}
        added = _unseen([e for e in new if e.key not in before], self._old, self._new)
        removed = _unseen([e for e in old if e.key not in after], self._new, self._old)
        # A list that was partly hidden, or not there at all, is no measure of what is new.
        is_first_sight = not old and len(new) >= 3 and not self._old.states_empty and not isinstance(new[0], Vacancy)
        if is_first_sight or (self._new.complete and not self._old.complete):
            added = ()
        altered = tuple((before[e.key], e) for e in new if differs and e.key in before and differs(before[e.key], e))
        return Changes(added, removed if self._new.complete else (), altered, len(before))


def _unseen(entities: list[Listed], other: Content, own: Content) -> tuple[Listed, ...]:
    """A name that the other version prints just as often was there too: the reader missed it."""
    if not entities or not other.blocks:
        return tuple(entities)
    there, here = _printed(other), _printed(own)

    def is_printed(entity: Listed) -> bool:
        name = plain_key(entity.title if isinstance(entity, Vacancy) else entity.name)
        return there[name] >= max(here[name], 1)

    return tuple(entity for entity in entities if not is_printed(entity))


def _printed(content: Content) -> Counter[str]:
    """Every run of words that opens a short line."""
    lines = (block.text.split() for block in content.blocks if len(block.text) < 200)
    return Counter(
        key for words in lines for key in {plain_key(" ".join(words[:n])) for n in range(1, 13)[: len(words)]}
    )


def _without_restyled_titles(text: TextChange, old: Content, new: Content) -> TextChange:
    """A title that only became its initials changes no word that counts."""
    before = {person.key: person.title for person in old.people}
    pairs = [(before[p.key], p.title) for p in new.people if before.get(p.key, p.title) != p.title]
    titles = {title for pair in pairs if same_title(*pair) for title in pair}
    return _without(text, lambda passage: passage.text in titles)


def _without(text: TextChange, is_left_out: Callable[[PageSentence], bool]) -> TextChange:
    removed, added = (tuple(filterfalse(is_left_out, side)) for side in (text.removed, text.added))
    return replace(text, removed=removed, added=added)


def _shown_retitlings(people: Changes[Person], text: TextChange) -> Changes[Person]:
    """Where no text changed and one title holds the other, the reader only cut it differently."""
    kept = ((a, b) for a, b in people.altered if text.words or not _is_part(a.title, b.title))
    return replace(people, altered=tuple(kept))


def _is_part(one: str, other: str) -> bool:
    ours, theirs = title_words(one, other), title_words(other, one)
    return ours < theirs or theirs < ours


def _without_respellings(people: Changes[Person]) -> Changes[Person]:
    """Rob who becomes Robert, or a corrected surname, in the same job, is one person."""
    if len(people.added) > _MAX_RESPELLINGS:
        return people
    same = [(a, b) for a in people.removed for b in people.added if _is_respelt(a, b) and same_title(a.title, b.title)]
    known = {person for pair in same for person in pair}
    added, removed = (tuple(p for p in listed if p not in known) for listed in (people.added, people.removed))
    return replace(people, added=added, removed=removed)


def _is_respelt(old: Person, new: Person) -> bool:
    before, after = old.name.casefold().split(), new.name.casefold().split()
    is_shortened = before[-1] == after[-1] and before[0][:3] == after[0][:3]
    return is_shortened or set(before) < set(after) or set(before) > set(after) or fuzz.ratio(old.key, new.key) >= 90


def _is_repriced(old: Plan, new: Plan) -> bool:
    if not old.price or not new.price or old.price.amount == new.price.amount:
        return False
    if not old.price.amount or not new.price.amount:
        return True
    is_toggled = old.price in new.prices and new.price in old.prices
    return old.price.basis == new.price.basis and not is_toggled


def _without_reposts(jobs: Changes[Vacancy]) -> Changes[Vacancy]:
    """A job that was taken down and posted again under a new id did not change."""

    def net(listed: tuple[Vacancy, ...], others: tuple[Vacancy, ...]) -> tuple[Vacancy, ...]:
        spare = Counter(plain_key(job.name) for job in others)
        kept = []
        for job in listed:
            spare[name := plain_key(job.name)] -= 1
            if spare[name] < 0:
                kept.append(job)
        return tuple(kept)

    return replace(jobs, added=net(jobs.added, jobs.removed), removed=net(jobs.removed, jobs.added))


def _news(old: Content, new: Content, old_day: date | None) -> Changes[NewsItem]:
    keys, titles = {item.key for item in old.items}, {plain_key(item.name) for item in old.items}
    newest = max((item.published for item in old.items), default="")
    still_listed = {plain_key(item.name) for item in new.items if item.key in keys}

    def is_known(item: NewsItem) -> bool:
        """An old title at a new address has moved, unless it recurs, as a dividend's does, above the earlier one."""
        title = plain_key(item.name)
        return item.key in keys or (title in titles and not (title in still_listed and item.published > newest))

    oldest = (old_day - _OLD_NEWS).isoformat() if old_day else ""
    added = tuple(item for item in new.items if not is_known(item) and (item.published or oldest) >= oldest)
    return Changes(added if old.items or len(added) < 3 else (), before=len(old.items))


def _pricing_text(text: TextChange, old: Content, new: Content) -> TextChange:
    """Without sums shown in another currency or period, and with features that moved from one plan to another."""
    if _is_restated(text):
        return _without(text, _is_about_price)
    before = {plan.key: plan for plan in old.plans}
    pairs = [
        (before[plan.key], plan) for plan in new.plans if plan.key in before and plan.terms and before[plan.key].terms
    ]
    if text.words or not pairs:
        return text
    return replace(text, removed=_terms_lost(pairs), added=_terms_lost([(b, a) for a, b in pairs]))


def _terms_lost(pairs: list[tuple[Plan, Plan]]) -> tuple[PageSentence, ...]:
    lost = []
    for one, other in pairs:
        kept = {"".join(meaningful_words(term, True)) for term in other.terms}
        words = ((term, meaningful_words(term, True)) for term in one.terms)
        lost += [
            PageSentence(term, one.name, tuple(one.key + word for word in said), True)
            for term, said in words
            if "".join(said) not in kept
        ]
    return tuple(lost)


def _bases(passages: Sequence[PageSentence]) -> tuple[set[str], set[tuple[str, str]]]:
    """The currencies and periods that these lines speak of."""
    currencies = {found.currency for passage in passages for found in find_money(passage.text)}
    stated = (price for p in passages for price in prices_in(p.text if find_money(p.text) else f"$1 {p.text}"[:60]))
    return currencies, {(price.period, price.billing) for price in stated if price.period}


def _is_restated(text: TextChange) -> bool:
    (old_currencies, old_periods), (new_currencies, new_periods) = _bases(text.removed), _bases(text.added)
    other_period = bool(new_periods or old_periods) and old_periods.isdisjoint(new_periods)
    return bool(old_currencies and new_currencies) and (old_currencies != new_currencies or other_period)


def _is_about_price(passage: PageSentence) -> bool:
    return bool(find_money(passage.text)) or (len(passage.words) < 16 and has("plans.basis", passage.text))
