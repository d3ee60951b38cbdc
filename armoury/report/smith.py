"""The crafting roll and the smith's profit, in words."""

from armoury.craft import roll
from armoury.craft.quote import Quote, make_days, profit_a_day_d, profit_d
from armoury.craft.roll import Check, Smith
from armoury.report.numbers import days, number, pence, signed
from armoury.report.sheet import Figure, Table
from armoury.rulebook.rules import Rules


def check_words(check: Check) -> str:
    return f"EML {number(check.eml)} · target {check.target} · SI {check.si}"


def profit_figure(figures: Quote, rules: Rules) -> Figure:
    profit, daily = pence(profit_d(figures)), pence(profit_a_day_d(figures, rules))
    return Figure(
        "Profit",
        profit,
        f"{daily} a day",
        f"{pence(figures.asking_d)} asked − {pence(figures.material_cost_d)} of materials "
        f"= {profit}, over {days(make_days(figures.make_hours, rules))} = {daily} a day",
        rules.standing("craft", "day_hours"),
    )


def check_figure(smith: Smith, figures: Quote, rules: Rules) -> Figure:
    check = roll.crafting_check(smith, figures.eml_modifier, rules)
    bonus = f", bonus {signed(smith.bonus)}" if smith.bonus else ""
    return Figure(
        "Target",
        str(check.target),
        f"SI {check.si}",
        f"ML {smith.ml}, modifier {signed(figures.eml_modifier)}{bonus} = EML {number(check.eml)}, "
        f"held within {rules.roll.lowest_target} to {rules.roll.highest_target}",
        rules.standing("roll", "lowest_target"),
    )


def odds_table(check: Check, rules: Rules) -> Table:
    outcomes = roll.outcome_odds_pct(check, rules).items()
    qualities = roll.quality_odds_pct(check, rules).items()
    return Table(
        f"Crafting roll: {check_words(check)}",
        ("Odds of", "Chance in a hundred", "Standing"),
        "lll",
        [
            (
                "Outcome",
                ", ".join(f"{roll.OUTCOMES[o]} {p}%" for o, p in outcomes),
                rules.standing("roll"),
            ),
            (
                "Quality",
                ", ".join(f"{signed(q)}: {p}%" for q, p in qualities),
                rules.standing("roll", "points_per_quality"),
            ),
        ],
    )


def roll_words(check: Check, rolled: int, rules: Rules) -> str:
    outcome = roll.OUTCOMES[roll.outcome(check, rolled, rules)]
    quality = signed(roll.quality(check, rolled, rules))
    return f"Rolled {rolled} against {check.target}: {outcome}, quality {quality}."
