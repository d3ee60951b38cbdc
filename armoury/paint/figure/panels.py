"""Turns a section of a garment into inked shapes, and paints them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from armoury.paint.figure.curves import Knot, curve, round_pen, without
from armoury.paint.figure.marks import Mark, draw_marks, read_mark, traced
from armoury.paint.figure.notation import Reach, knots_of
from armoury.paint.figure.stuffs import Stuff, mixed, paintbox
from armoury.paint.figure.surface import draw_shading, draw_weave, ground_of, is_tiny, loft_across
from armoury.paint.figure.tailor import Blank, Section
from armoury.paint.figure.tubes import Tube
from armoury.paint.figure.wear import blemishes, tears
from armoury.paint.figure.zones import regions_of

_EDGE = "edge"
"""The mark that stands for however a material finishes a free edge."""


class Panel(NamedTuple):
    """`charge` is the part that has the second tincture."""

    path: QPainterPath
    tube: Tube
    stuff: Stuff
    colour: str
    marks: tuple[Mark, ...] = ()
    shadow: float = 3
    charge: tuple[QPainterPath, str] | None = None

    def bounds(self) -> QRectF:
        box = self.path.boundingRect()
        for mark in self.marks:
            if mark.nib.loose:
                spare = mark.size / 2
                box |= traced(mark)[0][1].boundingRect().adjusted(-spare, -spare, spare, spare)
        return box


@lru_cache(maxsize=512)
def panels_of(section: Section) -> tuple[Panel, ...]:
    panels = [
        _panel(blank, section, reach)
        for blank in section.blanks
        for reach in [Reach(y, y) for y in blank.template.repeat] or [section.reach]
    ]
    return tuple(_aged(panel, section) for panel in (*panels, *_plain_panels(section)))


def _joined(halves: Sequence[list[Knot]]) -> QPainterPath:
    """Two halves run down from the centre line, and share the points that lie on it."""
    knots, *others = halves
    for other in others:
        knots = knots + [knot for knot in reversed(other) if abs(knot.x) > 1e-6]
    return curve(knots, closed=True)


def _panel(blank: Blank, section: Section, reach: Reach) -> Panel:
    template, fabric, box = blank.template, section.fabric, paintbox()
    stuff = box.stuffs[template.stuff or fabric.stuff]
    halves = [(h, section.pose.tube(template.tube, h.sign, section.ease)) for h in blank.halves]
    path = _joined([knots_of(half.outline, tube, reach) for half, tube in halves])
    if blank.halves[0].opening:
        path = without(
            path, _joined([knots_of(half.opening, tube, reach) for half, tube in halves])
        )
    strokes: dict[tuple[str, float], list[tuple[Knot, ...]]] = {}
    for half, tube in halves:
        for nib, size, texts in map(read_mark, half.marks):
            same = strokes.setdefault((stuff.edge if nib == _EDGE else nib, size), [])
            same += (tuple(knots_of(text, tube, reach)) for text in texts)
    marks = tuple(Mark(box.nibs[n], size, tuple(all_)) for (n, size), all_ in strokes.items() if n)
    charge = None
    if template.arms and (division := section.pose.drawing.divisions.get(fabric.division)):
        field = curve(knots_of(division), closed=True).translated(*template.arms)
        charge = QTransform.fromScale(section.pose.facing, 1).map(field), fabric.second_colour
    colour = stuff.colour if template.stuff else fabric.colour
    return Panel(path, halves[0][1], stuff, colour, marks, template.shadow, charge)


def _plain_panels(section: Section) -> Iterator[Panel]:
    """Each zone's own outline, bound at the edge as its material would be."""
    stuff = paintbox().stuffs[section.fabric.stuff]
    for region in regions_of(section.pose):
        if region.zone in section.plain:
            box, rim = region.path.boundingRect(), region.path.toFillPolygon().toList()
            tube = Tube(loft_across(box.left(), box.top(), box.right(), box.bottom()))
            edge = (tuple(Knot(point.x(), point.y(), corner=True) for point in rim),)
            marks = (Mark(paintbox().nibs[stuff.edge], 1, edge),) if stuff.edge else ()
            yield Panel(region.path, tube, stuff, section.fabric.colour, marks)


def _aged(panel: Panel, section: Section) -> Panel:
    fabric = section.fabric
    wear = paintbox().wear.get(fabric.condition)
    if not wear and not fabric.holes:
        return panel
    holed = [region.middle for region in regions_of(section.pose) if region.zone in fabric.holes]
    path, marks = panel.path, blemishes(panel.path, wear) if wear else []
    for rim in tears(panel.path, holed, wear):
        path = without(path, curve(rim, closed=True))
        marks.append(Mark(paintbox().nibs["frayed"], 1, ((*rim, rim[0]),)))
    return panel._replace(path=path, marks=(*panel.marks, *marks))


def draw_shadow(painter: QPainter, panel: Panel) -> None:
    shade = mixed(paintbox().shade, paintbox().shade, 0, 0.17)
    for step in (1, 2) if panel.shadow else ():
        drop = panel.shadow * step
        painter.fillPath(panel.path.translated(drop * 0.2, drop * 0.62), shade)


def draw_panel(painter: QPainter, panel: Panel) -> None:
    path, ink = panel.path, QColor(paintbox().ink)
    inked = "uninked" not in panel.stuff.traits
    if not path.isEmpty():
        if inked:
            # The line is heavier on the side away from the light.
            painter.fillPath(path.translated(0.7, 0.9), ink)
        painter.fillPath(path, ground_of(panel.stuff, panel.colour))
        painter.save()
        painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        _draw_surface(painter, panel)
        painter.restore()
        if inked:
            painter.strokePath(path, round_pen(ink, 1.25))
    draw_marks(painter, (mark for mark in panel.marks if mark.nib.loose), panel.colour)


def _draw_surface(painter: QPainter, panel: Panel) -> None:
    held = [mark for mark in panel.marks if not mark.nib.loose]
    if is_tiny(painter):
        held = [mark for mark in held if not mark.nib.is_fine(mark.size)]
    if panel.charge:
        charge, tincture = panel.charge
        painter.fillPath(charge, QColor(tincture))
        painter.strokePath(charge, round_pen(paintbox().ink, 0.8))
    if panel.stuff.weave:
        draw_weave(painter, panel.stuff.weave, panel.colour, panel.tube, panel.path.boundingRect())
    draw_marks(painter, (mark for mark in held if mark.nib.under), panel.colour)
    draw_shading(painter, panel.stuff.shading, panel.tube)
    draw_marks(painter, (mark for mark in held if not mark.nib.under), panel.colour)
