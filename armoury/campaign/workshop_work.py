"""Edits that run the workshop: accepting, working, rolling and delivering.

A `key` is a commission's, and a `number` is a job's place in it, from 0. The ledger only grows.
"""

from collections.abc import Iterable
from decimal import Decimal
from math import ceil
from random import Random

from msgspec.structs import replace

from armoury.campaign.model import Campaign, next_key, with_commission, without_keys
from armoury.campaign.money import coinage_of
from armoury.campaign.workshop import customer_name, remove_job
from armoury.campaign.workshop_pieces import hand_over, outfit_for, send_back
from armoury.craft.article import value_d
from armoury.craft.design import name_of, parts_of
from armoury.craft.roll import D100
from armoury.errors import ArmouryError
from armoury.exact import ZERO, check_range
from armoury.rulebook.rules import Rules
from armoury.workshop.accounts import earned_d, terms
from armoury.workshop.check import check_day, check_rates
from armoury.workshop.jobs import (
    JobState,
    after_work,
    gist_of,
    is_needless,
    job_article,
    job_design,
    job_estimate,
    job_name,
    job_state,
    part_roll,
    parts_to_roll,
)
from armoury.workshop.model import Commission, Job, JobKind, LedgerKind, LedgerLine, Stage
from armoury.workshop.schedule import day_hours, hours_left


def set_day_hours(campaign: Campaign, hours: Decimal | None, rules: Rules) -> Campaign:
    """None is the day of a smith alone."""
    shop = replace(campaign.workshop, day_hours=hours)
    check_rates(shop)
    spent_hours = min(shop.spent_hours, day_hours(shop, rules))
    return replace(campaign, workshop=replace(shop, spent_hours=spent_hours))


def set_wages(campaign: Campaign, wages_d: Decimal) -> Campaign:
    """For each day on which work is done."""
    shop = replace(campaign.workshop, wages_d=wages_d)
    check_rates(shop)
    return replace(campaign, workshop=shop)


def set_today(campaign: Campaign, day: int) -> Campaign:
    """Corrects the calendar, forwards or back. No work is done or undone."""
    check_day(day)
    if day == campaign.workshop.today:
        return campaign
    return replace(campaign, workshop=replace(campaign.workshop, today=day, spent_hours=ZERO))


def accept(campaign: Campaign, key: int, rules: Rules) -> Campaign:
    """Fixes the figures, takes the deposit, buys the materials, and joins the end of the queue."""
    commission, library = campaign.commissions[key], campaign.designs
    if commission.stage is not Stage.QUOTED:
        raise ArmouryError(f"This commission was {commission.stage} already.")
    for number, job in reversed(list(enumerate(commission.jobs))):
        if is_needless(job, library, rules):
            campaign = remove_job(campaign, key, number, rules)
    commission, library = campaign.commissions[key], campaign.designs
    if not commission.jobs:
        raise ArmouryError("This commission has no jobs to do.")
    sums, coinage = terms(commission, library, rules), coinage_of(campaign, rules)
    price_d, deposit_d = coinage.nearest(sums.price_d), coinage.nearest(sums.deposit_d)
    if deposit_d > price_d:
        raise ArmouryError("The deposit can't be more than the price.")
    jobs = tuple(replace(job, agreed=job_estimate(job, library, rules)) for job in commission.jobs)
    commission = Commission(commission.customer, jobs, price_d, deposit_d, Stage.ACCEPTED)
    shop = replace(campaign.workshop, queue=(*campaign.workshop.queue, key))
    campaign = replace(with_commission(campaign, key, commission), workshop=shop)
    campaign = _paid(campaign, key, LedgerKind.DEPOSIT, deposit_d, rules)
    return _paid(campaign, key, LedgerKind.MATERIALS, -sums.material_cost_d, rules)


def reorder(campaign: Campaign, key: int, place: int) -> Campaign:
    """Moves a commission to that place in the queue, from 0. Work done on any is kept."""
    _accepted(campaign, key)
    queue = [other for other in campaign.workshop.queue if other != key]
    queue.insert(max(place, 0), key)
    return replace(campaign, workshop=replace(campaign.workshop, queue=tuple(queue)))


def move_date(campaign: Campaign, day: int, rules: Rules) -> Campaign:
    """Works through the queue up to the evening of `day`, which may be today, and pays wages.

    So whatever was to be ready on that day is. Hours of it that were not needed are still free.
    """
    check_day(day)
    shop, commissions = campaign.workshop, dict(campaign.commissions)
    if day < shop.today:
        raise ArmouryError("That day has passed. Work can only go forwards.")
    a_day = day_hours(shop, rules)
    evening, clock = (day - shop.today + 1) * a_day, shop.spent_hours
    for key in shop.queue:
        jobs = list(commissions[key].jobs)
        for number, job in enumerate(jobs):
            left = hours_left(job, campaign.designs, rules)
            if (hours := min(left, evening - clock)) > 0:
                needed = job_estimate(job, campaign.designs, rules).hours
                jobs[number] = replace(job, worked_hours=needed - (left - hours))
                commissions[key] = replace(commissions[key], jobs=tuple(jobs))
                clock += hours
        if clock >= evening:
            break
    days = ceil(clock / a_day) - ceil(shop.spent_hours / a_day)
    shop = replace(shop, today=day, spent_hours=max(ZERO, clock - (evening - a_day)))
    campaign = replace(campaign, commissions=commissions, workshop=shop)
    if wages_d := coinage_of(campaign, rules).nearest(shop.wages_d * days):
        return _entered(campaign, [LedgerLine(day, LedgerKind.WAGES, -wages_d, days=days)])
    return campaign


def record_roll(campaign: Campaign, key: int, number: int, d100: int, rules: Rules) -> Campaign:
    """The player's own die, for the next part of a finished job that has no roll."""
    check_range("A d100 roll", d100, 1, 100)
    job, library = _accepted(campaign, key).jobs[number], campaign.designs
    if not job.is_finished:
        raise ArmouryError("This job is not finished. Move the date on first.")
    parts = parts_to_roll(job, library, rules)
    if not parts:
        raise ArmouryError("This job has been rolled already.")
    if campaign.smith.ml is None:
        raise ArmouryError("Give the smith's skill first: the roll is made against it.")
    roll = part_roll(job.kind, parts[0], d100, campaign.smith, rules)
    whole = len(parts_of(job_design(job, library, rules))) == 1
    piece = job_name(job, library, rules) if whole else name_of(parts[0], rules)
    line = replace(_line(campaign, key, LedgerKind.ROLL), piece=piece, roll=roll)
    return _entered(
        _with_job(campaign, key, number, replace(job, rolls=(*job.rolls, roll))), [line]
    )


def roll_job(campaign: Campaign, key: int, number: int, dice: Random, rules: Rules) -> Campaign:
    """The program's die, for each part that has no roll."""
    campaign = record_roll(campaign, key, number, dice.choice(D100), rules)
    for _ in parts_to_roll(campaign.commissions[key].jobs[number], campaign.designs, rules):
        campaign = record_roll(campaign, key, number, dice.choice(D100), rules)
    return campaign


def make_again(campaign: Campaign, key: int, number: int, rules: Rules) -> Campaign:
    """The flawed piece goes on the shelf, and materials are bought for another."""
    commission, library, shop = _accepted(campaign, key), campaign.designs, campaign.workshop
    job = commission.jobs[number]
    if job_state(job, library, rules) is not JobState.FLAWED:
        raise ArmouryError("Only a new piece that was rolled and came out flawed is made again.")
    estimate = job_estimate(job, library, rules)
    wasted = replace(commission, remade=(*commission.remade, estimate))
    campaign = with_commission(campaign, key, wasted)
    campaign = _with_job(campaign, key, number, replace(job, worked_hours=ZERO, rolls=()))
    campaign = replace(campaign, workshop=replace(shop, shelf=(*shop.shelf, job)))
    piece = job_name(job, library, rules)
    return _paid(campaign, key, LedgerKind.MATERIALS, -estimate.material_cost_d, rules, piece)


def why_not_delivered(campaign: Campaign, key: int, rules: Rules) -> str:
    """Empty if it can be delivered now."""
    commission = campaign.commissions[key]
    if commission.stage is not Stage.ACCEPTED:
        return "Only a commission in the queue can be delivered."
    if not all(job.is_finished for job in commission.jobs):
        return "The work is not finished. Move the date on first."
    if any(parts_to_roll(job, campaign.designs, rules) for job in commission.jobs):
        return "Every job needs its roll first."
    return ""


def deliver(campaign: Campaign, key: int, rules: Rules) -> Campaign:
    """Hands everything over, and takes the rest of the price. A flawed piece goes for less."""
    if reason := why_not_delivered(campaign, key, rules):
        raise ArmouryError(reason)
    commission = campaign.commissions[key]
    price_d = coinage_of(campaign, rules).nearest(earned_d(commission, campaign.designs, rules))
    due_d = price_d - (commission.deposit_d or ZERO)
    kind = LedgerKind.PAYMENT if due_d > 0 else LedgerKind.REFUND
    campaign = send_back(_paid(campaign, key, kind, due_d, rules), key, commission.jobs, rules)
    makings: dict[str, list[Job]] = {}
    for job in commission.jobs:
        if job.kind is JobKind.MAKE:
            makings.setdefault(job_design(job, campaign.designs, rules).body, []).append(job)
    for jobs in makings.values():
        design = job_article(jobs[0], campaign.designs, rules).design
        campaign, outfit = outfit_for(campaign, key, design, rules)
        campaign = hand_over(campaign, outfit, jobs, rules)
    return _closed(campaign, key, Stage.DELIVERED)


def cancel(campaign: Campaign, key: int, rules: Rules, *, refund: bool = True) -> Campaign:
    """Pieces that were brought in go back, and new ones that were rolled go on the shelf.

    A quotation leaves no trace. An accepted commission stays on record, and its materials are lost.
    """
    commission = campaign.commissions[key]
    if not commission.is_open:
        raise ArmouryError(f"This commission was {commission.stage} already.")
    campaign = send_back(campaign, key, commission.jobs, rules)
    if commission.stage is Stage.QUOTED:
        return replace(campaign, commissions=without_keys(campaign.commissions, [key]))
    made = (job for job in commission.jobs if job.kind is JobKind.MAKE and job.rolls)
    shop = replace(campaign.workshop, shelf=(*campaign.workshop.shelf, *made))
    campaign = replace(campaign, workshop=shop)
    if refund:
        campaign = _paid(campaign, key, LedgerKind.REFUND, -(commission.deposit_d or ZERO), rules)
    return _closed(campaign, key, Stage.CANCELLED)


def remove_record(campaign: Campaign, key: int) -> Campaign:
    """Of a commission that was delivered or cancelled. Its lines stay in the ledger."""
    if campaign.commissions[key].is_open:
        raise ArmouryError("Deliver or cancel this commission first.")
    return replace(campaign, commissions=without_keys(campaign.commissions, [key]))


def give_from_shelf(campaign: Campaign, place: int, outfit: int, rules: Rules) -> Campaign:
    job = campaign.workshop.shelf[place]
    return hand_over(scrap_from_shelf(campaign, place), outfit, [job], rules)


def sell_from_shelf(campaign: Campaign, place: int, rules: Rules) -> Campaign:
    """At its value."""
    job, library = campaign.workshop.shelf[place], campaign.designs
    worth_d = value_d(after_work(job_article(job, library, rules), [job]), rules)
    line = LedgerLine(
        campaign.workshop.today,
        LedgerKind.SALE,
        coinage_of(campaign, rules).nearest(worth_d),
        piece=job_name(job, library, rules),
    )
    return _entered(scrap_from_shelf(campaign, place), [line])


def scrap_from_shelf(campaign: Campaign, place: int) -> Campaign:
    shop = campaign.workshop
    shelf = (*shop.shelf[:place], *shop.shelf[place + 1 :])
    return replace(campaign, workshop=replace(shop, shelf=shelf))


def _accepted(campaign: Campaign, key: int) -> Commission:
    commission = campaign.commissions[key]
    if commission.stage is not Stage.ACCEPTED:
        raise ArmouryError("This commission is not in the queue.")
    return commission


def _with_job(campaign: Campaign, key: int, number: int, job: Job) -> Campaign:
    commission = campaign.commissions[key]
    jobs = (*commission.jobs[:number], job, *commission.jobs[number + 1 :])
    return with_commission(campaign, key, replace(commission, jobs=jobs))


def _closed(campaign: Campaign, key: int, stage: Stage) -> Campaign:
    shop = campaign.workshop
    commission = replace(campaign.commissions[key], stage=stage, closed_on=shop.today)
    shop = replace(shop, queue=tuple(other for other in shop.queue if other != key))
    return replace(with_commission(campaign, key, commission), workshop=shop)


def _line(campaign: Campaign, key: int, kind: LedgerKind) -> LedgerLine:
    name = customer_name(campaign.commissions[key].customer, campaign)
    return LedgerLine(campaign.workshop.today, kind, commission=key, customer=name)


def _paid(
    campaign: Campaign, key: int, kind: LedgerKind, amount_d: Decimal, rules: Rules, piece: str = ""
) -> Campaign:
    """To the nearest coin. Nothing paid makes no line."""
    amount_d = coinage_of(campaign, rules).nearest(amount_d)
    gist = None if piece else gist_of(campaign.commissions[key].jobs, campaign.designs, rules)
    line = replace(_line(campaign, key, kind), amount_d=amount_d, piece=piece, gist=gist)
    return _entered(campaign, [line]) if amount_d else campaign


def _entered(campaign: Campaign, lines: Iterable[LedgerLine]) -> Campaign:
    added = dict(enumerate(lines, next_key(campaign.ledger)))
    return replace(campaign, ledger=campaign.ledger | added)
