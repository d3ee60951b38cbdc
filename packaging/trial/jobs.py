"""Tries a built program's command line, on any system: `jobs.py PROGRAM`."""

import json
import os
import struct
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

PATIENCE_S = 180
_KEPT_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE")


class Program(NamedTuple):
    """A command, and the folder and variables that it runs with."""

    command: list[str]
    folder: Path
    variables: dict[str, str]

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *arguments: str) -> str:
        process = self.start(*arguments)
        try:
            output, errors = process.communicate(timeout=PATIENCE_S)
        finally:
            process.kill()
        if process.returncode:
            sys.exit(f"FAILED with status {process.returncode}: {process.args!r}\n{output}{errors}")
        return output


def without_python(path: Path, home: Path) -> Program:
    """The program as a new user has it, with nothing at all on the path."""
    variables = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    variables |= {"HOME": str(home), "PATH": str(home), "LANG": "C.UTF-8"}
    return Program([str(path)], home, variables)


def check(passed: bool, what: str) -> None:
    if not passed:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def try_jobs(program: Program) -> None:
    check(program.run("--version").startswith("Armoury "), "it knows its version")

    quote = program.run("quote", "leather", "vest", "--pdf", "vest.pdf", "--png", "vest.png")
    check("4.05 lb" in quote, "a leather vest weighs 4.05 lb")
    pdf = (program.folder / "vest.pdf").read_bytes()
    check(pdf.startswith(b"%PDF") and b"/FontFile" in pdf, "a PDF has text")
    png = (program.folder / "vest.png").read_bytes()
    (height,) = struct.unpack_from(">I", png, 20)
    # An empty picture of that size takes under 10 kB.
    check(height == 1200 and len(png) > 50_000, "a picture has the figure")

    program.run("outfit", "--wear", "mail:hauberk", "--name", "Sir Æthel", "--save", "new.armoury")
    check("Sir Æthel" in program.run("show", "new.armoury"), "a campaign is saved and read back")

    advice = json.loads(program.run("advise", "--budget-d", "600", "--max-lb", "35", "--json"))
    check(advice["optimal"] and 0 < advice["to_pay_d"] <= 600, "advise proves an outfit best")

    roll = ("loot", "roll", "--count", "5", "--seed", "1", "--json", "--csv", "loot.xlsx")
    rolled = json.loads(program.run(*roll))
    with ZipFile(program.folder / "loot.xlsx") as workbook:
        check("xl/workbook.xml" in workbook.namelist(), "an xlsx is written")
    read = json.loads(program.run("loot", "price", "loot.xlsx", "--json"))
    check(read["total_pieces"] == rolled["total_pieces"] > 0, "the xlsx is read back")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        try_jobs(without_python(Path(sys.argv[1]).resolve(), Path(home)))
