"""Reading within a limit, and writing so that a file is always whole."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from armoury.errors import ArmouryError

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit_mb: int) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            while len(data) <= limit_mb * MEGABYTE and (chunk := file.read(65_536)):
                data += chunk
    except OSError as error:
        raise ArmouryError(f"Can't read {path}: {error.strerror}.") from error
    if len(data) > limit_mb * MEGABYTE:
        raise ArmouryError(f"{path.name} is larger than the limit of {limit_mb} MB.")
    return bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` only if all goes well."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".armoury-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(0, "the file is read-only")
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        # Some drives keep no permissions, and that is no reason to lose a save.
        with suppress(OSError):
            shutil.copymode(target, scratch)
        scratch.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise ArmouryError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _sync_folder(folder: Path) -> None:
    """Makes the rename itself last. Windows and some network drives can't sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def safe_file_name(name: str, suffix: str) -> str:
    """A user's name for something, as a file name that is harmless on every system."""
    stem = " ".join(re.sub(r"[^\w\-+(),'& ]", " ", name).split())[:60].strip(" -")
    reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE)
    return f"{'_' if reserved else ''}{stem or 'Armoury'}{suffix}"
