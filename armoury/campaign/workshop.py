"""Edits that draw up a commission. `workshop_work.py` has those from its acceptance on.

A `key` is a commission's, and a `number` is a job's place in it, from 0.
"""

from collections.abc import Collection, Iterable
from decimal import Decimal

from msgspec.structs import replace

from armoury.campaign.model import Campaign, next_key, with_commission
from armoury.campaign.money import coinage_of
from armoury.campaign.workshop_bodies import (
    copies_to_make,
    customer_body,
    partner_outfit,
    partner_size,
)
from armoury.campaign.workshop_pieces import Brought, bring_in, find_pieces, send_back
from armoury.craft.copy import Copy, article, check_copy
from armoury.craft.design import name_of
from armoury.craft.sizes import check_size
from armoury.errors import ArmouryError, at
from armoury.outfit.fit import article_fit
from armoury.rulebook.rules import Rules
from armoury.workshop.accounts import lines_of, terms
from armoury.workshop.check import check_customer, check_job_count, check_sum
from armoury.workshop.jobs import job_design, needs_repair
from armoury.workshop.model import Commission, Customer, Job, JobKind, Stage, Whence
from armoury.workshop.pricing import alteration, why_not_altered


def wearer_customer(campaign: Campaign, wearer: int, outfit: int | None = None) -> Customer:
    one = campaign.wearers[wearer]
    return Customer(one.name, one.size, wearer, outfit)


def outfit_customer(campaign: Campaign, outfit: int) -> Customer:
    """A rider pays for his mount, if it is the one that his new barding would go to."""
    one = campaign.outfits[outfit]
    if one.rider is not None:
        rider = wearer_customer(campaign, campaign.outfits[one.rider].wearer, one.rider)
        if partner_outfit(campaign, rider, campaign.wearers[one.wearer].body) == outfit:
            return rider
    return wearer_customer(campaign, one.wearer, outfit)


def customer_name(customer: Customer, campaign: Campaign) -> str:
    """A wearer's name as it is now."""
    return customer.name if customer.wearer is None else campaign.wearers[customer.wearer].name


def _new_key(campaign: Campaign) -> int:
    """The ledger may still speak of a commission whose record was removed."""
    spoken_of = max([line.commission or 0 for line in campaign.ledger.values()], default=0)
    return max(next_key(campaign.commissions), spoken_of + 1)


def commission_making(
    campaign: Campaign, copies: Iterable[Copy], customer: Customer, rules: Rules
) -> tuple[Campaign, int]:
    """A quotation for new pieces like these, sound and each in its wearer's size."""
    check_customer(customer, rules)
    key = _new_key(campaign)
    campaign = with_commission(campaign, key, Commission(customer))
    return add_makings(campaign, key, copies, rules), key


def commission_outfit(campaign: Campaign, outfit: int, rules: Rules) -> tuple[Campaign, int]:
    """A quotation to mend what is damaged, in the outfit and its mount's, and to make the rest."""
    copies = copies_to_make(campaign, outfit)
    damaged = {c.id for c in copies if needs_repair(article(c, campaign.designs, rules))}
    sound = [copy for copy in copies if copy.id not in damaged]
    campaign, key = commission_making(campaign, sound, outfit_customer(campaign, outfit), rules)
    if damaged:
        campaign = add_mendings(campaign, key, damaged, rules)
    return campaign, key


def commission_mending(
    campaign: Campaign, copy_ids: Collection[int], rules: Rules, to_size: int | None = None
) -> tuple[Campaign, int]:
    """A quotation to put these pieces right. They leave their outfits and hoards at once.

    Each is repaired if it needs it, and altered to `to_size`. Without one, a piece that is too
    large or too small for its wearer is altered to fit, if it can be. A piece that needs nothing
    stays where it is, and a hoard's row of several sends one.
    """
    campaign, jobs, customer = _mendings(campaign, copy_ids, to_size, rules)
    key = _new_key(campaign)
    return _with_jobs(with_commission(campaign, key, Commission(customer)), key, jobs), key


def add_makings(
    campaign: Campaign, key: int, copies: Iterable[Copy], rules: Rules, *, own_sizes: bool = False
) -> Campaign:
    commission = _quotation(campaign, key)
    new = [
        Job(JobKind.MAKE, Copy(c.design, c.size, 0, c.name, looks=c.looks), planned=c.id)
        for c in copies
    ]
    if not own_sizes:
        new = _fitted(new, replace(commission, jobs=(*commission.jobs, *new)), campaign, rules)
    for job in new:
        check_copy(job.copy, campaign.designs, rules)
    return _with_jobs(campaign, key, [*commission.jobs, *new])


def _fitted(
    jobs: Iterable[Job], commission: Commission, campaign: Campaign, rules: Rules
) -> list[Job]:
    """Each making in the size of whoever will wear it. If that is not known, it keeps its own."""
    customer = commission.customer
    sizes = {body: partner_size(campaign, customer, body) for body in rules.bodies}
    sizes[customer_body(commission, campaign, rules)] = customer.size

    def fitted(job: Job) -> Job:
        size = sizes[job_design(job, campaign.designs, rules).body]
        return replace(job, copy=replace(job.copy, size=size or job.copy.size))

    return [fitted(job) if job.kind is JobKind.MAKE else job for job in jobs]


def set_body_size(campaign: Campaign, key: int, body: str, size: int, rules: Rules) -> Campaign:
    """For all the makings for a body that is not the customer's own."""
    check_size(size, rules)
    jobs = [
        replace(job, copy=replace(job.copy, size=size))
        if job.kind is JobKind.MAKE and job_design(job, campaign.designs, rules).body == body
        else job
        for job in _quotation(campaign, key).jobs
    ]
    return _with_jobs(campaign, key, jobs)


def add_mendings(campaign: Campaign, key: int, copy_ids: Collection[int], rules: Rules) -> Campaign:
    commission = _quotation(campaign, key)
    campaign, jobs, _ = _mendings(campaign, copy_ids, None, rules)
    return _with_jobs(campaign, key, [*commission.jobs, *jobs])


def add_repairs(campaign: Campaign, key: int, copies: Iterable[Copy]) -> Campaign:
    """For pieces that the customer brings from outside the campaign."""
    jobs = list(_quotation(campaign, key).jobs)
    for copy in copies:
        campaign = replace(campaign, last_id=campaign.last_id + 1)
        whence = Whence(worn=not copy.straps_cut)
        jobs.append(Job(JobKind.REPAIR, replace(copy, id=campaign.last_id), None, whence))
    return _with_jobs(campaign, key, jobs)


def remove_job(campaign: Campaign, key: int, number: int, rules: Rules) -> Campaign:
    """A piece that was brought in goes back once it has no job left."""
    jobs = list(_quotation(campaign, key).jobs)
    gone = jobs.pop(number)
    if gone.whence and all(job.copy.id != gone.copy.id for job in jobs):
        campaign = send_back(campaign, key, [gone], rules)
    return _with_jobs(campaign, key, jobs)


def set_customer(campaign: Campaign, key: int, customer: Customer, rules: Rules) -> Campaign:
    """The makings take the new customer's size, which is fixed once they are accepted."""
    check_customer(customer, rules)
    commission = _open(campaign, key)
    was, commission = commission.customer, replace(commission, customer=customer)
    if customer.size != was.size:
        _quotation(campaign, key)
    if commission.stage is Stage.QUOTED and replace(customer, name=was.name) != was:
        jobs = _fitted(commission.jobs, commission, campaign, rules)
        commission = replace(commission, jobs=tuple(jobs))
    return with_commission(_renamed_in_ledger(campaign, key, customer), key, commission)


def _renamed_in_ledger(campaign: Campaign, key: int, customer: Customer) -> Campaign:
    """A customer who is named late, or respelt, is still the one who paid the deposit."""
    was = campaign.commissions[key].customer
    if was.wearer is not None or (customer.wearer is not None and was.name):
        return campaign
    renamed = {
        number: replace(line, customer=customer_name(customer, campaign))
        for number, line in lines_of(key, campaign.ledger).items()
        if line.customer == was.name
    }
    return replace(campaign, ledger=campaign.ledger | renamed) if renamed else campaign


def set_price(campaign: Campaign, key: int, price_d: Decimal | None) -> Campaign:
    """None is the sum of the fees. A price can be agreed anew until delivery."""
    check_sum("The price", price_d)
    commission = replace(_open(campaign, key), price_d=price_d)
    return with_commission(campaign, key, commission)


def set_deposit(campaign: Campaign, key: int, deposit_d: Decimal | None, rules: Rules) -> Campaign:
    """None is the usual share of the price."""
    check_sum("The deposit", deposit_d)
    commission = replace(_quotation(campaign, key), deposit_d=deposit_d)
    sums = terms(commission, campaign.designs, rules)
    coinage = coinage_of(campaign, rules)
    if coinage.nearest(sums.deposit_d) > coinage.nearest(sums.price_d):
        raise ArmouryError("The deposit can't be more than the price.")
    return with_commission(campaign, key, commission)


def _open(campaign: Campaign, key: int) -> Commission:
    commission = campaign.commissions[key]
    if not commission.is_open:
        raise ArmouryError(f"This commission was {commission.stage}, and can't be changed.")
    return commission


def _quotation(campaign: Campaign, key: int) -> Commission:
    commission = _open(campaign, key)
    if commission.stage is not Stage.QUOTED:
        raise ArmouryError("That was settled when the commission was accepted. Start another.")
    return commission


def _with_jobs(campaign: Campaign, key: int, jobs: list[Job]) -> Campaign:
    check_job_count(len(jobs))
    return with_commission(campaign, key, replace(campaign.commissions[key], jobs=tuple(jobs)))


def _mendings(
    campaign: Campaign, copy_ids: Collection[int], to_size: int | None, rules: Rules
) -> tuple[Campaign, list[Job], Customer]:
    """The customer is the first piece's owner."""
    check_job_count(len(copy_ids))
    jobs: list[Job] = []
    for found in find_pieces(campaign, copy_ids):
        if needed := _needed(campaign, found, to_size, rules):
            campaign, copy = bring_in(campaign, found)
            jobs += [replace(job, copy=copy) for job in needed]
    if not jobs:
        raise ArmouryError("There is nothing here that the workshop can repair or alter.")
    whence, size = jobs[0].whence or Whence(), to_size or jobs[0].copy.size
    if whence.outfit is not None:
        return campaign, jobs, outfit_customer(campaign, whence.outfit)
    assert whence.hoard is not None
    return campaign, jobs, Customer(campaign.hoards[whence.hoard].name, size)


def _needed(campaign: Campaign, found: Brought, to_size: int | None, rules: Rules) -> list[Job]:
    copy, whence = found
    made = article(copy, campaign.designs, rules)
    if to_size is None and whence.outfit is not None:
        wearer = campaign.wearers[campaign.outfits[whence.outfit].wearer]
        misfit = article_fit(made, wearer, rules).verdict in ("too-small", "too-large")
        if misfit and not made.people and not why_not_altered(made.design, wearer.size, rules):
            to_size = wearer.size
    jobs = [Job(JobKind.REPAIR, copy, None, whence)] if needs_repair(made) else []
    if to_size is not None and to_size != copy.size:
        with at(name_of(made.design, rules)):
            alteration(made.design, to_size, rules)
        jobs.append(Job(JobKind.ALTER, copy, to_size, whence))
    return jobs
