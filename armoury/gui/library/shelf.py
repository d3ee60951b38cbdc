"""One group of the library, kept searched and sorted as its entries change."""

from bisect import bisect_left, insort
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from armoury.campaign.model import changed_keys
from armoury.craft.design import Design, name_of, parts_of, quote_design
from armoury.report.library import MEASURES
from armoury.rulebook.rules import Rules

_FEW = 50


class Entry(NamedTuple):
    """Entries sort by their first fields. `shelf` is a collection of the campaign, or `stock`.

    A shelf's own heading has no key.
    """

    rank: Decimal | int
    folded_name: str
    key: Any
    shelf: str
    name: str
    words: str = ""


class Arrangement(NamedTuple):
    measure: str = ""
    descending: bool = False
    search: str = ""


class Shelf:
    def __init__(self, name: str, title: str) -> None:
        self.name, self.title = name, title
        self.folded = False
        self.entries: dict[Any, Entry] = {}
        self._source: Mapping[Any, Any] = {}
        self._made_for: tuple[Rules, str] | None = None
        self._search = ""
        self._shown: list[Entry] = []

    def update(self, source: Mapping[Any, Any], rules: Rules, arrangement: Arrangement) -> None:
        """An edit to one entry costs a search, not a sort."""
        if self._made_for != (rules, arrangement.measure):
            self._made_for = (rules, arrangement.measure)
            self._source, self.entries, self._shown = {}, {}, []
        changed = changed_keys(self._source, source)
        wholesale = len(changed) > _FEW or arrangement.search != self._search
        self._source, self._search = source, arrangement.search
        words = arrangement.search.casefold().split()
        for key in changed:
            old = self.entries.pop(key, None)
            if key in source:
                self.entries[key] = self._entry(key, source[key], rules, arrangement.measure)
            if not wholesale:
                if old and _matches(old, words):
                    del self._shown[bisect_left(self._shown, old)]
                if key in source and _matches(self.entries[key], words):
                    insort(self._shown, self.entries[key])
        if wholesale:
            self._shown = sorted(entry for entry in self.entries.values() if _matches(entry, words))

    def rows(self, descending: bool) -> list[Entry]:
        folded = self.folded and not self._search
        heading = Entry(
            len(self._shown), "", None, self.name, f"{'▸' if folded else '▾'} {self.title}"
        )
        if folded:
            return [heading]
        return [heading, *(reversed(self._shown) if descending else self._shown)]

    def _entry(self, key: Any, value: Any, rules: Rules, measure: str) -> Entry:
        if not isinstance(value, Design):
            return Entry(0, value.name.casefold(), key, self.name, value.name or "Unnamed")
        name = name_of(value, rules)
        rank = MEASURES[measure].of(quote_design(value, rules)) if measure else 0
        words = " ".join([value.notes, *(part.material for part in parts_of(value))])
        return Entry(rank, name.casefold(), key, self.name, name, words.casefold())


def _matches(entry: Entry, words: list[str]) -> bool:
    return not words or all(word in entry.folded_name or word in entry.words for word in words)
