"""How much a difference means, from 0 to 1: the weightiest thing in it decides."""

from dof_core.language.money import find_money
from dof_core.language.places import is_address
from dof_core.language.wordlists import has, label_of
from dof_core.watch.difference import Difference
from dof_core.watch.extract.names import is_title, person_name
from dof_core.watch.text_change import PageSentence

_ANY_ENTITY = 0.45
_BY_SENIORITY = {"chief_executive": 0.85, "officer": 0.7, "executive": 0.5, "": _ANY_ENTITY}
_LEGAL = {"legal_terms", "legal_privacy", "security"}
_ORDINARY_WORDS = {"homepage": 25, "pricing": 25, "about": 8, "careers": 12, "locations": 8, "products": 12}
"""Changed words that are meaningful in themselves; 20 on other surfaces."""
_ORDINARY_SHARE = 0.15


def significance(change: Difference) -> float:
    return round(min(max(_of_entities(change), text_significance(change)), 1), 3)


def _of_entities(change: Difference) -> float:
    people, plans, jobs = change.people, change.plans, change.jobs
    moved = (*people.added, *people.removed)
    reranked = [person for old, new in people.altered if old.rank != new.rank for person in (old, new)]
    scores = [_BY_SENIORITY[person.rank] for person in (*moved, *reranked)]
    for old, new in plans.altered:
        if old.price and new.price:
            scores.append(0.6 + min(abs(new.price.amount / (old.price.amount or 0.01) - 1), 0.5) / 2)
    for listed, least in ((people, 0.45), (plans, 0.55), (change.products, 0.5), (change.locations, 0.55)):
        if listed.count:
            scores.append(least + 0.25 * min(listed.count / max(listed.before, 5), 1))
    if jobs.count:
        scores.append(0.42 + 0.4 * min(jobs.count / max(jobs.before, 10), 1))
    scores += [0.6 if label_of("events.item_types", item.name) else _ANY_ENTITY for item in change.items.added]
    if change.items.count >= 3:
        scores.append(0.5)
    if change.surface == "homepage" and change.is_retitled:
        scores.append(0.5)
    return max(scores, default=0)


def text_significance(change: Difference) -> float:
    text = change.text
    if not (words := text.words):
        return 0
    if change.surface in _LEGAL:
        is_meaningful = any(_is_clause(passage) for passage in text.passages) or words >= 4
        return 0.45 + min(words / 1000, 0.15) + 0.5 * text.share if is_meaningful else 0.2
    weight = max(words / _ORDINARY_WORDS.get(change.surface, 20), text.share / _ORDINARY_SHARE * (words > 2))
    if weight >= 1 or any(_is_telling(passage, change) for passage in text.passages):
        return 0.4 + 0.44 * text.share + min(words / 2000, 0.1) * (1 - text.share)
    return 0.39 * weight


def _is_clause(passage: PageSentence) -> bool:
    return len(passage.words) >= 4 or any(map(str.isdigit, passage.key))


def _is_telling(passage: PageSentence, change: Difference) -> bool:
    """A few words are enough where they are what the page is for."""
    text = passage.text
    match change.surface:
        case "pricing":
            # A short line that only appears or goes, such as "Start your free trial", is a call to action.
            sides = (change.text.added, change.text.removed)
            is_reworded = all(any(has("plans.offer", other.text) for other in side) for side in sides)
            is_offer = has("plans.offer", text) and (is_reworded or len(passage.words) > 9)
            return passage.is_term or is_offer or bool(find_money(text))
        case "leadership":
            return is_title(text) or bool(person_name(text))
        case "about" | "locations":
            return is_address(text)
        case "careers":
            return is_title(text) and has("roles.jobs", text)
        case "status":
            return has("page.incident", text)
        case "api":
            return has("page.breaking", text)
    return False
