"""Where tables and reports are kept: in a folder, or in object storage through fsspec."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from dof_core.model.errors import INSTALL_CLUSTER, BadInput, DofError

if TYPE_CHECKING:
    from upath import UPath

Place: TypeAlias = "Path | UPath"


def open_storage(home: Path, address: str) -> Place:
    if "://" not in address:
        return home / Path(address).expanduser()
    from upath import UPath

    try:
        # Other machines write there too, so no listing stays true.
        root = UPath(address, use_listings_cache=False)
        if root.protocol == "file":
            return Path(root.path)
        root.fs.ls(root.anchor)
    except ImportError as error:
        raise BadInput(f"The storage {address} needs a library. {error}. {INSTALL_CLUSTER}") from None
    except Exception as error:  # Each store's client has errors of its own.
        raise DofError(
            f"The storage {address} cannot be opened ({type(error).__name__}: {error}). "
            "Check the `storage` setting, the bucket and the credentials."
        ) from None
    return root
