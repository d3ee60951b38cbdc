"""The program's icon in the formats of Windows and macOS, drawn from resources/icon.svg."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

_DRAWING = Path(__file__).parent.parent / "resources" / "icon.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icon(path: Path) -> str:
    """Qt writes only one size to a file. Both formats are just a list of PNGs."""
    path.write_bytes(_ico() if path.suffix == ".ico" else _icns())
    return str(path)


def _ico() -> bytes:
    pictures = {size: _png(size) for size in _ICO_SIZES}
    header = struct.pack("<3H", 0, 1, len(pictures))
    start = len(header) + 16 * len(pictures)
    for size, png in pictures.items():
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), start)
        start += len(png)
    return header + b"".join(pictures.values())


def _icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    return block(b"icns", b"".join(block(kind, _png(size)) for kind, size in _ICNS_SIZES.items()))


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(_DRAWING.read_bytes()).render(painter)
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(image):
        raise SystemExit("Qt could not draw the icon.")
    return bytes(buffer.data().data())
