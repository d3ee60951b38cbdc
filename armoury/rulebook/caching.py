"""Caches of what was worked out under some rules, which must not outlive those rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_CLEARERS: list[Callable[[], None]] = []


def rules_cache(
    most: int,
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """`lru_cache` for a function whose arguments hold a `Rules`."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        cached = lru_cache(maxsize=most)(function)
        _CLEARERS.append(cached.cache_clear)
        return cast("Callable[_Arguments, _Result]", cached)

    return decorate


def forget_results() -> None:
    """One result left in a cache would keep its whole set of house rules, a quarter of a MB."""
    for clear in _CLEARERS:
        clear()
