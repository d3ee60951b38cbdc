"""Filling a hoard from a typed line, such as "6 bandits, a rusty breastplate and 2 shields"."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from armoury.campaign.hoards import add_listed
from armoury.campaign.model import Campaign
from armoury.campaign.troops import add_troop, troops_of
from armoury.craft.names import squashed
from armoury.loot.model import Hoard, Row, Unread, unread_item
from armoury.loot.reading import RowReader
from armoury.loot.troops import Troop, Troops, troop_before_kit, troop_in
from armoury.rulebook.rules import Rules
from armoury.words.counts import leading_count
from armoury.words.goods import as_goods
from armoury.words.phrases import split_phrases


class NotAdded(NamedTuple):
    """Words that were not read, the cause, and lines that they may have meant."""

    words: str
    why: str
    others: tuple[str, ...]


class Typed(NamedTuple):
    """What a line names: so many of each troop, loose things, and words that were not read.

    `bodies` are those that a list says its rows were found on.
    """

    fallen: list[tuple[int, Troop]]
    rows: list[Row]
    unread: list[NotAdded]
    bodies: tuple[str, ...] = ()


def read_typed(lines: Iterable[str], campaign: Campaign, reader: RowReader, rules: Rules) -> Typed:
    typed, troops = Typed([], [], []), troops_of(campaign, rules)
    for part in (part for line in lines for part in _parts(line, troops)):
        if isinstance(part, NotAdded):
            typed.unread.append(part)
            continue
        if not isinstance(part, str):
            typed.fallen.append(part)
            continue
        for row in reader.read_line(part):
            if isinstance(row, Unread):
                typed.unread.append(_not_added(row, reader, troops))
            else:
                typed.rows.append(row)
    return typed


def _not_added(row: Unread, reader: RowReader, troops: Troops) -> NotAdded:
    """Words such as "a bandit captain" are near to no armour, but have a troop among them."""
    words, (why, others) = unread_item(row), reader.why_unread(row)
    count, name = leading_count(words)
    named = [word for word in name.split() if squashed(word) in troops]
    if named and others == (as_goods(words),):
        nearest = [f"{count or 1} {word}" for word in named]
        return NotAdded(words, "There is no such troop.", (*nearest, *others))
    return NotAdded(words, why, others)


def add_typed(campaign: Campaign, hoard: Hoard, typed: Typed, rules: Rules) -> Hoard:
    """The bodies come first, and the loose things after them."""
    for count, troop in typed.fallen:
        hoard = add_troop(campaign, hoard, troop, count, rules)
    if not typed.rows:
        return hoard
    return add_listed(hoard, typed.rows, typed.bodies, campaign.designs, rules)


def take_troops(rows: Iterable[Row], campaign: Campaign, rules: Rules) -> Typed:
    """Of a list's rows, those that say nothing but "6 bandits" are troops. All others stay rows."""
    typed, troops = Typed([], [], []), troops_of(campaign, rules)
    for row in rows:
        cells = row.cells if isinstance(row, Unread) else {}
        filled = [key for key, cell in cells.items() if cell]
        if filled == ["item"] and (fallen := troop_in(cells["item"], troops)):
            typed.fallen.append(fallen)
        else:
            typed.rows.append(row)
    return typed


def _parts(line: str, troops: Troops) -> Iterator[tuple[int, Troop] | NotAdded | str]:
    """The words between troops stay together, since a material carries forward."""
    if whole := troop_in(line, troops):
        yield whole
        return
    phrases = [(phrase, _fallen(phrase, troops)) for phrase in _phrases(line, troops)]
    if not any(fallen for _, fallen in phrases):
        yield line.strip()
        return
    for loose, run in groupby(phrases, key=lambda pair: pair[1] is None):
        if loose:
            yield ", ".join(phrase for phrase, _ in run)
        else:
            yield from (fallen for _, fallen in run if fallen)


def _phrases(line: str, troops: Troops) -> list[str]:
    """Splits the text into phrases, but not at the "and" of "3 men in plate and mail"."""
    phrases: list[str] = []
    for phrase in split_phrases(line):
        joined = f"{phrases[-1]} and {phrase}" if phrases else ""
        if joined and joined.lower() in line.lower() and troop_in(joined, troops):
            phrases[-1] = joined
        else:
            phrases.append(phrase)
    return phrases


def _fallen(phrase: str, troops: Troops) -> tuple[int, Troop] | NotAdded | None:
    if fallen := troop_in(phrase, troops):
        return fallen
    if start := troop_before_kit(phrase, troops):
        why = "A troop comes in its usual kit. Add it so, and then change its rows."
        return NotAdded(phrase.strip(), why, (start,))
    return None
