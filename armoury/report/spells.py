"""The words for a spell on the road: how it feels, from when, in what dress and at what cost."""

from armoury.report.heat import cost_words, verdict_words
from armoury.report.numbers import counted, duration
from armoury.report.oed import feeling_words
from armoury.report.situation import clothes_words
from armoury.rulebook.rules import Rules
from armoury.weather.comfort import severity_of
from armoury.weather.journey import (
    DAY_HOURS,
    HOUR_SECONDS,
    Spell,
)

_SKILLS = "physical skills"
_RATES = {3600: "an hour", 600: "every 10 minutes", 60: "a minute", 10: "a round"}


def when_words(spell: Spell, throughout: str) -> str:
    if spell.from_turn:
        return f"after {duration(spell.from_turn)}"
    return f"for {duration(spell.until_turn)}" if spell.until_turn else throughout


def spell_severity(spell: Spell, rules: Rules) -> int:
    """How far it is from comfort, in bands or steps."""
    return abs(severity_of(spell.band, rules)) if spell.band else spell.steps


def spell_feeling(spell: Spell, rules: Rules) -> str:
    if spell.band:
        return verdict_words(spell.band, rules).capitalize()
    return feeling_words(spell.steps, spell.too)


def spell_cost(spell: Spell, rules: Rules, skills: str = _SKILLS) -> str:
    if spell.band:
        return cost_words(spell.band, rules, skills)
    period = spell.period_seconds
    if period is None:
        return "mere discomfort"
    return f"1d{rules.oed.damage_die} damage {_RATES.get(period, f'every {period} seconds')}"


def time_words(seconds: int) -> str:
    minutes, hours = seconds // 60, seconds // HOUR_SECONDS
    if not minutes:
        return counted(seconds, "second")
    if not hours:
        return counted(minutes, "minute")
    if hours < DAY_HOURS:
        return f"{hours} h {minutes % 60} min" if minutes % 60 else counted(hours, "hour")
    days, rest = divmod(hours, DAY_HOURS)
    return f"{counted(days, 'day')} {rest} h" if rest else counted(days, "day")


def dress_words(spell: Spell) -> str:
    return f"in {clothes_words(spell.worn.clothing[0])}" if spell.band else ""
