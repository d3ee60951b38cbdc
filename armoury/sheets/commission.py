"""The workshop's papers: a quotation for the customer, a work order, and the ledger."""

from msgspec.structs import replace

from armoury.campaign.model import Campaign
from armoury.craft.design import name_of, parts_of, quote_design
from armoury.craft.names import spoken, titled
from armoury.craft.quote import quote
from armoury.errors import listed
from armoury.exact import total
from armoury.report.numbers import column_hours, counted, hours, signed
from armoury.report.piece_words import cover_words, protection_words, thickness_words
from armoury.report.records import (
    PROTECTION_NOTE,
    TICKED,
    UNTICKED,
    Figure,
    Notes,
    Overview,
    Paragraph,
    Sheet,
    Table,
    dotted,
)
from armoury.report.units import Units
from armoury.report.workshop import (
    LEDGER_ALIGN,
    LEDGER_COLUMNS,
    commission_dresses,
    customer_words,
    ledger_figures,
    ledger_row,
    ready_words,
    roll_result,
    with_purses,
    work_words,
)
from armoury.rulebook.rules import Rules
from armoury.workshop.accounts import terms
from armoury.workshop.calendar import date_words
from armoury.workshop.jobs import (
    after_work,
    job_article,
    job_design,
    job_estimate,
    job_name,
    part_check,
)
from armoury.workshop.model import Job, JobKind
from armoury.workshop.schedule import booking_of


def quotation_sheet(campaign: Campaign, key: int, rules: Rules, units: Units) -> Sheet:
    """It has none of the smith's costs, odds or profit."""
    commission, library = campaign.commissions[key], campaign.designs
    sums = terms(commission, library, rules)
    price_d, deposit_d = map(units.coinage.nearest, (sums.price_d, sums.deposit_d))
    figures = [
        Figure("Price", units.money(price_d)),
        Figure("Deposit", units.money(deposit_d)),
        Figure("On delivery", units.money(price_d - deposit_d)),
        _ready(campaign, key, rules),
    ]
    rows = []
    for job in commission.jobs:
        design = after_work(job_article(job, library, rules), [replace(job, rolls=())]).design
        made = quote_design(design, rules)
        rows.append(
            (
                job_name(job, library, rules),
                work_words(job),
                protection_words(design, made.protection),
                units.column_weight(made.weight_lb),
                units.money(job_estimate(job, library, rules).fee_d),
            )
        )
    if change_d := price_d - units.coinage.nearest(sums.fee_d):
        name = "Discount" if change_d < 0 else "Agreed addition"
        rows.append((name, "", "", "", units.money(change_d)))
    columns = ("Piece", "Work", "Protection", "Weight", "Price")
    foot = ("Total", "", "", "", units.money(price_d))
    table = Table("", columns, "llrrr", rows, foot, PROTECTION_NOTE)
    words = "The deposit is paid when the work is ordered, and the rest on delivery."
    if any(job.kind is JobKind.MAKE for job in commission.jobs):
        words += (
            " A new piece that comes out flawed is made again, or sold for less. One that comes "
            "out better than plain costs no more."
        )
    dress, *mounts = commission_dresses(commission, campaign, rules)
    return Sheet(
        f"Quotation for {customer_words(commission, campaign)}",
        _subtitle(campaign, key, rules),
        [
            Overview(figures, dress),
            table,
            Paragraph(words, "Terms"),
            *(Overview(_share(mount.body, campaign, key, rules, units), mount) for mount in mounts),
        ],
    )


def _share(body: str, campaign: Campaign, key: int, rules: Rules, units: Units) -> list[Figure]:
    """Of the pieces for one body."""
    library = campaign.designs
    jobs = [j for j in campaign.commissions[key].jobs if job_design(j, library, rules).body == body]
    fees_d = total(job_estimate(job, library, rules).fee_d for job in jobs)
    sizes = listed(map(str, sorted({job.to_size or job.copy.size for job in jobs})))
    return [
        Figure(f"For the {spoken(body)}", counted(len(jobs), "job")),
        Figure("Size", sizes),
        Figure("Fees", units.money(fees_d), "counted in the price"),
    ]


def work_order(campaign: Campaign, key: int, rules: Rules, units: Units) -> Sheet:
    """A row for each roll, so an assembly has one for each part."""
    commission, smith = campaign.commissions[key], campaign.smith
    sums = terms(commission, campaign.designs, rules)
    figures = [
        Figure("Time", hours(sums.hours)),
        Figure("Material cost", units.money(sums.material_cost_d)),
        Figure("Price", units.money(sums.price_d)),
        _ready(campaign, key, rules),
    ]
    roll = "Skill change" if smith.ml is None else "Target"
    table = Table(
        "",
        ("Done", "Piece", "Work", "Time", "Materials", roll, "d100 roll", "Its result"),
        "bllrrrww",
        [row for job in commission.jobs for row in _job_rows(job, campaign, rules, units)],
        ("", "Total", "", column_hours(sums.hours), units.money(sums.material_cost_d), "", "", ""),
        "Roll d100 when a job is finished. The target or less is a success.",
    )
    designs = dict.fromkeys(job_article(j, campaign.designs, rules).design for j in commission.jobs)
    notes = "\n".join(f"{name_of(d, rules)}: {d.notes}" for d in designs if d.notes.strip())
    by = "" if smith.ml is None else f"smith's skill {smith.ml}"
    return Sheet(
        f"Work order for {customer_words(commission, campaign)}",
        dotted(_subtitle(campaign, key, rules), by, rules.full_title),
        [Overview(figures), table, Notes(notes)],
    )


def _job_rows(job: Job, campaign: Campaign, rules: Rules, units: Units) -> list[tuple[str, ...]]:
    library, smith = campaign.designs, campaign.smith
    rows: list[tuple[str, ...]] = []
    name, estimate = job_name(job, library, rules), job_estimate(job, library, rules)
    parts = parts_of(job_article(job, library, rules).design)
    for place, part in enumerate(parts):
        work = work_words(job)
        if job.kind is JobKind.MAKE:
            stuff = dotted(titled(part.material), thickness_words(part))
            work += f". {stuff}: {cover_words(part, rules.on(part.body))}"
        if place < len(job.rolls):
            roll = job.rolls[place]
            rolled = (str(roll.target), str(roll.d100), roll_result(job, roll))
        elif smith.ml is None:
            rolled = (signed(quote(part, rules).eml_modifier), "", "")
        else:
            rolled = (str(part_check(part, smith, rules).target), "", "")
        rows.append(
            (
                TICKED if job.is_finished else UNTICKED,
                f"{name}, part {place + 1} of {len(parts)}" if len(parts) > 1 else name,
                work,
                "" if place else column_hours(estimate.hours),
                "" if place else units.money(estimate.material_cost_d),
                *rolled,
            )
        )
    return rows


def ledger_sheet(campaign: Campaign, rules: Rules, units: Units) -> Sheet:
    rows = [ledger_row(*entry, rules, units) for entry in with_purses(campaign.ledger)]
    return Sheet(
        "Ledger",
        dotted(f"To {date_words(campaign.workshop.today, rules)}", counted(len(rows), "line")),
        [
            Overview(ledger_figures(campaign.ledger, units)),
            Table("", LEDGER_COLUMNS, LEDGER_ALIGN, rows),
        ],
    )


def _ready(campaign: Campaign, key: int, rules: Rules) -> Figure:
    commission = campaign.commissions[key]
    if not commission.is_open:
        return Figure(commission.stage.capitalize(), ready_words(commission, None, rules))
    booking = booking_of(key, campaign.workshop, campaign.commissions, campaign.designs, rules)
    return Figure("Ready", date_words(booking.ready, rules))


def _subtitle(campaign: Campaign, key: int, rules: Rules) -> str:
    commission = campaign.commissions[key]
    return dotted(
        counted(len(commission.jobs), "job"),
        f"size {commission.customer.size}",
        date_words(campaign.workshop.today, rules),
    )
