"""The ENC of a dressed wearer."""

from decimal import Decimal

from armoury.exact import ZERO
from armoury.outfit.enc import Enc, Marks, enc_of, marks_of, summed_marks
from armoury.outfit.model import strength_of
from armoury.outfit.tally import Tally
from armoury.rulebook.rules import Rules


def worn_marks(dressed: Tally, rules: Rules) -> Marks:
    return summed_marks(marks_of(item.design, rules) for item in dressed.worn)


def enc_load_lb(dressed: Tally, rules: Rules) -> Decimal:
    """What counts by weight. Worn armour does so only on a body such as a horse's."""
    worn_lb = dressed.weight_lb if rules.bodies[dressed.wearer.body].armour_is_load else ZERO
    return worn_lb + dressed.carried_lb + dressed.rider_lb


def worn_enc(dressed: Tally, rules: Rules) -> Enc:
    marks, load_lb = worn_marks(dressed, rules), enc_load_lb(dressed, rules)
    return enc_of(marks, load_lb, strength_of(dressed.wearer, rules), dressed.riding, rules)
