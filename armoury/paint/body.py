"""The shapes of resources/body.svg."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform
from PySide6.QtSvg import QSvgRenderer

from armoury.bundled import bundled
from armoury.paint.svg import paths_by_id

CAPTIONS = {"front": "R    front    L", "back": "L    back    R"}


class Shape(NamedTuple):
    view: str
    zone: str
    path: QPainterPath


class Drawing(NamedTuple):
    box: QRectF
    outlines: dict[str, QPainterPath]
    zones: list[Shape]
    details: list[Shape]

    def fitted(self, area: QRectF) -> QTransform:
        """From the drawing's units to the middle of `area`."""
        scale = min(area.width() / self.box.width(), area.height() / self.box.height())
        corner = area.center() - self.box.center() * scale
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y())

    def zone_at(self, point: QPointF, reach: float = 0) -> str | None:
        """A near miss counts for the smallest zone within `reach`, to make those easy to hit."""
        for shape in self.zones:
            if shape.path.contains(point):
                return shape.zone
        around = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
        near = [shape for shape in self.zones if shape.path.intersects(around)]
        return min(near, key=lambda s: s.path.boundingRect().height()).zone if near else None


@cache
def drawing() -> Drawing:
    svg = bundled("body.svg").read_bytes()
    result = Drawing(QSvgRenderer(svg).viewBoxF(), {}, [], [])
    for name, path in paths_by_id(svg).items():
        match name.split("."):
            case [view, "outline"]:
                result.outlines[view] = path
            case [view, "zone", zone]:
                result.zones.append(Shape(view, zone, path))
            case [view, "detail", zone]:
                result.details.append(Shape(view, zone, path))
    return result
