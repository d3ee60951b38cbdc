"""What a plot shows, as a value that needs no plotting library."""

from typing import NamedTuple

Span = tuple[float, float]


class Line(NamedTuple):
    """`colour` names one of the theme's. A `dotted` line has points that can be clicked."""

    name: str
    points: list[tuple[float, float]]
    colour: str = "accent"
    dashed: bool = False
    dotted: bool = False


class Band(NamedTuple):
    name: str
    span: Span
    colour: str
    opacity: float


class PlotData(NamedTuple):
    x_label: str
    y_label: str
    x_span: Span
    y_span: Span
    lines: list[Line]
    bands: tuple[Band, ...] = ()
    marker: float | None = None
