"""Tries a built window on an X display, by real keys and clicks, and by reading the screen."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from jobs import PATIENCE_S, Program, check

_EXAMPLE = Path(__file__).parents[2] / "resources" / "example.armoury"
# Tesseract reads small grey type well only when it is enlarged and made black.
_ZOOM = 2
_LOOKS = 12


def try_window(program: Program, screens: Path) -> None:
    """Leaves a picture of each step in `screens`."""
    screens.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_EXAMPLE, program.folder / "Hârn party.armoury")
    process = program.start("Hârn party.armoury")
    try:
        window = _focus("party.* Armoury$")
        _xdotool("windowmove", window, "0", "0", "windowsize", window, "1280", "720")
        x, y = _see("Risk", screens / "window.png", "the window opens a campaign")

        _xdotool("mousemove", str(x), str(y), "click", "1")
        # This caption of an axis is drawn by pyqtgraph itself.
        _see("or thicker", screens / "plot.png", "a plot is drawn")

        _xdotool("key", "F1")
        _focus("Armoury Manual")
        _see("holds one campaign", screens / "manual.png", "the manual opens")
        _xdotool("key", "Escape", "sleep", "1")

        _focus("party.* Armoury$")
        _xdotool("key", "ctrl+q")
        process.wait(PATIENCE_S)
    finally:
        process.kill()
        errors = process.communicate()[1]
        print(errors, end="", file=sys.stderr)
    check(process.returncode == 0 and "Traceback" not in errors, "it quits with no fault")


def _xdotool(*arguments: str) -> str:
    return subprocess.check_output(["xdotool", *arguments], text=True, timeout=PATIENCE_S)


def _focus(title: str) -> str:
    window = _xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
    _xdotool("windowfocus", window, "sleep", "1")
    return window


def _see(phrase: str, picture: Path, what: str) -> tuple[int, int]:
    """Waits for a phrase to be on the screen, and gives the place of its first word."""
    wanted = phrase.split()
    for _ in range(_LOOKS):
        time.sleep(2)
        words = _read_screen(picture)
        for start, (_word, x, y) in enumerate(words):
            if [word for word, _x, _y in words[start : start + len(wanted)]] == wanted:
                check(True, what)
                return x, y
    sys.exit(f'FAILED: {what}. "{phrase}" is not in {picture}.')


def _read_screen(picture: Path) -> list[tuple[str, int, int]]:
    subprocess.run(["import", "-window", "root", picture], check=True)
    sharpen = ["-colorspace", "Gray", "-resize", f"{_ZOOM}00%", "-threshold", "70%"]
    large = subprocess.check_output(["convert", picture, *sharpen, "pgm:-"])
    table = subprocess.check_output(
        ["env", "OMP_THREAD_LIMIT=1", "tesseract", "-", "-", "--psm", "11", "--dpi", "192", "tsv"],
        input=large,
    )
    words = []
    for line in table.decode().splitlines()[1:]:
        *_, left, top, width, height, _confidence, text = line.split("\t")
        if word := re.sub(r"\W", "", text):
            x, y = int(left) + int(width) // 2, int(top) + int(height) // 2
            words.append((word, x // _ZOOM, y // _ZOOM))
    return words
