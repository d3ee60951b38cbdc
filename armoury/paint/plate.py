"""A sheet's picture of what is worn: the whole figure, or a small piece from close by."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from armoury.paint.figure.picture import Thumbnail
from armoury.paint.figure.sprites import Portrait
from armoury.paint.figure.zones import lineup_in
from armoury.report.dress import Dress

_PIXELS_PER_POINT = 250 / 72
_MOST_PAPER_PX = 1500
_MOST_CLOSE_UP_ZONES = 4
_CLOSE_UP_PX = 640


class DraftPainter(QPainter):
    """Waits for no picture. It asks `ready` for each, and leaves a gap if that has none yet."""

    def __init__(
        self, device: QPaintDevice, ready: Callable[[Portrait | Thumbnail], QImage | None]
    ) -> None:
        super().__init__(device)
        self.ready = ready


def draw_dress(painter: QPainter, dress: Dress, area: QRectF) -> None:
    """In the middle of `area`, which is in points."""
    zones = {zone for garment in dress.garments for zone in garment.zones}
    if 0 < len(zones) <= _MOST_CLOSE_UP_ZONES:
        draw_square(painter, Thumbnail(dress, _CLOSE_UP_PX), area)
        return
    lineup = lineup_in(area.size(), dress.body, dress.build)
    place = lineup.fitted(area).mapRect(lineup.box)
    height_px = min(ceil(place.height() * _PIXELS_PER_POINT), _MOST_PAPER_PX)
    _draw(painter, Portrait(dress, lineup, height_px / lineup.box.height()), place)


def draw_square(painter: QPainter, picture: Thumbnail, area: QRectF) -> None:
    side = min(area.width(), area.height())
    square = QRectF(0, 0, side, side)
    square.moveCenter(area.center())
    _draw(painter, picture, square)


def _draw(painter: QPainter, picture: Portrait | Thumbnail, place: QRectF) -> None:
    """Images are kept, because a PDF holds one once, however often it is drawn."""
    if isinstance(painter, DraftPainter):
        image = painter.ready(picture)
    elif isinstance(picture, Thumbnail) and picture.side_px < _CLOSE_UP_PX:
        image = _small_image(picture)
    else:
        image = _large_image(picture)
    if image is not None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, image)
        painter.restore()


def forget_pictures() -> None:
    """Call it when a document is finished. One figure for paper takes several MB."""
    _small_image.cache_clear()
    _large_image.cache_clear()


@lru_cache(maxsize=512)
def _small_image(picture: Thumbnail) -> QImage:
    return picture.image()


@lru_cache(maxsize=16)
def _large_image(picture: Portrait | Thumbnail) -> QImage:
    """These would swell the thumbnails' own cache, which holds hundreds."""
    return picture.image()
