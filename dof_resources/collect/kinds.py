"""Every kind of task: who plans it, and who does it."""

from collections.abc import Awaitable, Callable, Iterable

from dof_core.collect.tasks import Done, Task
from dof_core.hits import Failed
from dof_resources.collect import exports, fetch, news, news_choice, news_second, sites
from dof_resources.collect.context import Run
from dof_resources.collect.job import Job
from dof_resources.topics import deeper
from dof_resources.watch import tasks as watch

Planner = Callable[[Job], Iterable[Task]]
Handler = Callable[[Run, Task], Awaitable[Done | Failed]]

PLANNERS: list[Planner] = [
    sites.plan_newsrooms,
    news.plan_news,
]

HANDLERS: dict[str, Handler] = {
    "fetch": fetch.handle_fetch,
    "newsroom": sites.handle_newsroom,
    "search_pages": watch.handle_search,
    "pages": watch.handle_pages,
    "board": watch.handle_board,
    "source": news.handle_source,
    "choose": news_choice.handle_choice,
    "second_source": news_second.handle_second_sources,
    "deeper": deeper.handle_deeper_searches,
    "recorded": exports.handle_recorded,
}
