"""Shapes out of an SVG, as paths that can be filled and hit-tested."""

import re

from PySide6.QtGui import QPaintDevice, QPaintEngine, QPaintEngineState, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer


class _Recorder(QPaintEngine):
    """Qt parses SVG but hands out no shapes, so it is given this to draw them on."""

    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.path = QPainterPath()

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def updateState(self, state: QPaintEngineState) -> None:
        """Colours and transforms are of no interest."""

    def drawPath(self, path: QPainterPath) -> None:
        self.path = QPainterPath(path)

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User


class _Tracing(QPaintDevice):
    def __init__(self) -> None:
        super().__init__()
        self.recorder = _Recorder()

    def paintEngine(self) -> QPaintEngine:
        return self.recorder

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return 1000


def paths_by_id(svg: bytes) -> dict[str, QPainterPath]:
    renderer, device, paths = QSvgRenderer(svg), _Tracing(), {}
    with QPainter(device) as painter:
        for name in re.findall(r"""<path\b[^>]*?\sid=["']([^"']+)""", svg.decode()):
            renderer.render(painter, name)
            paths[name] = device.recorder.path
    return paths


def painter_path(data: str) -> QPainterPath:
    """From the `d` of an SVG path."""
    svg = f'<svg viewBox="0 0 9 9"><path id="only" stroke="black" d="{data}"/></svg>'
    return paths_by_id(svg.encode())["only"]
