"""Pointing at a design."""

from collections.abc import Mapping
from functools import lru_cache

from armoury.craft.design import Design
from armoury.craft.notation import parse_piece
from armoury.errors import ArmouryError
from armoury.rulebook.rules import Rules

Reference = int | str
"""A design's number in the user's library, or text such as `mail:hauberk`."""

Library = Mapping[int, Design]

_parsed = lru_cache(maxsize=4096)(parse_piece)


def resolve(reference: Reference, library: Library, rules: Rules) -> Design:
    if isinstance(reference, str):
        return _parsed(reference, rules)
    if reference not in library:
        raise ArmouryError(f"The library has no design numbered {reference}.")
    return library[reference]
