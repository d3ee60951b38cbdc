"""All that the first release offered to programs is still there, and gives the same figures."""

import json

import pytest

from tests import surface

RELEASED = json.loads((surface.DATA / "release-1" / "surface.json").read_bytes())


def broken(old, new, place=""):
    """A key may be added. A list keeps its length and its order."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{place}/{key} is gone" for key in old if key not in new]
        pairs = [(key, old[key], new[key]) for key in old if key in new]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        gone, pairs = [], [(n, one, new[n]) for n, one in enumerate(old)]
    else:
        same = type(old) is type(new) and old == new
        return [] if same else [f"{place} was {old!r}, and is {new!r}"]
    return gone + [fault for key, a, b in pairs for fault in broken(a, b, f"{place}/{key}")]


def newly_required(old, new):
    return [name for name, one in new.items() if one["required"] and name not in old]


def new_duties(old, new):
    below = (new_duties(one, new["commands"][name]) for name, one in old["commands"].items())
    return newly_required(old["flags"], new["flags"]) + [name for one in below for name in one]


def test_every_subcommand_and_flag_remains():
    old, new = RELEASED["command_line"], json.loads(json.dumps(surface.command_line()))
    # A flag may cease to be required.
    assert [
        one for one in broken(old, new) if not one.endswith("/required was True, and is False")
    ] == []
    assert new_duties(old, new) == []


def test_the_python_names_keep_their_signatures_and_attributes():
    old, new = RELEASED["python"], surface.python_names()
    assert broken(old, new) == []
    for name, parameters in old["signatures"].items():
        assert newly_required(parameters, new["signatures"][name]) == []


@pytest.mark.parametrize("command", surface.COMMANDS)
def test_the_json_keeps_its_keys_and_figures(command):
    assert broken(RELEASED[command], surface.printed(command)) == []
