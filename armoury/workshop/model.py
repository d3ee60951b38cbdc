"""Commissions, their jobs, the ledger and the shop, as a campaign keeps them."""

from decimal import Decimal
from enum import StrEnum, auto

from armoury.craft.copy import NO_ID, Copy
from armoury.craft.design import Design
from armoury.craft.piece import Saved
from armoury.craft.roll import Outcome
from armoury.exact import ZERO
from armoury.workshop.pricing import Estimate

MAX_JOBS = 400
MAX_DAY = 100_000_000
MAX_DAY_HOURS = 10_000


class JobKind(StrEnum):
    MAKE = auto()
    REPAIR = auto()
    ALTER = auto()


class PartRoll(Saved, frozen=True):
    """The roll for one part. `quality` is what a making has, or what a mending loses: 0 or −1."""

    d100: int
    target: int
    outcome: Outcome
    quality: int


class Whence(Saved, frozen=True):
    """The outfit or hoard that a piece was brought in from. It has neither once that is deleted.

    In an outfit it lay just `over` the copy with that id. In a hoard it had the `note`.
    """

    outfit: int | None = None
    hoard: int | None = None
    over: int = NO_ID
    worn: bool = False
    carried: bool = False
    note: str = ""


class Job(Saved, frozen=True):
    """Work on one piece. `copy` is the piece to make, or the piece as it was brought in.

    A piece that is both repaired and altered has two jobs with the same copy. `agreed` is fixed
    when the commission is accepted. `design` is kept here once the library has lost it, so read
    the piece with `jobs.job_article`, never straight from `copy`. `planned` is the id of the
    outfit's copy that a making was ordered from.
    """

    kind: JobKind
    copy: Copy
    to_size: int | None = None
    whence: Whence | None = None
    agreed: Estimate | None = None
    worked_hours: Decimal = ZERO
    rolls: tuple[PartRoll, ...] = ()
    design: Design | None = None
    planned: int = NO_ID

    @property
    def is_finished(self) -> bool:
        return self.agreed is not None and self.worked_hours >= self.agreed.hours

    @property
    def is_flawed(self) -> bool:
        return self.kind is JobKind.MAKE and any(roll.quality < 0 for roll in self.rolls)


class Customer(Saved, frozen=True):
    """A `wearer` of the campaign, or just a name and a size.

    New pieces go into the wearer's `outfit`, or else into their first.
    """

    name: str
    size: int
    wearer: int | None = None
    outfit: int | None = None


class Stage(StrEnum):
    QUOTED = auto()
    ACCEPTED = auto()
    DELIVERED = auto()
    CANCELLED = auto()


class Commission(Saved, frozen=True):
    """`price_d` and `deposit_d` are None until they are typed or accepted: see `accounts.terms`.

    `closed_on` is the day of its delivery or cancellation. `remade` has the figures of each making
    that was flawed and begun again.
    """

    customer: Customer
    jobs: tuple[Job, ...] = ()
    price_d: Decimal | None = None
    deposit_d: Decimal | None = None
    stage: Stage = Stage.QUOTED
    closed_on: int | None = None
    remade: tuple[Estimate, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.QUOTED, Stage.ACCEPTED)


class Gist(Saved, frozen=True):
    """A commission in brief: its dearest job, and how many `others` it has."""

    piece: str
    kind: JobKind = JobKind.MAKE
    others: int = 0


class LedgerKind(StrEnum):
    DEPOSIT = auto()
    MATERIALS = auto()
    WAGES = auto()
    ROLL = auto()
    PAYMENT = auto()
    REFUND = auto()
    SALE = auto()


class LedgerLine(Saved, frozen=True):
    """`amount_d` is negative for money paid out. `customer`, `piece` and `gist` are of that day.

    Wages belong to no commission, and are for so many `days` of work.
    """

    day: int
    kind: LedgerKind
    amount_d: Decimal = ZERO
    commission: int | None = None
    customer: str = ""
    piece: str = ""
    roll: PartRoll | None = None
    days: int = 0
    gist: Gist | None = None


class Workshop(Saved, frozen=True):
    """Without `day_hours`, it has those of a smith alone. `spent_hours` of today are used up.

    `queue` has the keys of the accepted commissions, in the order of work. The `shelf` has the
    makings that nobody took.
    """

    day_hours: Decimal | None = None
    wages_d: Decimal = ZERO
    today: int = 1
    spent_hours: Decimal = ZERO
    queue: tuple[int, ...] = ()
    shelf: tuple[Job, ...] = ()
