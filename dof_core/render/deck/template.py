"""The empty presentation that slides are added to: the team's own template, or DOF's."""

import io
import re
from dataclasses import dataclass
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Emu, Pt

from dof_core.errors import BadInput
from dof_core.render import palette
from dof_core.render.deck.fitting import Ruler

MAX_UNPACKED_MB = 300
TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE}
FURNITURE = {PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER}

_COLOURS = {"dk1": palette.INK, "dk2": palette.NAVY, "lt2": palette.WASH, "accent1": palette.BLUE}
_COLOURS |= {"accent2": palette.AMBER, "hlink": palette.BLUE, "folHlink": palette.BLUE}
_PLACES = {
    PP_PLACEHOLDER.TITLE: (40, 22, 880, 56),
    PP_PLACEHOLDER.BODY: (40, 86, 880, 424),
    PP_PLACEHOLDER.DATE: (40, 512, 200, 20),
    PP_PLACEHOLDER.FOOTER: (280, 512, 400, 20),
    PP_PLACEHOLDER.SLIDE_NUMBER: (840, 512, 80, 20),
}


@dataclass(frozen=True, slots=True)
class Box:
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> "Box":
        return cls(*(Emu(length or 0).pt for length in (shape.left, shape.top, shape.width, shape.height)))

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def emu(self) -> tuple[int, int, int, int]:
        return Pt(self.left), Pt(self.top), Pt(self.width), Pt(self.height)


@dataclass(frozen=True, slots=True)
class Template:
    presentation: Any
    layout: Any
    title: Box
    body: Box
    ruler: Ruler


def open_template(content: bytes | None) -> Template:
    presentation = _own_presentation() if content is None else _team_presentation(content)
    layout = min((layout for master in presentation.slide_masters for layout in master.slide_layouts), key=_unfitness)
    title, body = _places(layout, Emu(presentation.slide_width).pt, Emu(presentation.slide_height).pt)
    # A team's font is unknown, so it is measured as one of the widest.
    return Template(presentation, layout, title, body, Ruler(1.03 if content is None else 1.16))


def repack(content: bytes, *, as_presentation: bool = False) -> bytes:
    """The same package without the time of its saving. A .potx differs from a .pptx in one content type."""
    out = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(out, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if as_presentation and name == "[Content_Types].xml":
                part = part.replace(b"presentationml.template.main", b"presentationml.presentation.main")
            target.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return out.getvalue()


def _team_presentation(content: bytes) -> Any:
    advice = "Save it from PowerPoint as .pptx or .potx, or clear report.deck_template in the settings."
    try:
        with ZipFile(io.BytesIO(content)) as package:
            if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_MB * 1_000_000:
                raise ValueError(f"it unpacks to more than {MAX_UNPACKED_MB} MB")
        presentation = Presentation(io.BytesIO(repack(content, as_presentation=True)))
        if not (presentation.slide_width and presentation.slide_layouts):
            raise ValueError("it has no slide layout")
    except Exception as error:  # zipfile, zlib, lxml and python-pptx share no base class
        raise BadInput(f"The deck template cannot be read ({error}). {advice}") from None
    root = presentation.element
    # Sample slides go, and with them the sections and shows that list them.
    for slide in root.xpath("p:sldIdLst/p:sldId"):
        presentation.part.drop_rel(slide.rId)
    for element in root.xpath("p:sldIdLst/p:sldId | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"):
        element.getparent().remove(element)
    return presentation


def _own_presentation() -> Any:
    """python-pptx's blank presentation, made wide and given DOF's colours, so that added slides match too."""
    presentation = Presentation()
    presentation.slide_width, presentation.slide_height = Pt(960), Pt(540)
    presentation.element.xpath("p:sldSz")[0].attrib.pop("type")
    master = presentation.slide_master
    for layout in list(master.slide_layouts):
        if layout.name not in {"Title Only", "Title and Content", "Blank"}:
            master.slide_layouts.remove(layout)
    for shape in master.placeholders:
        shape.left, shape.top, shape.width, shape.height = Box(*_PLACES[shape.placeholder_format.type]).emu()
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
    title_style = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    title_style.set("algn", "l")
    title_style[-1].attrib.update({"sz": "2200", "b": "1"})
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = theme.blob.decode().replace('typeface="Calibri"', 'typeface="Arial"')
    for slot, colour in _COLOURS.items():
        xml = re.sub(
            f"<a:{slot}>.*?</a:{slot}>", f'<a:{slot}><a:srgbClr val="{colour}"/></a:{slot}>', xml, flags=re.DOTALL
        )
    theme.blob = xml.encode()
    return presentation


def _unfitness(layout: Any) -> tuple[bool, int, bool]:
    """The best layout has a title near the top, and nothing else to fill."""
    kinds = [shape.placeholder_format.type for shape in layout.placeholders]
    return _heading_box(layout) is None, len([k for k in kinds if k not in FURNITURE]), layout.name != "Title Only"


def _heading_box(layout: Any) -> Box | None:
    slide = layout.part.package.presentation_part.presentation
    width, height = Emu(slide.slide_width).pt, Emu(slide.slide_height).pt
    titles = (Box.of(shape) for shape in layout.placeholders if shape.placeholder_format.type in TITLES)
    return next((box for box in titles if box.bottom < height / 3 and box.width > width / 2), None)


def _places(layout: Any, width: float, height: float) -> tuple[Box, Box]:
    """The title's box, and the room below it that the template's logos and footers leave free."""
    title = _heading_box(layout) or Box(width * 0.05, height * 0.04, width * 0.9, height * 0.11)
    left = max(title.left, width * 0.03)
    right = width - left
    drawn = [*layout.shapes, *(shape for shape in layout.slide_master.shapes if not shape.is_placeholder)]
    feet = (box.top for box in map(Box.of, drawn) if box.top > height * 0.8)
    top = title.bottom + 8
    return title, Box(left, top, max(right - left, title.width), min([height * 0.95, *feet]) - 2 - top)
