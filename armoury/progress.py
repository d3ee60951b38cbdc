"""How a long job reports to whoever waits for it."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much (0 if not yet known). It may raise to cancel."""


def no_progress(done: int, total: int) -> None:
    """For jobs that nobody watches."""
