"""The embedded judge with its models. It chooses the stories to fetch, and judges them where no LLM does."""

from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_resources.embedder import load_embedder
from dof_resources.encoder import encode
from dof_resources.home import Home


def embedded_judge(home: Home) -> EmbeddedJudge:
    return EmbeddedJudge(home.taxonomy, encode, load_embedder(home).embed)
