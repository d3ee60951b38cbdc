"""A tube gives a shape its outline, the curve of its rows and the run of its light."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from armoury.paint.figure.drawing import Loft, Widths

_STEP = 4
_MARGIN = 48


def _between(rows: Sequence[Sequence[float]], y: float, column: int) -> float:
    index = bisect(rows, y, key=lambda row: row[0])
    if index in (0, len(rows)):
        return rows[min(index, len(rows) - 1)][column]
    above, below = rows[index - 1], rows[index]
    return above[column] + (below[column] - above[column]) * (y - above[0]) / (below[0] - above[0])


@lru_cache(maxsize=256)
def _smoothed(loft: Loft, widths: Widths, column: int) -> list[float]:
    heights = range(int(loft.rows[0][0]) - _MARGIN, int(loft.rows[-1][0]) + _MARGIN, _STEP)
    values = [
        _between(loft.rows, y, column) * (_between(widths, y, 1) if widths else 1) for y in heights
    ]
    for _ in range(3):
        padded = [values[0], *values, values[-1]]
        values = [(a + 2 * b + c) / 4 for a, b, c in zip(padded, values, padded[2:], strict=False)]
    return values


@lru_cache(maxsize=4096)
def _section(loft: Loft, widths: Widths, y: float) -> tuple[float, float]:
    centres, radii = _smoothed(loft, widths, 1), _smoothed(loft, widths, 2)
    place = min(max((y - int(loft.rows[0][0]) + _MARGIN) / _STEP, 0), len(radii) - 1.001)
    index, part = int(place), place % 1
    centre = centres[index] + (centres[index + 1] - centres[index]) * part
    return centre, radii[index] + (radii[index + 1] - radii[index]) * part


def droop(across: float) -> float:
    """How far a ring round a tube hangs, from -1 at one side to 1 at the other."""
    return sqrt(max(0, 1 - across * across * 0.86)) - 0.37


class Tube(NamedTuple):
    """`ease` is the thickness of all that is worn on it. A `sign` of -1 mirrors it."""

    loft: Loft
    widths: Widths = ()
    sign: int = 1
    ease: float = 0

    def section(self, y: float) -> tuple[float, float]:
        """The centre and the radius at a height."""
        centre, radius = _section(self.loft, self.widths, y)
        return centre * self.sign, radius + self.ease * self.loft.give

    def on(self, across: float, y: float) -> tuple[float, float]:
        """A point of the ring at `y`: 1 is the outer side, and -1 the inner."""
        centre, radius = self.section(y)
        drop = self.loft.sag * droop(across) - self.loft.tilt * across
        return centre + across * radius * self.sign, y + radius * drop

    def free(self, x: float, y: float, *, fixed: bool = False) -> tuple[float, float]:
        """A point of the drawing, moved for the build and for what lies under it."""
        out_x = out_y = 0.0
        if self.loft.swell and not fixed:
            centre_x, centre_y, radius_x, radius_y = self.loft.swell
            out_x = min(max((x - centre_x) / radius_x, -1), 1) * self.ease * self.loft.give
            out_y = min(max((y - centre_y) / radius_y, -1), 1) * self.ease * self.loft.give
        width = _between(self.widths, y, 1) if self.widths else 1
        return (x * width + out_x) * self.sign, y + out_y
