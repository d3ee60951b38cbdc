"""When the work in the queue will be done."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from math import ceil, floor
from typing import NamedTuple

from armoury.craft.copy import Library
from armoury.exact import ZERO
from armoury.rulebook.rules import Rules
from armoury.workshop.jobs import job_estimate
from armoury.workshop.model import Commission, Job, Workshop


class Booking(NamedTuple):
    """A commission's place in the queue: its `hours` left come after `ahead_hours` of others'.

    Those count from this morning, so that they place it on a timeline within the day. `start` and
    `ready` are the days of its first and last hour of work. Finished work has today for both.
    """

    start: int
    ready: int
    ahead_hours: Decimal
    hours: Decimal


def day_hours(shop: Workshop, rules: Rules) -> Decimal:
    return shop.day_hours or Decimal(rules.craft.day_hours)


def hours_left(job: Job, library: Library, rules: Rules) -> Decimal:
    return job_estimate(job, library, rules).hours - job.worked_hours


def booking_of(
    key: int, shop: Workshop, commissions: Mapping[int, Commission], library: Library, rules: Rules
) -> Booking:
    """Of one open commission. A quotation is booked as if it were accepted now."""
    before = shop.queue[: shop.queue.index(key)] if key in shop.queue else shop.queue
    jobs = (job for other in before for job in commissions[other].jobs)
    ahead = shop.spent_hours + all_hours_left(jobs, library, rules)
    hours = all_hours_left(commissions[key].jobs, library, rules)
    return booking_after(ahead, hours, shop, rules)


def booking_after(ahead: Decimal, hours: Decimal, shop: Workshop, rules: Rules) -> Booking:
    """Of `hours` of work, which begin once `ahead` have passed since this morning."""
    today, a_day = shop.today, day_hours(shop, rules)
    if not hours:
        return Booking(today, today, ahead, hours)
    start, ready = today + floor(ahead / a_day), today + ceil((ahead + hours) / a_day) - 1
    return Booking(start, ready, ahead, hours)


def all_hours_left(jobs: Iterable[Job], library: Library, rules: Rules) -> Decimal:
    hours = ZERO
    for job in jobs:
        hours += hours_left(job, library, rules)
    return hours
