"""A site's standing with plain HTTP, read once in a run."""

from dof_pipeline.collect.engine.context import Run
from dof_resources.ledger.collection.sites import Trust, read_trust, save_trust


async def trust_of(run: Run, site: str) -> Trust | None:
    if site not in run.trust:
        stored = await run.ledger.read_batched(read_trust, site)
        run.trust.setdefault(site, stored.get(site))
    return run.trust[site]


async def set_trust(run: Run, trust: Trust) -> None:
    if trust != run.trust.get(trust.site) and not run.job.replay:
        run.trust[trust.site] = trust
        await run.ledger.write_batched(save_trust, trust)
