"""The dressed figure as an image, as a thumbnail and as SVG."""

from collections.abc import Iterator
from math import ceil, log2
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from armoury.paint.figure.drawing import drawing_of
from armoury.paint.figure.sprites import Mode, Portrait, bounds_of, garments_in, stamping
from armoury.paint.figure.surface import clear_image
from armoury.paint.figure.tailor import Sewn, tailored
from armoury.paint.figure.vectors import svg_of
from armoury.paint.figure.zones import Lineup, regions_of
from armoury.report.dress import Dress

_ICON_PX = 80
_MOST_CROP = 0.72
"""Of a long body's length. A wider crop would cut off little but its head, so it is shown whole."""


def lineup_of(dress: Dress) -> Lineup:
    return Lineup(drawing_of(dress.body), dress.build)


def figure_image(dress: Dress, height_px: int, *, on_dark: bool = False) -> QImage:
    """On a transparent ground. The frame is the same whatever is worn."""
    lineup = lineup_of(dress)
    return Portrait(dress, lineup, height_px / lineup.box.height(), on_dark).image()


class Thumbnail(NamedTuple):
    dress: Dress
    side_px: int

    def steps(self) -> Iterator[QImage | None]:
        return _thumbnail_steps(self.dress, self.side_px)

    def image(self) -> QImage:
        return next(step for step in self.steps() if step is not None)


def _thumbnail_steps(dress: Dress, side_px: int) -> Iterator[QImage | None]:
    """A square round the garments, on a body that fades away from them.

    It pauses after each section, so that a window can stay awake, and ends with the image.
    """
    worn = {zone for garment in dress.garments for zone in garment.zones}
    poses = [pose for pose, _ in lineup_of(dress).placed()]
    pose = max(poses, key=lambda one: sum(region.zone in worn for region in regions_of(one)))
    sewn = tailored(dress, pose)
    # A large thumbnail shows enough body to tell an elbow from a knee.
    frame, (icon, card) = pose.drawing.box, pose.drawing.closest
    least = frame.height() * (icon if side_px <= _ICON_PX else card)
    crop = _crop([one for one in sewn if one.layer is not None] or list(sewn), least)
    is_whole = pose.drawing.is_long and crop.width() > frame.width() * _MOST_CROP
    if is_whole:
        crop = _square(frame.center(), frame.width())
    # Few scales, so that thumbnails share the body's sprites; and larger, so that they are smooth.
    scale = 2 ** (ceil(2 * log2(side_px * (1.5 if side_px < 200 else 1) / crop.width())) / 2)
    side, origin = ceil(crop.width() * scale), (-crop.topLeft() * scale).toPoint()
    image = clear_image(side, side)

    if is_whole:
        yield from stamping(image, sewn, scale, origin)
    else:
        yield from stamping(image, (one for one in sewn if one.layer is None), scale, origin)
        _fade_outward(image)
        yield from stamping(image, garments_in(sewn), scale, origin, again=True)
    yield image.scaled(side_px, side_px, mode=Qt.TransformationMode.SmoothTransformation)


def _fade_outward(image: QImage) -> None:
    vignette = QRadialGradient(QRectF(image.rect()).center(), image.width() * 0.56)
    vignette.setStops([(0.6, QColor(0, 0, 0, 215)), (1, QColor(0, 0, 0, 0))])
    with QPainter(image) as painter:
        painter.setCompositionMode(Mode.CompositionMode_DestinationIn)
        painter.fillRect(image.rect(), vignette)


def _crop(sewn: list[Sewn], least: float) -> QRectF:
    box = bounds_of(one.section for one in sewn)
    if all(one.sign for one in sewn) and box.width() > max(1.7 * box.height(), least):
        # Of a pair that lies far apart, one is shown large.
        box = bounds_of(one.section for one in sewn if one.sign == sewn[0].sign)
    return _square(box.center(), max(box.width(), box.height(), least) * 1.08)


def _square(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def figure_svg(dress: Dress) -> bytes:
    return svg_of(dress, lineup_of(dress))
