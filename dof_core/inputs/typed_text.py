"""The text of a file that a person saved, in any of the encodings that Excel and Notepad write."""

from charset_normalizer import from_bytes

from dof_core.model.errors import BadInput


def text_of(content: bytes, file_name: str) -> str:
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # The library's own best guess takes some valid UTF-8, such as "A€", for Windows-1252.
    decoded = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise BadInput(f"{file_name} is not text that DOF can read. Save it as UTF-8.")
    return text
