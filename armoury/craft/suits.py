"""A suit that is named whole, such as full plate. It needs no entry in the library."""

from msgspec.structs import replace

from armoury.craft.design import Assembly, Design
from armoury.craft.names import titled
from armoury.craft.notation import make_piece
from armoury.errors import check_known
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules

_PREFIX = "suit of "


def suit_reference(name: str) -> str:
    return _PREFIX + name


def suit_in(reference: str) -> str | None:
    return reference.removeprefix(_PREFIX) if reference.startswith(_PREFIX) else None


@rules_cache(256)
def suit_design(name: str, rules: Rules) -> Design:
    check_known("suit", name, rules.suits)
    suit = rules.suits[name]
    thicker = min(suit.thicker, rules.craft.max_thicker_pct)
    parts = tuple(
        replace(
            make_piece(material, ",".join(covers), rules), thicker=thicker, counts_as=suit.counts_as
        )
        for material, *covers in map(str.split, suit.parts)
    )
    return Assembly(parts, titled(name)) if parts[1:] else replace(parts[0], name=titled(name))
