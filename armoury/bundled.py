"""Where the files that come with Armoury are installed."""

from importlib import import_module
from pathlib import Path


def bundled(*names: str, package: str = "resources") -> Path:
    """Qt wants real paths, so `importlib.resources` would add only its time to the launch."""
    return Path(import_module(f"armoury.{package}").__path__[0], *names)
