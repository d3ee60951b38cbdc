"""One job: its piece, what it takes, its odds, and what comes of it."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum, auto

from msgspec.structs import replace

from armoury.craft.article import SOUND, Article
from armoury.craft.copy import Library, made_up, resolve
from armoury.craft.design import Assembly, Design, made_as, name_of, parts_of
from armoury.craft.piece import MAX_QUALITY, Piece
from armoury.craft.quote import quote
from armoury.craft.roll import Check, Smith, crafting_check, outcome, outcome_odds_pct, quality
from armoury.exact import HUNDRED, ONE
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules
from armoury.workshop.model import Commission, Gist, Job, JobKind, PartRoll
from armoury.workshop.pricing import Estimate, making, repair, resizing
from armoury.workshop.risk import risk_of

BOTCHED_QUALITY = -1


class JobState(StrEnum):
    WAITING = auto()
    IN_HAND = auto()
    TO_ROLL = auto()
    FLAWED = auto()
    DONE = auto()


def job_design(job: Job, library: Library, rules: Rules) -> Design:
    return job.design or resolve(job.copy.design, library, rules)


def job_article(job: Job, library: Library, rules: Rules) -> Article:
    """The piece before the work: as ordered, or as it was brought in."""
    return made_up(job.copy, job_design(job, library, rules), rules)


def job_name(job: Job, library: Library, rules: Rules) -> str:
    return name_of(job_article(job, library, rules).design, rules)


def job_estimate(job: Job, library: Library, rules: Rules) -> Estimate:
    """What was agreed, or for a quotation what it would take now."""
    return job.agreed or _estimate(job.kind, job_article(job, library, rules), job.to_size, rules)


@rules_cache(4096)
def _estimate(kind: JobKind, made: Article, to_size: int | None, rules: Rules) -> Estimate:
    if kind is JobKind.MAKE:
        return making(made.design, rules)
    if kind is JobKind.REPAIR:
        return repair(made, rules)
    # A design or a rule may have changed since the job was allowed, and it still needs a price.
    return resizing(made.design, to_size or made.design.size, rules)


def needs_repair(made: Article) -> bool:
    return made.condition != SOUND or bool(made.holes) or made.straps_cut


def is_needless(job: Job, library: Library, rules: Rules) -> bool:
    """A quoted repair whose holes are where the piece, by a new book or design, no longer is."""
    quoted_repair = job.kind is JobKind.REPAIR and job.agreed is None
    return quoted_repair and not needs_repair(job_article(job, library, rules))


def gist_of(jobs: Sequence[Job], library: Library, rules: Rules) -> Gist | None:
    if not jobs:
        return None
    dearest = max(jobs, key=lambda job: job_estimate(job, library, rules).fee_d)
    return Gist(job_name(dearest, library, rules), dearest.kind, len(jobs) - 1)


def parts_to_roll(job: Job, library: Library, rules: Rules) -> tuple[Piece, ...]:
    """Those that have no roll yet. The first is next."""
    return parts_of(job_article(job, library, rules).design)[len(job.rolls) :]


def job_state(job: Job, library: Library, rules: Rules) -> JobState:
    if not job.is_finished:
        return JobState.IN_HAND if job.worked_hours else JobState.WAITING
    if parts_to_roll(job, library, rules):
        return JobState.TO_ROLL
    return JobState.FLAWED if job.is_flawed else JobState.DONE


def part_check(part: Piece, smith: Smith, rules: Rules) -> Check:
    return crafting_check(smith, quote(part, rules).eml_modifier, rules)


def part_roll(kind: JobKind, part: Piece, d100: int, smith: Smith, rules: Rules) -> PartRoll:
    check = part_check(part, smith, rules)
    result = outcome(check, d100, rules)
    if kind is JobKind.MAKE:
        return PartRoll(d100, check.target, result, quality(check, d100, rules))
    return PartRoll(d100, check.target, result, BOTCHED_QUALITY if result == "cf" else 0)


def job_flaw_pct(job: Job, smith: Smith, library: Library, rules: Rules) -> Decimal:
    """Before any roll: the chance that a making is flawed, or that a mending costs quality."""
    design = job_article(job, library, rules).design
    if job.kind is JobKind.MAKE:
        return risk_of(design, smith, rules).flaw_pct
    unharmed = ONE
    for part in parts_of(design):
        unharmed *= ONE - outcome_odds_pct(part_check(part, smith, rules), rules)["cf"] / HUNDRED
    return (ONE - unharmed) * HUNDRED


def finished_article(job: Job, commission: Commission, library: Library, rules: Rules) -> Article:
    """As it will be handed over. A piece that is both repaired and altered has had both."""
    same = (j for j in commission.jobs if j is job or (job.whence and j.copy.id == job.copy.id))
    return after_work(job_article(job, library, rules), same)


def after_work(made: Article, jobs: Iterable[Job]) -> Article:
    """The piece once these jobs on it are done, with the quality that their rolls gave."""
    for job in jobs:
        if job.kind is JobKind.REPAIR:
            made = Article(made.design, people=made.people)
        elif job.to_size is not None:
            made = made._replace(design=made_as(made.design, job.to_size), people="")
        parts = list(parts_of(made.design))
        for number, roll in enumerate(job.rolls[: len(parts)]):
            before = 0 if job.kind is JobKind.MAKE else parts[number].quality
            parts[number] = replace(parts[number], quality=max(before + roll.quality, -MAX_QUALITY))
        if isinstance(made.design, Assembly):
            made = made._replace(design=replace(made.design, parts=tuple(parts)))
        else:
            made = made._replace(design=parts[0])
    return made
