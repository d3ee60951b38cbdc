"""Makes .venv and installs what Armoury needs, for setup.cmd. `dev` adds the test tools."""

import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe"


def run(*command: str | Path) -> None:
    # Standard output is kept for Armoury's own, which may be piped.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit("Armoury could not be set up. The cause is above.")


def venv_works() -> bool:
    probe = [PYTHON, "-c", "import pip"]
    return PYTHON.exists() and subprocess.run(probe, capture_output=True).returncode == 0


def set_up(*, dev: bool) -> None:
    if not venv_works():
        run(sys.executable, "-m", "venv", "--clear", VENV)

    # The stamp holds the folder too, because an editable install breaks when its clone moves.
    wanted = f"{ROOT} {zlib.crc32((ROOT / 'pyproject.toml').read_bytes())}".encode()
    stamp = VENV / ("installed-dev" if dev else "installed-app")
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Armoury's Python packages into {VENV} ...", file=sys.stderr, flush=True)
    project = ".[dev]" if dev else "."
    run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project)
    run(PYTHON, "-m", "compileall", "-q", "armoury")
    stamp.write_bytes(wanted)
    (VENV / "installed-app").write_bytes(wanted)


if __name__ == "__main__":
    set_up(dev=sys.argv[1:] == ["dev"])
