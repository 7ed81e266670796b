"""The month's bill for the providers that a home has keys for. Nothing is called."""

from collections.abc import Sequence

from dof_core.inputs.settings import Settings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.subjects import Subject
from dof_core.signals.prompt import judge_instructions
from dof_core.topics.bill import Cost, judging_cost, search_cost
from dof_pipeline.collect.news.sources.newsdata import NewsData
from dof_pipeline.collect.news.sources.registry import sources_off
from dof_pipeline.collect.news.sources.serper import Serper
from dof_resources.llm.model import LanguageModel
from dof_resources.runtime.keys import Keys

_DAYS_SEARCHED_DEEPER = 3


def month_costs(
    settings: Settings, keys: Keys, taxonomy: Taxonomy, llm: LanguageModel | None, subjects: Sequence[Subject]
) -> list[Cost]:
    """One for each provider that charges."""
    off, costs = sources_off(settings, keys), []
    has_topics = any(subject.kind != "account" for subject in subjects)
    deeper = has_topics * settings.topics.spikes.searches * _DAYS_SEARCHED_DEEPER
    paid: tuple[Serper | NewsData, ...] = Serper(settings.sources), NewsData(settings.sources)
    for source in (source for source in paid if source.name not in off):
        cap = source.settings.monthly_credits * source.settings.dollars_per_credit
        extra = deeper + source.finds_second_sources * settings.sources.second_source.searches
        pages = source.settings.pages
        costs.append(search_cost(source.name, subjects, source.limits, pages=pages, cap=cap, extra_searches=extra))
    if llm:
        small, large = (llm.account.prices[llm.models[size]] for size in ("small", "large"))
        instructions = judge_instructions(taxonomy)
        costs.append(judging_cost(llm.account.provider, subjects, settings, instructions, small, large))
    return [cost for cost in costs if cost.dollars[1]]
