"""How any tab sends work to the workshop."""

from armoury.campaign.model import Campaign
from armoury.campaign.workshop import commission_outfit
from armoury.gui.document.document import Document
from armoury.gui.document.selection import WORKSHOP
from armoury.report.numbers import counted
from armoury.workshop.model import JobKind


def open_commission(document: Document, label: str, campaign: Campaign, key: int) -> None:
    """Makes the edit, and turns to that commission on the Workshop tab."""
    document.edit(label, campaign, document.selection.with_commission(key).on(WORKSHOP))


def order_outfit(document: Document, outfit: int) -> None:
    """Someone who came for a repair must not miss that the rest is quoted for too."""
    campaign, key = commission_outfit(document.campaign, outfit, document.rules)
    open_commission(document, "Commission the outfit", campaign, key)
    jobs = campaign.commissions[key].jobs
    new = sum(job.kind is JobKind.MAKE for job in jobs)
    if 0 < new < len(jobs):
        document.told.emit(
            f"This mends what is damaged, and makes {counted(new, 'piece')} new. For the mending "
            "alone, undo this and use the outfit's Mending page."
        )
