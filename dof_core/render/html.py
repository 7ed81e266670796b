"""The templates, and the only ways in which outside text enters them."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dof_core.language import display as text
from dof_core.model.text import some_names
from dof_core.render import wording
from dof_core.topics.months import month_text

_LOADER = PackageLoader("dof_core.render", "assets")


def render_page(template: str, *, styles: Sequence[str] = (), scripts: Sequence[str] = (), **values: object) -> bytes:
    """The page allows its own script and nothing else, so it can make no request."""
    script = "\n".join(_asset(f"scripts/{name}.js") for name in scripts)
    style = "\n".join(_asset(f"styles/{name}.css") for name in ("base", *styles))
    return (
        _environment()
        .get_template(template)
        .render(
            style=Markup(style),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
            **values,
        )
        .encode()
    )


def to_json(value: object) -> Markup:
    """For a script element: with no "<" left, nothing in it can close the element."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))


def anchor(*names: str) -> str:
    """An element's id, which reads well in an address."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(names).lower()))


def _asset(name: str) -> str:
    # A browser hashes a script with plain line ends, whatever a Windows checkout made of them.
    return _LOADER.get_source(_environment(), name)[0].replace("\r\n", "\n")


def _printable(value: object) -> object:
    unfit = type(value) is str and (len(value) > 2_000 or not value.isprintable())
    return text.plain(str(value), 2_000) if unfit else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_LOADER,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "some_names": some_names,
        "label": text.label,
        "day": text.day_text,
        "month": month_text,
        "counted": text.counted,
        "plain": text.plain,
        "safe_link": text.safe_link,
        "number": "{:,}".format,
        "percent": "{:.0%}".format,
    }
    environment.globals |= {"wording": wording, "anchor": anchor}
    return environment
