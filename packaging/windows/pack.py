"""Makes the installer and the portable zip from the frozen folder: `pack.py WORK DIST`."""

import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZipFile

_HERE = Path(__file__).resolve().parent
_MOST_MB = 60


def pack(work: Path, dist: Path) -> None:
    project = tomllib.loads((_HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    version, folder = project["project"]["version"], work / "armoury"
    paths = sorted(folder.rglob("*"))
    installer = dist / f"Armoury-{version}-setup.exe"
    removals = work / "remove.nsh"
    removals.write_text("".join(_removal(path, folder) for path in paths[::-1]), "utf-8-sig")
    defines = {
        "VERSION": version,
        "OUTPUT": installer,
        "FILES": folder / "*",
        "ICON": work / "freezing" / "armoury" / "armoury.ico",
        "REMOVALS": removals,
        "KILOBYTES": sum(path.stat().st_size for path in paths) // 1024,
    }
    options = [f"-D{name}={value}" for name, value in defines.items()]
    subprocess.run(["makensis", "-V2", "-WX", *options, _HERE / "installer.nsi"], check=True)

    portable = dist / f"Armoury-{version}-windows-portable.zip"
    with ZipFile(portable, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, "Armoury" / path.relative_to(folder))

    for path in (installer, portable):
        print(f"Wrote {path}: {path.stat().st_size / 1e6:.1f} MB.")
    if installer.stat().st_size > _MOST_MB * 1e6:
        sys.exit(f"The installer is over the limit of {_MOST_MB} MB.")


def _removal(path: Path, folder: Path) -> str:
    name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
    return f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n'


if __name__ == "__main__":
    pack(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
