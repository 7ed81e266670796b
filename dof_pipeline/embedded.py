"""The embedded judge with its models. It chooses the stories to fetch, and judges them where no LLM does."""

from contextlib import AbstractContextManager
from datetime import date

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.embedding import Embed
from dof_core.model.versions import code_version
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode
from dof_resources.storage.places import Place
from dof_resources.storage.vectors import keeping_vectors


def embedded_judge(taxonomy: Taxonomy, embed: Embed) -> EmbeddedJudge:
    return EmbeddedJudge(taxonomy, encode, embed)


def headline_embedder(embedder: Embedder, storage: Place, monday: date) -> AbstractContextManager[Embed]:
    """For learned rules and the playbook, which compare all of a week's headlines after every edit."""
    model = f"{code_version('dof_resources.embedder', 'dof_resources.onnx')} {embedder.folder or ''}"
    return keeping_vectors(storage / "vectors", monday, embedder.embed, model)
