"""The name and version that Windows shows for a program, as in Open With and Task Manager."""

from importlib.metadata import version


def version_resource() -> object:
    # It can be imported only on Windows.
    from PyInstaller.utils.win32 import versioninfo as info

    release = version("armoury")
    numbers = (*(int(part) for part in release.split(".") if part.isdigit()), 0, 0, 0)[:4]
    texts = {"FileDescription": "Armoury", "ProductName": "Armoury", "ProductVersion": release}
    english = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([english]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )
