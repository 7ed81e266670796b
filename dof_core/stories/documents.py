"""What is merged, and what merging gives."""

from dataclasses import dataclass
from datetime import date

from dof_core.model.hits import Channel
from dof_core.model.rows import Verification
from dof_core.model.urls import host_of


@dataclass(frozen=True, slots=True)
class Document:
    url: str
    title: str
    text: str = ""
    """Plain text or Markdown; nothing where only the headline is known."""
    published: date | None = None
    outlet: str = ""
    """The publisher's host, where `url` is a redirect that hides it."""
    channel: Channel = "news"
    official: bool = False
    """The subject's own release or filing."""
    stated_url: str = ""
    """The address that the page gives as its canonical one."""

    @property
    def host(self) -> str:
        return host_of(self.outlet or self.url)


@dataclass(frozen=True, slots=True)
class Story:
    documents: tuple[Document, ...]
    """The canonical document comes first, and is readable if any is."""
    origin_names: tuple[str, ...]
    """For each document, who wrote it: the subject's name, or an outlet's domain."""
    verification: Verification

    @property
    def origins(self) -> int:
        return len(set(self.origin_names))
