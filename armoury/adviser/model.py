"""What the adviser's form holds. The campaign keeps it."""

from decimal import Decimal

from armoury.craft.cover import Zones, in_order
from armoury.craft.piece import MAX_PENCE, Saved
from armoury.errors import check_known
from armoury.exact import check_range
from armoury.outfit.impact import Blow, check_dice
from armoury.rulebook.rules import Rules

MAX_HEADCOUNT = 10_000
MAX_SHARE = 99
USUAL_FLAW_PCT = 35
MAX_ENC = 999


class Brief(Saved, frozen=True):
    """The limits are for each of `headcount` wearers. Without a `blow`, it is the book's.

    A book with ENC limits `enc` in place of `weight_lb`. A beast, whose armour is load, has
    `beast_enc` or `beast_load_lb` instead.
    """

    budget_d: Decimal = Decimal(600)
    weight_lb: Decimal = Decimal(35)
    make_hours: Decimal | None = None
    adds_f: Decimal | None = None
    headcount: int = 1
    decent: bool = True
    owns_listed: bool = True
    own_designs: bool = False
    blow: Blow | None = None
    ruled_out: tuple[str, ...] = ()
    must_cover: tuple[str, ...] = ()
    made: bool = False
    flaw_pct: int = USUAL_FLAW_PCT
    enc: int | None = 10
    beast_enc: int | None = None
    beast_load_lb: Decimal | None = None


def decent_zones(rules: Rules) -> Zones:
    return in_order(
        (zone for part in rules.anatomy.decent for zone in rules.body[part].zones), rules
    )


def check_headcount(headcount: int) -> None:
    check_range("The headcount", headcount, 1, MAX_HEADCOUNT)


def check_flaw_limit(flaw_pct: int) -> None:
    check_range("The limit on the chance of a flaw", flaw_pct, 0, 100)


def check_brief(brief: Brief, rules: Rules) -> None:
    """A material that is ruled out need not exist, so that house rules can still drop it."""
    for most in (
        brief.budget_d,
        brief.weight_lb,
        brief.make_hours,
        brief.adds_f,
        brief.beast_load_lb,
    ):
        check_range("A limit", most or 0, 0, MAX_PENCE)
    for enc in (brief.enc, brief.beast_enc):
        check_range("The limit on ENC", enc or 0, 0, MAX_ENC)
    check_headcount(brief.headcount)
    check_flaw_limit(brief.flaw_pct)
    parts = [part for body in rules.bodies for part in rules.on(body).body]
    for part in brief.must_cover:
        check_known("part", part, parts)
    if brief.blow:
        check_dice(brief.blow)
        for share in brief.blow.mix:
            check_range("An aspect's share of the blows", share, 0, MAX_SHARE)
