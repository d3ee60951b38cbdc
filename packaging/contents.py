"""What a download leaves out of all that PyInstaller finds."""

import re
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import PurePath
from typing import NamedTuple

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus", "PySide6.QtUiTools"),
    # Armoury uses no network, and hashlib has its own algorithms, so OpenSSL can go.
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "tkinter"),
    # Libraries use these if they happen to be installed, as they are beside the tests.
    *("PIL", "setuptools", "pkg_resources", "pytest", "_pytest", "hypothesis", "mypy", "yaml"),
    # PyInstaller would add this itself, and then take its own cache for stale.
    "__main__",
]

_PLUGINS = (
    *("platforms/*qxcb.*", "platforms/*qwayland*", "platforms/qwindows.*", "platforms/*qcocoa.*"),
    # The command line draws its sheets and pictures with no display.
    "platforms/*qoffscreen.*",
    *("wayland-shell-integration/libxdg-shell.*", "wayland-decoration-client/*"),
    *("platforminputcontexts/libcompose*", "platforminputcontexts/libibus*"),
    *("platformthemes/libqxdgdesktopportal.*", "printsupport/*"),
    *("iconengines/*qsvgicon.*", "imageformats/*qsvg.*"),
)
_UNUSED_FILES = (
    *("PySide6/*translations/*", "pyqtgraph/icons/peegee/*", "pyqtgraph/colors/maps/*"),
    # These two name folders of the machine that built the download.
    *("*.dist-info/direct_url.json", "*.dist-info/RECORD"),
    *("*opengl32sw.dll", "*Qt6Qml*.dll", "*Qt6Quick*.dll", "*Qt6Network.dll", "*Qt6Pdf.dll"),
    "*Qt6VirtualKeyboard.dll",
    # Second copies of what is in numpy.libs and highspy.libs.
    *("libscipy_openblas*.dll", "msvcp140-*.dll"),
    # filelock has a kind of lock that needs SQLite, and does without it.
    "*sqlite3.*",
    # Part of Windows 10.
    *("ucrtbase.dll", "api-ms-win-*.dll"),
)
# Every Linux desktop has these. An old copy would break its graphics drivers, fonts or printing.
_DESKTOP_LIBRARY = re.compile(
    r"lib(stdc\+\+|gcc_s|z|X11|X11-xcb|xcb|fontconfig|freetype|dbus-1|cups|wayland-\w+"
    r"|g(lib|thread|object|io)-2\.0)\.so"
)


class Entry(NamedTuple):
    """A row of one of PyInstaller's tables."""

    name: str
    source: str
    kind: str


def needed_files(rows: list[tuple[str, str, str]]) -> list[Entry]:
    files = [entry for entry in map(Entry._make, rows) if _is_used(PurePath(entry.name))]
    if sys.platform == "linux":
        files = _without_spare_libraries(files)
    names = {entry.name for entry in files}
    return [
        entry
        for entry in files
        if entry.kind != "SYMLINK" or sys.platform != "linux" or entry.source in names
    ]


def _is_used(path: PurePath) -> bool:
    name = path.as_posix()
    if name.startswith("PySide6/") and "/plugins/" in name:
        return any(fnmatch(name.partition("/plugins/")[2], plugin) for plugin in _PLUGINS)
    return not any(fnmatch(name, pattern) for pattern in _UNUSED_FILES)


def _without_spare_libraries(files: list[Entry]) -> list[Entry]:
    """Keeps the libraries that Python, an extension or a plugin needs, and a desktop may lack."""
    spare = {
        PurePath(entry.name).name: entry
        for entry in files
        if entry.kind == "BINARY" and "/plugins/" not in entry.name
        if not entry.name.startswith("libpython")
    }
    waiting = [
        entry
        for entry in files
        if entry.kind in ("BINARY", "EXTENSION") and entry not in spare.values()
    ]
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop().source], text=True)
        for name in re.findall(r"NEEDED +(\S+)", headers):
            if name in spare and not _DESKTOP_LIBRARY.match(name):
                waiting.append(spare.pop(name))
    return [entry for entry in files if entry not in spare.values()]
