"""A piece as short text: `MATERIAL:COVER[:KEY=VALUE]...`."""

from msgspec.structs import replace

from armoury.craft.cover import match_cover, parse_cover, part_words, pattern_of
from armoury.craft.names import find_material, find_name, spoken, titled
from armoury.craft.piece import Piece, check_piece
from armoury.errors import ArmouryError, at, quoted
from armoury.exact import parse_whole
from armoury.rulebook.rules import Rules

_KEYS = ("size", "lighter", "thicker", "quality")


def make_piece(material: str, cover: str, rules: Rules, name: str = "", **numbers: int) -> Piece:
    """A checked piece from names as people type them. `numbers` are size, lighter and so on."""
    material = find_material(material, rules.materials)
    zones = parse_cover(cover, rules)
    pattern = match_cover(cover, rules)
    if not name and pattern in rules.patterns and pattern != pattern_of(zones, material, rules):
        name = f"{titled(material)} {spoken(str(pattern))}"
    given = {"size": rules.craft.default_size} | numbers
    piece = replace(Piece(material, zones, name), **given)
    check_piece(piece, rules)
    return piece


def parse_piece(text: str, rules: Rules, size: int | None = None) -> Piece:
    """Read `mail:hauberk:size=7:lighter=10`. `size` is used where the text gives none."""
    material, colon, rest = text.partition(":")
    if not colon:
        raise ArmouryError(f"{quoted(text)} is not a piece. Write MATERIAL:COVER, as in mail:cowl.")
    cover, *options = rest.split(":")
    numbers: dict[str, int] = {}
    for option in options:
        typed, equals, value = option.partition("=")
        if not equals:
            raise ArmouryError(f"{quoted(option)} needs the form KEY=VALUE, as in size=7.")
        key = find_name("key", typed, _KEYS)
        if key in numbers:
            raise ArmouryError(f"{quoted(text)} gives {key} twice. Give it once.")
        with at(key):
            numbers[key] = parse_whole(value)
    if size is not None:
        numbers.setdefault("size", size)
    return make_piece(material, cover, rules, "", **numbers)


def design_text(piece: Piece, rules: Rules) -> str:
    """The material, cover and thickness: all but what each copy has of its own."""
    cover = pattern_of(piece.zones, piece.material, rules)
    text = f"{piece.material}:{cover or ','.join(part_words(piece.zones, rules))}"
    if piece.lighter:
        return f"{text}:lighter={piece.lighter}"
    return f"{text}:thicker={piece.thicker}" if piece.thicker else text
