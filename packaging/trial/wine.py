"""Installs, tries and uninstalls under Wine: `wine.py INSTALLER PORTABLE_ZIP PREFIX SCREENS`."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from jobs import Program, check, try_jobs, without_python
from window import try_window

_APPS_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Armoury"
_TYPE_KEY = r"HKCU\Software\Classes\.armoury"
_OPEN_KEY = r"HKCU\Software\Classes\Armoury.Campaign\shell\open\command"


def in_wine(prefix: Path, path: Path | str) -> Program:
    home = prefix / "drive_c" / "Campaigns"
    home.mkdir(exist_ok=True)
    program = without_python(Path(shutil.which("wine") or "wine"), home)
    variables = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase,mscms=n,b;mscoree,mshtml,winemenubuilder.exe=",
        # Wine's own scripts need it. It is not the path that a Windows program sees.
        "PATH": "/usr/bin:/bin",
    }
    return Program([*program.command, str(path)], home, program.variables | variables)


def registry(prefix: Path, key: str) -> str:
    return in_wine(prefix, "reg").start("query", key).communicate()[0]


def run_to_the_end(program: Program) -> None:
    """An uninstaller hands its work to a copy of itself, so this waits for all of Wine."""
    program.run("/S")
    subprocess.run(["wineserver", "-w"], env=program.variables, check=True)


def try_installer(installer: Path, prefix: Path, screens: Path) -> None:
    users = prefix / "drive_c" / "users"
    run_to_the_end(in_wine(prefix, installer))
    (folder,) = users.glob("*/AppData/Local/Programs/Armoury")
    check(any(folder.glob("licences/Qt*/LGPL-3.txt")), "it installs, with Qt's licence")

    own_files = {folder / "mine.armoury", folder / "_internal" / "mine.txt"}
    for path in own_files:
        path.write_text("A user's work")
    run_to_the_end(in_wine(prefix, installer))
    check(all(path.exists() for path in own_files), "installing again leaves a user's files")
    check(any(users.rglob("Start Menu/Programs/Armoury.lnk")), "it is in the Start Menu")
    check("Uninstall.exe" in registry(prefix, _APPS_KEY), "it is in Apps & Features")
    check("Armoury.Campaign" in registry(prefix, _TYPE_KEY), ".armoury has a type")
    check("Armoury.exe" in registry(prefix, _OPEN_KEY), "that type opens with Armoury")

    try_jobs(in_wine(prefix, folder / "armoury-cli.exe"))
    try_window(in_wine(prefix, folder / "Armoury.exe"), screens)

    run_to_the_end(in_wine(prefix, folder / "Uninstall.exe"))
    left = {path for path in folder.rglob("*") if path.is_file()}
    check(left == own_files, "uninstalling leaves a user's files, and no others")
    check(not any(users.rglob("Armoury.lnk")), "it is out of the Start Menu")
    keys = (_APPS_KEY, _TYPE_KEY, _OPEN_KEY)
    check(not any("REG_SZ" in registry(prefix, key) for key in keys), "it is out of the registry")


def try_portable(portable: Path, prefix: Path) -> None:
    folder = prefix / "drive_c" / "Hârn games"
    with ZipFile(portable) as archive:
        archive.extractall(folder)
    program = in_wine(prefix, folder / "Armoury" / "armoury-cli.exe")
    quote = program.run("quote", "leather", "vest", "--png", "portable.png")
    check("4.05 lb" in quote, "the portable zip runs")


if __name__ == "__main__":
    installer, portable, prefix, screens = (Path(name).resolve() for name in sys.argv[1:])
    try_installer(installer, prefix, screens)
    try_portable(portable, prefix)
