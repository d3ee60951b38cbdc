"""The size table."""

from decimal import Decimal

from armoury.errors import ArmouryError
from armoury.exact import rounded
from armoury.rulebook.rules import Rules


def check_size(size: int, rules: Rules) -> None:
    if size not in rules.sizes:
        raise ArmouryError(
            f"There is no size {size}: sizes run from {min(rules.sizes)} to {max(rules.sizes)}."
        )


def size_for_weight(wearer_lb: Decimal, rules: Rules) -> int:
    whole_lb = rounded(wearer_lb)
    for size, row in rules.sizes.items():
        if row.from_lb <= whole_lb <= row.to_lb:
            return size
    rows = list(rules.sizes.values())
    raise ArmouryError(
        f"A wearer of {whole_lb} lb is off the size table, which runs from "
        f"{rows[0].from_lb} to {rows[-1].to_lb} lb. Choose a size instead."
    )
