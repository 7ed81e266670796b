"""The account list and settings of a team that follows the fictional companies."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from dof_demo.extensions import EXTENSIONS
from dof_demo.world import World
from dof_resources.home import Home


def write_home(world: World, path: Path, overrides: Mapping[str, Any] | None = None) -> Home:
    path.mkdir(parents=True, exist_ok=True)
    with (path / "accounts.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(("company", "vertical", "website", "newsroom", "aliases", "ticker", "country", "owner"))
        for one in world.companies:
            newsroom, aliases = one.newsroom if one.site.listed else "", "; ".join(one.aliases)
            rows.writerow((one.name, one.vertical, one.website, newsroom, aliases, one.ticker, one.country, one.owner))
    settings: dict[str, Any] = {"timezone": world.last_week.timezone, "contact": "analyst@deal-team.example"}
    # A server on this machine needs no rest.
    settings["collect"] = {"request_retry_seconds": [0.05, 0.1, 0.2]}
    settings["merge"] = {
        f"tier_{tier}_outlets": [outlet.host for outlet in world.outlets if outlet.tier == tier] for tier in (1, 2)
    }
    for more in (*(extension(world).settings() for extension in EXTENSIONS), overrides or {}):
        settings = _merged(settings, more)
    (path / "settings.yaml").write_text(yaml.safe_dump(settings, sort_keys=False), encoding="utf-8")
    return Home(path)


def _merged(base: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    nested = {key for key, value in more.items() if isinstance(value, dict) and isinstance(base.get(key), dict)}
    return {**base, **more, **{key: _merged(base[key], more[key]) for key in nested}}
