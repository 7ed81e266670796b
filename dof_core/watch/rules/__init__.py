"""The rules: pure functions from a difference to findings. A new one is a module here and a line in `RULES`."""

from dof_core.watch.rules import homepage, jobs, leadership, locations, news, pricing, products, text
from dof_core.watch.rules.finding import Rule

RULES: tuple[Rule, ...] = (
    jobs.job_count,
    jobs.ai_hiring,
    jobs.new_jobs,
    jobs.hiring_surge,
    jobs.hiring_freeze,
    pricing.prices,
    pricing.tiers,
    leadership.executives,
    leadership.team,
    products.products,
    locations.sites,
    locations.countries,
    news.items,
    homepage.homepage,
    text.text_only,
)
