"""The jobs that a careers page lists in its own markup."""

from collections import defaultdict

from dof_core.language.places import country_in
from dof_core.language.wordlists import has
from dof_core.reading.dom.layout import Block, Layout, join_pieces
from dof_core.watch.content import Vacancy, plain_key
from dof_core.watch.extract.names import is_title, person_name


def read_jobs(layout: Layout) -> tuple[Vacancy, ...]:
    lists: dict[object, list[Block]] = defaultdict(list)
    for line in layout.blocks:
        is_shown = line.zone == "body" or (line.zone == "aside" and line.box.tag == "button")
        if is_shown and line.index == line.box.start and len(_title(line)) < 110:
            look = line.box.shape, line.inner.tag, line.box.parent and line.box.parent.tag, _is_linked(line)
            lists[look].append(line)
    best = max((_jobs(layout, heads) for heads in lists.values()), key=len, default=[])
    return tuple({job.key: job for job in best}.values())


def _title(line: Block) -> str:
    first = join_pieces(line.pieces[:1])
    return first if has("roles.jobs", first) else line.text


def _is_linked(line: Block) -> bool:
    return has("page.job_links", line.inner.link or "")


def _is_role(line: Block) -> bool:
    title = _title(line)
    return is_title(title) and has("roles.jobs", title) and not title.endswith(".") and len(title.split()) <= 12


def _jobs(layout: Layout, heads: list[Block]) -> list[Vacancy]:
    roles = [head for head in heads if _is_role(head) and not _is_colleague(layout, head)]
    if not roles:
        return []
    # Where a list is plainly of jobs, a title with no known word in it is one too.
    if len(roles) >= max(0.6 * len(heads), 2):
        roles = [head for head in heads if _is_role(head) or (_is_linked(head) and not has("page.generic", head.text))]
    jobs = []
    for head, card in zip(roles, layout.cards(roles, reach=30), strict=True):
        is_stressed = (
            head.inner.level or head.is_bold or head.inner.link is not None or head.box.tag in {"td", "button"}
        )
        if is_stressed or len(roles) >= 0.6 * len(heads) or any(map(_is_linked, card)):
            facts = [piece.text.strip() for line in card[:5] for piece in line.pieces if line.words < 14]
            place = next((fact for fact in facts if fact != _title(head) and len(fact) < 40 and country_in(fact)), "")
            jobs.append(Vacancy(plain_key(f"{_title(head)} {place}"), _title(head), place.strip(" ,-–|·")))
    return jobs


def _is_colleague(layout: Layout, line: Block) -> bool:
    """A title under a name belongs to someone who already works there."""
    above = layout.blocks[line.index - 1]
    if not line.index or line.inner.link is not None or 0 < line.inner.level <= (above.inner.level or 6):
        return False
    name = person_name(above.text, 1) or person_name(line.text.partition(",")[0])
    return bool(name) and not country_in(name) and above.box.parent is line.box.parent and line.box.tag != "li"
