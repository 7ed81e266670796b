"""Where the tables' files lie."""

from dof_resources.storage.places import Place

PUBLISHED = "published"
"""The folder, among the tables, in which `reports` keeps the events and signals that it published."""


def week_files(folder: Place, overlay: "Place | None", table: str) -> dict[str, Place]:
    """A table's files by their week's Monday, oldest first. The overlay's take the place of the folder's."""
    files = {file.stem: file for root in (folder, overlay) if root for file in (root / table).glob("[0-9]*.parquet")}
    return dict(sorted(files.items()))
