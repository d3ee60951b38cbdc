"""Armoury, an armour designer for tabletop role-playing games.

The names in `__all__` are the public Python interface. Every submodule is internal.
"""

from armoury.craft.notation import parse_piece
from armoury.craft.piece import Piece
from armoury.craft.quote import Quote, quote
from armoury.errors import ArmouryError
from armoury.rulebook.load import load_rules

__all__ = ["ArmouryError", "Piece", "Quote", "load_rules", "parse_piece", "quote"]
