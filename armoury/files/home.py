"""Where Armoury keeps its settings and recovery data."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    return Path(os.environ.get("ARMOURY_HOME") or user_data_path("Armoury", appauthor=False))
