"""Which file an address names. A report's own files, the index and the digests are all that there is."""

import re
from datetime import date
from pathlib import Path

from dof_resources.storage.places import Place
from dof_resources.storage.report_folder import MANIFEST, Reports, read_manifest

# A digest links to `reports/`, and in object storage a week's folder ends with its edition's number.
_IN_REPORTS = re.compile(r"(?:/reports)?/(?:(?:index\.html)?|(\d{4}-\d\d-\d\d)(?:\.\d+)?/(.*))")
_DIGEST = re.compile(r"/digests/(\d{4}-\d\d)/([\w-]{1,200}\.(?:html|md))")
DASHBOARD = "dashboard.html"


def file_at(path: str, reports: Reports, digests: Place) -> "Place | None":
    if found := _DIGEST.fullmatch(path):
        return _inside(digests, digests / found[1] / found[2])
    if not (found := _IN_REPORTS.fullmatch(path)):
        return None
    if not found[1]:
        return _inside(reports.root, reports.root / "index.html")
    try:
        folder, name = reports.of(date.fromisoformat(found[1])), found[2] or DASHBOARD
    except ValueError:
        return None
    manifest = read_manifest(folder)
    return _inside(reports.root, folder / name) if manifest and name in (MANIFEST, *manifest["files"]) else None


def _inside(root: Place, file: Place) -> "Place | None":
    """A link that leads out of the folder is no report."""
    if isinstance(file, Path) and isinstance(root, Path) and not file.resolve().is_relative_to(root.resolve()):
        return None
    return file if file.is_file() else None
