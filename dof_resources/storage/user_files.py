"""Reading a file that the user names."""

from pathlib import Path

from dof_core.model.errors import BadInput


def read_user_file(file: Path, limit: int = 50_000_000) -> bytes:
    try:
        if file.stat().st_size > limit:
            raise BadInput(f"{file} is larger than {limit // 1_000_000} MB.")
        return file.read_bytes()
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.") from None
