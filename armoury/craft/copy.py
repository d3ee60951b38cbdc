"""Pointing at a design, and owning a copy of one."""

from collections.abc import Mapping

from msgspec.structs import replace

from armoury.craft.article import SOUND, Article
from armoury.craft.cover import Zones
from armoury.craft.design import Design, made_as, zones_of
from armoury.craft.looks import PLAIN_LOOKS, Looks, check_looks
from armoury.craft.notation import parse_piece
from armoury.craft.piece import Piece, Saved, check_quality, check_text, check_zones
from armoury.craft.sizes import check_size
from armoury.craft.suits import suit_design, suit_in
from armoury.errors import ArmouryError, check_known
from armoury.rulebook.body_tables import HUMAN
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules

Reference = int | str
"""A design's number in the user's library, or text such as `mail:hauberk` or `suit of hide`."""

Library = Mapping[int, Design]

NO_ID = 0
_parsed = rules_cache(4096)(parse_piece)


def resolve(reference: Reference, library: Library, rules: Rules) -> Design:
    if isinstance(reference, str):
        rules = rules.on(HUMAN)
        suit = suit_in(reference)
        return suit_design(suit, rules) if suit else _parsed(reference, rules)
    if reference not in library:
        raise ArmouryError(f"The library has no design numbered {reference}.")
    return library[reference]


class Copy(Saved, frozen=True):
    """One physical piece. Without its own `quality`, `name` or `looks`, it has its design's.

    `people` is whom it was made for, under AD&D's sizing. `id` is unique in a campaign, which
    gives it one when the copy is first put into an outfit or a hoard.
    """

    design: Reference
    size: int
    quality: int | None = None
    name: str = ""
    condition: str = SOUND
    holes: Zones = ()
    straps_cut: bool = False
    people: str = ""
    id: int = NO_ID
    looks: Looks | None = None


def check_copy(copy: Copy, library: Library, rules: Rules) -> None:
    body = resolve(copy.design, library, rules).body
    check_size(copy.size, rules)
    check_quality(copy.quality or 0)
    check_text(copy.name)
    check_looks(copy.looks or PLAIN_LOOKS)
    check_known("condition", copy.condition, rules.conditions)
    check_zones(copy.holes, rules.on(body))
    if copy.people:
        check_known("people", copy.people, rules.peoples)


def another(copy: Copy) -> Copy:
    """A second piece just like it."""
    return replace(copy, id=NO_ID)


def resized(copy: Copy, size: int) -> Copy:
    return replace(copy, size=size, people="")


def article(copy: Copy, library: Library, rules: Rules) -> Article:
    return made_up(copy, resolve(copy.design, library, rules), rules)


def made_up(copy: Copy, design: Design, rules: Rules) -> Article:
    """A hole counts only while the design covers its zone, and a people only for a person."""
    design = made_as(design, copy.size, copy.quality, copy.looks)
    if copy.name:
        design = replace(design, name=copy.name)
    holes = tuple(z for z in zones_of(design, rules) if z in copy.holes) if copy.holes else ()
    people = copy.people if rules.is_person(design.body) else ""
    return Article(design, copy.condition, holes, copy.straps_cut, people)


def copy_of(made: Article, design: Reference) -> Copy:
    """The copy that is `made`, given where its design is kept."""
    state = (made.condition, made.holes, made.straps_cut, made.people)
    return Copy(design, made.design.size, None, "", *state)


def copy_of_plain(made: Article, piece: Piece, plain: Reference) -> Copy:
    """As `copy_of`, for a plain design. The copy keeps the quality and looks of `piece`."""
    looks = None if piece.looks == PLAIN_LOOKS else piece.looks
    return replace(copy_of(made, plain), quality=piece.quality or None, looks=looks)
