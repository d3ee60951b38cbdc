"""The WSG's personal temperature through a plan of work and rest."""

from collections.abc import Iterable
from decimal import Decimal
from typing import get_args

from armoury.craft.names import find_name, squashed
from armoury.errors import ArmouryError, at, quoted
from armoury.exact import parse_whole
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules
from armoury.rulebook.weather_tables import Exertion
from armoury.weather import wsg
from armoury.weather.attire import Attire, unarmoured
from armoury.weather.model import Doing, Step, check_plan


def parse_doing(text: str) -> Doing:
    doings: dict[str, Doing] = {doing: doing for doing in get_args(Doing)}
    name = "rest-unarmoured" if squashed(text) == "restunarmored" else text
    return doings[find_name("step", name, doings)]


def parse_plan(text: str) -> tuple[Step, ...]:
    """Read `work:15,rest:9`."""
    steps = []
    for word in filter(str.strip, text.split(",")):
        doing, colon, turns = word.partition(":")
        if not colon:
            raise ArmouryError(f"{quoted(word)} needs a number of turns, as in work:15,rest:9.")
        with at(quoted(word)):
            steps.append(Step(parse_doing(doing), parse_whole(turns)))
    check_plan(tuple(steps))
    return tuple(steps)


def exertion_row(effective_f: int, rules: Rules) -> Exertion | None:
    return next(
        (r for r in rules.exertion.values() if wsg.within(effective_f, r.from_f, r.to_f)), None
    )


def timeline_f(
    attire: Attire, effective_f: int, plan: Iterable[Step], rules: Rules
) -> list[Decimal]:
    """The personal temperature after each turn."""
    plan, stripped = tuple(plan), unarmoured(attire, rules)
    if all(step.doing != "rest-unarmoured" for step in plan):
        stripped = attire
    states = {
        worn: (wsg.personal_f(worn, effective_f, rules), wsg.shelter(worn, effective_f, rules))
        for worn in {attire, stripped}
    }
    (armoured_f, armoured), (stripped_f, bare) = states[attire], states[stripped]
    gains = _gains_f(exertion_row(effective_f, rules), plan, armoured.protected, bare.protected)
    still_f = (
        stripped_f if step.doing == "rest-unarmoured" else armoured_f
        for step in plan
        for _ in range(step.turns)
    )
    return [degrees_f + gain for degrees_f, gain in zip(still_f, gains, strict=True)]


@rules_cache(64)
def _gains_f(
    row: Exertion | None, plan: tuple[Step, ...], protected: bool, stripped_protected: bool
) -> list[int]:
    """What exertion has added after each turn. The two kinds of rest count as one run."""
    gains, gain, run, was_working = [], 0, 0, None
    for step in plan:
        working = step.doing == "work"
        sheltered = stripped_protected if step.doing == "rest-unarmoured" else protected
        run, was_working = run if working == was_working else 0, working
        for _ in range(step.turns):
            run += 1
            if row:
                gain = (_after_work if working else _after_rest)(gain, run, sheltered, row)
            gains.append(gain)
    return gains


def most_gain_f(protected: bool, effective_f: int, plan: tuple[Step, ...], rules: Rules) -> int:
    return max(_gains_f(exertion_row(effective_f, rules), plan, protected, protected), default=0)


def _after_work(gain: int, run: int, protected: bool, row: Exertion) -> int:
    if protected != row.when_protected or run % row.work_turns:
        return gain
    earned = gain + row.gain_f if row.adds_up else run // row.work_turns * row.gain_f
    return max(gain, min(earned, row.most_f))


def _after_rest(gain: int, run: int, protected: bool, row: Exertion) -> int:
    loss = row.protected_loss_f if protected else row.loss_f
    return gain if run % row.rest_turns else max(0, gain - loss)
