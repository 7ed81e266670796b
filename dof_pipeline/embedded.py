"""The embedded judge with its models. It chooses the stories to fetch, and judges them where no LLM does."""

from contextlib import AbstractContextManager
from datetime import date

from dof_core.model.embedding import Embed
from dof_core.model.versions import code_version
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_resources.encoder import encode
from dof_resources.home import Home
from dof_resources.storage.vectors import keeping_vectors


def embedded_judge(home: Home) -> EmbeddedJudge:
    return EmbeddedJudge(home.taxonomy, encode, home.embedder.embed)


def headline_embedder(home: Home, monday: date) -> AbstractContextManager[Embed]:
    """For learned rules and the playbook, which compare all of a week's headlines after every edit."""
    model = f"{code_version('dof_resources.embedder', 'dof_resources.onnx')} {home.settings.merge.model_folder}"
    return keeping_vectors(home.storage / "vectors", monday, home.embedder.embed, model)
