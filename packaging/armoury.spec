"""PyInstaller's recipe for all three systems. It freezes the `armoury` that is installed."""

import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from _pyinstaller_hooks_contrib.utils.mypy import find_mypyc_module_for_dist
from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_delvewheel_libs_directory,
    collect_submodules,
    copy_metadata,
)

sys.path.insert(0, SPECPATH)
from contents import UNUSED_MODULES, needed_files
from icon import write_icon
from licences import gather_licences
from windows_version import version_resource

work = Path(workpath)
datas, binaries = collect_delvewheel_libs_directory("highspy")
for package in ("armoury.resources", "armoury.docs"):
    datas += collect_data_files(package)
# PyInstaller can't see what a compiled module imports.
tomli = [*collect_submodules("tomli"), *find_mypyc_module_for_dist("tomli")]

found = Analysis(
    [find_spec("armoury.__main__").origin],
    binaries=binaries,
    datas=datas + copy_metadata("armoury"),
    hiddenimports=["armoury.resources", "armoury.docs", *tomli],
    excludes=UNUSED_MODULES,
)
files = needed_files(found.binaries + found.datas)
licences = gather_licences(files + found.pure, Path(SPECPATH).parent / "build/texts", work)
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    looks = {"icon": write_icon(work / "armoury.ico"), "version": version_resource()}
    # Windows ignores letter case, so the console program can't be armoury.exe.
    programs = [program("Armoury", console=False, **looks), program("armoury-cli", **looks)]
else:
    programs = [program("armoury", console=sys.platform != "darwin")]

if sys.platform == "darwin":
    campaign = "armoury.campaign"
    BUNDLE(
        COLLECT(*programs, files, Tree(str(licences), "licences"), name="armoury", upx=False),
        name="Armoury.app",
        icon=write_icon(work / "armoury.icns"),
        bundle_identifier="armoury.Armoury",
        version=version("armoury"),
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Armoury campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "armoury.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": "Armoury campaign",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["armoury"]},
                }
            ],
        },
    )
else:
    folder = COLLECT(*programs, files, name="armoury", upx=False)
    # COLLECT would hide them in _internal.
    shutil.copytree(licences, Path(folder.name, "licences"))
