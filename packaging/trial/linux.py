"""Tries the unpacked Linux download: `linux.py FOLDER SCREENS`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jobs import check, try_jobs, without_python
from window import try_window


def try_libraries(folder: Path) -> None:
    """This machine has the libraries that many desktops lack, so running would prove nothing."""
    own = folder / "_internal"
    plugin = own / "PySide6/Qt/plugins/platforms/libqxcb.so"
    variables = os.environ | {"LD_LIBRARY_PATH": str(own)}
    found = subprocess.check_output(["ldd", plugin], env=variables, text=True).splitlines()
    rare = [line for line in found if line.strip().startswith(("libxcb-", "libxkbcommon"))]
    check(bool(rare) and all(str(own) in line for line in rare), "it brings its own libxcb-*")


def try_menu(folder: Path, home: Path) -> None:
    variables = {"HOME": str(home), "PATH": os.defpath}
    entry = home / ".local/share/applications/armoury.desktop"
    subprocess.run([folder / "add-to-menu"], env=variables, check=True)
    subprocess.run(["desktop-file-validate", entry], check=True)
    check(f'Exec="{folder}/armoury" %f' in entry.read_text(), "the menu entry starts it")
    check("*.armoury" in (home / ".local/share/mime/globs2").read_text(), ".armoury has a type")
    subprocess.run([folder / "add-to-menu", "--remove"], env=variables, check=True)
    check(not list((home / ".local/share").rglob("armoury.*")), "the menu entry is removed")


if __name__ == "__main__":
    folder, screens = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    with TemporaryDirectory() as home:
        program = without_python(folder / "armoury", Path(home))
        check(any(folder.glob("licences/Qt*/LGPL-3.txt")), "it has Qt's licence")
        try_libraries(folder)
        try_jobs(program)
        try_window(program, screens)
        try_menu(folder, Path(home))
