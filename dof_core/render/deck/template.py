"""The empty presentation that slides are added to: the team's own template, or DOF's."""

import io
import re
from dataclasses import dataclass, replace
from typing import Any
from zipfile import ZipFile

from pptx import Presentation
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Emu, Length, Pt

from dof_core.model.errors import BadInput
from dof_core.render import palette
from dof_core.render.deck.fitting import Ruler
from dof_core.render.package import pack, unpack

MAX_UNPACKED_MB = 300
TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE}
FURNITURE = {PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER}

_TYPES = "[Content_Types].xml"
_COLOURS = {"dk1": palette.INK, "dk2": palette.NAVY, "lt2": palette.WASH, "accent1": palette.BLUE}
_COLOURS |= {"accent2": palette.AMBER, "hlink": palette.BLUE, "folHlink": palette.BLUE}
# Against Arial, with a margin. Any other font is measured as one of the widest.
_BREADTHS = {"Calibri": 0.97, "Arial": 1.03, "Helvetica": 1.03, "Aptos": 1.05, "Segoe UI": 1.07, "Georgia": 1.07}
_WIDEST = 1.18
_GUTTER = 32.0
_PLACES = {
    PP_PLACEHOLDER.TITLE: (40, 22, 880, 56),
    PP_PLACEHOLDER.BODY: (40, 86, 880, 424),
    PP_PLACEHOLDER.DATE: (40, 512, 200, 20),
    PP_PLACEHOLDER.FOOTER: (280, 512, 400, 20),
    PP_PLACEHOLDER.SLIDE_NUMBER: (840, 512, 80, 20),
}
_TITLE_PLACES = (((80, 170, 800, 80), 44), ((80, 256, 800, 110), 20))
"""The first slide's title and subtitle, each with its size."""
_LIGHT_TEXT = (
    '<a:lvl1pPr {xmlns} marL="0" indent="0" algn="l"><a:buNone/>'
    '<a:defRPr sz="{size}"><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:defRPr></a:lvl1pPr>'
)


@dataclass(frozen=True, slots=True)
class Area:
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> "Area":
        return cls(*(Emu(length or 0).pt for length in (shape.left, shape.top, shape.width, shape.height)))

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def overlap(self, other: "Area") -> float:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        return max(across, 0) * max(min(self.bottom, other.bottom) - max(self.top, other.top), 0)

    def below(self, points: float) -> "Area":
        return replace(self, top=self.top + points, height=self.height - points)

    def above(self, foot: float) -> tuple["Area", "Area"]:
        """The area above a foot of this height, and the foot."""
        return replace(self, height=self.height - foot - 4), self.below(self.height - foot + 4)

    def side_by_side(self, share: float) -> tuple["Area", "Area"]:
        width = self.width * share
        rest = replace(self, left=self.left + width + _GUTTER, width=self.width - width - _GUTTER)
        return replace(self, width=width), rest

    def scaled(self, factor: float) -> "Area":
        return Area(self.left * factor, self.top * factor, self.width * factor, self.height * factor)

    def emu(self) -> tuple[int, int, int, int]:
        return Pt(self.left), Pt(self.top), Pt(self.width), Pt(self.height)


@dataclass(frozen=True, slots=True)
class Template:
    """Slides are designed 540 points high. `scale` takes boxes and type to the template's own size."""

    presentation: Any
    layout: Any
    title_layout: Any
    """For the first slide: the one with a centred title, where there is one."""
    title: Area
    body: Area
    ruler: Ruler
    scale: float

    def length(self, points: float) -> Length:
        return Pt(points * self.scale)

    def place(self, box: Area) -> tuple[int, int, int, int]:
        return box.scaled(self.scale).emu()


def open_template(content: bytes | None) -> Template:
    presentation = _own_presentation() if content is None else _team_presentation(content)
    page = Area(0, 0, Emu(presentation.slide_width).pt, Emu(presentation.slide_height).pt)
    layouts = [layout for master in presentation.slide_masters for layout in master.slide_layouts]
    layout = min(layouts, key=lambda layout: _unfitness(layout, page))
    scale = min(page.height / 540, page.width / 720)
    title, body = (box.scaled(1 / scale) for box in _places(layout, page))
    title_layout = next(filter(_opens_a_deck, layouts), layout)
    return Template(presentation, layout, title_layout, title, body, _ruler(layout), scale)


def _team_presentation(content: bytes) -> Any:
    advice = "Save it from PowerPoint as .pptx or .potx, or clear report.deck_template in the settings."
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 1_000_000:
                raise ValueError(f"it unpacks to more than {MAX_UNPACKED_MB} MB")
        parts = unpack(content)
        # A .potx differs from a .pptx in this one word.
        parts[_TYPES] = parts[_TYPES].replace(b"presentationml.template.main", b"presentationml.presentation.main")
        presentation = Presentation(io.BytesIO(pack(parts)))
        if not (presentation.slide_width and presentation.slide_layouts):
            raise ValueError("it has no slide layout")
    except Exception as error:  # zipfile, zlib, lxml and python-pptx share no base class
        raise BadInput(f"The deck template cannot be read ({error}). {advice}") from None
    # The template's author, dates and preview are not the deck's.
    package = presentation.part.package
    for relation in list(package._rels.values()):
        if "/metadata/" in relation.reltype:
            package.drop_rel(relation.rId)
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
        if layout.name not in {"Title Slide", "Title Only", "Title and Content", "Blank"}:
            master.slide_layouts.remove(layout)
    for shape in master.placeholders:
        shape.left, shape.top, shape.width, shape.height = Area(*_PLACES[shape.placeholder_format.type]).emu()
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
    _style_title_layout(master.slide_layouts[0])
    title_style = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    title_style.set("algn", "l")
    title_style[-1].attrib.update({"sz": "2200", "b": "1"})
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = theme.blob.decode().replace('typeface="Calibri"', 'typeface="Arial"')
    for slot, colour in _COLOURS.items():
        xml = re.sub(f"(?s)<a:{slot}>.*?</a:{slot}>", f'<a:{slot}><a:srgbClr val="{colour}"/></a:{slot}>', xml)
    theme.blob = xml.encode()
    return presentation


def _style_title_layout(layout: Any) -> None:
    """Light words on the dark colour, set to the left like every other title."""
    layout.background.fill.solid()
    layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
    for shape, (place, size) in zip(layout.placeholders, _TITLE_PLACES, strict=False):
        shape.left, shape.top, shape.width, shape.height = Area(*place).emu()
        style = shape.element.xpath(".//a:lstStyle")[0]
        style[:] = [parse_xml(_LIGHT_TEXT.format(xmlns=nsdecls("a"), size=size * 100))]


def _opens_a_deck(layout: Any) -> bool:
    return any(shape.placeholder_format.type == PP_PLACEHOLDER.CENTER_TITLE for shape in layout.placeholders)


def _ruler(layout: Any) -> Ruler:
    theme = layout.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob.decode(errors="replace")
    fonts = re.findall(r'Font>\s*<a:latin typeface="([^"]*?)(?: Light| Display)?"', theme)
    return Ruler(max((_BREADTHS.get(font, _WIDEST) for font in fonts), default=_WIDEST))


def _unfitness(layout: Any, page: Area) -> tuple[bool, float, int, bool]:
    """The best layout has a title near the top, no artwork in the middle, and nothing else to fill."""
    middle = Area(page.width * 0.1, page.height * 0.3, page.width * 0.8, page.height * 0.5)
    covered = sum(box.overlap(middle) for box in _artwork(layout)) / middle.overlap(middle)
    to_fill = sum(shape.placeholder_format.type not in FURNITURE for shape in layout.placeholders)
    return _heading_box(layout, page) is None, round(covered, 1), to_fill, layout.name != "Title Only"


def _artwork(layout: Any) -> list[Area]:
    return [Area.of(shape) for shape in (*layout.shapes, *layout.slide_master.shapes) if not shape.is_placeholder]


def _heading_box(layout: Any, page: Area) -> Area | None:
    titles = (Area.of(shape) for shape in layout.placeholders if shape.placeholder_format.type in TITLES)
    return next((box for box in titles if box.bottom < page.height / 3 and box.width > page.width / 2), None)


def _places(layout: Any, page: Area) -> tuple[Area, Area]:
    """The title's box, and the room below it that the template's logos and footers leave free."""
    title = _heading_box(layout, page) or Area(
        page.width * 0.05, page.height * 0.04, page.width * 0.9, page.height * 0.11
    )
    left = max(title.left, page.width * 0.03)
    drawn = [*_artwork(layout), *map(Area.of, layout.placeholders)]
    top = max([title.bottom, *(box.bottom for box in drawn if box.bottom < page.height * 0.25)]) + 8
    bottom = min([page.height * 0.95, *(box.top for box in drawn if box.top > page.height * 0.8)]) - 2
    return title, Area(left, top, max(page.width - 2 * left, title.width), bottom - top)


def list_notes_master(template: Template) -> None:
    """python-pptx adds a notes master without listing it, and Keynote refuses such a file."""
    presentation = template.presentation
    masters = [key for key, rel in presentation.part.rels.items() if rel.reltype == RELATIONSHIP_TYPE.NOTES_MASTER]
    if masters and presentation.element.find(qn("p:notesMasterIdLst")) is None:
        entry = f'<p:notesMasterId r:id="{masters[0]}"/>'
        listing = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
        presentation.element.find(qn("p:sldMasterIdLst")).addnext(listing)
