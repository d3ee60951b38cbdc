"""A piece's figures."""

from decimal import Decimal
from math import prod

from msgspec import Struct

from armoury.craft.cover import Zones, coverage_pct
from armoury.craft.piece import Piece, Protection, Stated, check_piece
from armoury.exact import ONE, ZERO, total
from armoury.rulebook.rules import Rules


class Quote(Struct, frozen=True, kw_only=True):
    """Exact figures, in lb, hours and pence."""

    coverage_pct: Decimal
    size: int
    size_factor: Decimal
    weight_lb: Decimal
    make_hours: Decimal
    material_cost_d: Decimal
    retail_d: Decimal
    asking_d: Decimal
    eml_modifier: Decimal
    protection: Protection


def unit_factors(zones: Zones, size: int, rules: Rules) -> tuple[Decimal, ...]:
    """Percent covered, size factor, and the body's own factor where that is not 1."""
    factors = (coverage_pct(zones, rules), rules.sizes[size].factor)
    of_body = rules.anatomy.units_factor
    return factors if of_body == 1 else (*factors, of_body)


def weight_terms(piece: Piece, rules: Rules) -> list[tuple[Decimal, Decimal]]:
    """Each weight for 1% of the body, with the percent that takes it. The head's comes first."""
    rules = rules.on(piece.body)
    material = rules.materials[piece.material]
    if material.head_weight_lb is None:
        return [(material.weight_lb, coverage_pct(piece.zones, rules))]
    head = tuple(zone for zone in piece.zones if rules.body[rules.zones[zone].part].head)
    rest = tuple(zone for zone in piece.zones if zone not in head)
    terms = [(material.head_weight_lb, coverage_pct(head, rules))] if head else []
    if rest or not head:
        terms.append((material.weight_lb, coverage_pct(rest, rules)))
    return terms


def working(piece: Piece, rules: Rules) -> dict[str, tuple[Decimal, ...]]:
    """The factors of each product. `quote` multiplies the very numbers that users are shown."""
    material = rules.materials[piece.material]
    u = unit_factors(piece.zones, piece.size, rules.on(piece.body))
    extra_work = Decimal(100 + piece.lighter + piece.thicker) / 100
    terms = weight_terms(piece, rules)
    plain_lb = terms[0] if len(terms) == 1 else (total(lb * pct for lb, pct in terms),)
    return {
        "weight_lb": (*plain_lb, *u[1:], piece.thickness),
        "make_hours": (material.make_hours, *u, extra_work),
        "material_cost_d": (material.material_cost_d, *u, Decimal(100 + piece.thicker) / 100),
        "retail_d": (material.retail_d, *u, ONE),
        "labour_d": (material.retail_d - material.material_cost_d, *u, extra_work),
    }


def quote(piece: Piece, rules: Rules) -> Quote:
    """Price a piece, or raise `ArmouryError` if the rules don't allow it."""
    check_piece(piece, rules)
    figures = {key: prod(factors, start=ONE) for key, factors in working(piece, rules).items()}
    plain_asking_d = figures["material_cost_d"] + figures.pop("labour_d")
    figures["asking_d"] = plain_asking_d * quality_factor(piece.quality, rules)
    figures |= stated_figures(piece, rules)
    return Quote(
        coverage_pct=coverage_pct(piece.zones, rules.on(piece.body)),
        size=piece.size,
        size_factor=rules.sizes[piece.size].factor,
        eml_modifier=piece.lighter * rules.craft.eml_per_lighter_pct
        + piece.thicker * rules.craft.eml_per_thicker_pct,
        protection=protection(piece, rules),
        **figures,
    )


def stated_figures(piece: Piece, rules: Rules) -> dict[str, Decimal]:
    stated = piece.stated
    if stated is None:
        return {}
    now, then = rules.sizes[piece.size].factor, rules.sizes[stated.size].factor
    figures = {}
    if stated.weight_lb is not None:
        figures["weight_lb"] = stated.weight_lb * now / then
    if stated.price_d is not None:
        price_d = figures["retail_d"] = stated.price_d * now / then
        figures["asking_d"] = price_d * quality_factor(piece.quality - stated.quality, rules)
    if stated.retail_d is not None:
        figures["retail_d"] = stated.retail_d * now / then
    return figures


def restated(piece: Piece, rules: Rules) -> Stated:
    """The stated figures as they hold at the piece's present size and quality."""
    figures = stated_figures(piece, rules)
    protection = piece.stated.protection if piece.stated else None
    price_d, retail_d = figures.get("asking_d"), figures.get("retail_d")
    retail_d = None if retail_d == price_d else retail_d
    return Stated(
        piece.size, piece.quality, figures.get("weight_lb"), price_d, protection, retail_d
    )


def quality_factor(quality: int, rules: Rules) -> Decimal:
    return rules.craft.quality_price_factor**quality


def base_protection(piece: Piece, rules: Rules) -> Protection:
    if piece.stated and piece.stated.protection:
        return piece.stated.protection
    material = rules.materials[piece.material]
    return Protection(material.blunt, material.edge, material.point, material.fire)


def protection(piece: Piece, rules: Rules) -> Protection:
    return Protection(*[max(0, value + piece.quality) for value in base_protection(piece, rules)])


def make_days(hours: Decimal, rules: Rules) -> Decimal:
    return hours / rules.craft.day_hours


def a_day_d(earned_d: Decimal, hours: Decimal, rules: Rules) -> Decimal:
    days = make_days(hours, rules)
    return earned_d / days if days else ZERO
