"""A window's own recovery journal, and the journals that other runs left behind."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from armoury.files.journal import Journal
from armoury.gui.document.document import Document
from armoury.gui.document.home import home_folder
from armoury.rulebook.carrying import Ruleset

DELAY_MS = 700


def _folder() -> Path:
    return home_folder() / "recovery"


def _lock_for(journal: Path) -> QLockFile:
    """Held while a window owns the journal. Only its owner's death makes it stale."""
    lock = QLockFile(str(journal.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


def _take(lock: QLockFile) -> bool:
    """False only while a living window holds it.

    Qt never thinks a lock stale that is empty or names another machine. But an owner also holds
    the system's own lock on the file, so only a dead owner's can be removed.
    """
    if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
        return True
    # Where no lock can be made, as on a full disk, the work is still worth offering.
    return lock.error() != QLockFile.LockError.LockFailedError


def abandoned_journals() -> Iterator[tuple[Path, QLockFile]]:
    """Newest first. Each comes locked, so that no other window offers it too."""
    # Names start with the time, and unlike a file's date can't vanish while we sort.
    for path in sorted(_folder().glob("*.jsonl"), reverse=True):
        lock = _lock_for(path)
        if _take(lock) and path.exists():
            yield path, lock


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"Can't write to {_folder()}: {error.strerror}."
    return str(error)


class Autosave(QObject):
    failed = Signal(str)
    works_again = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._journal = Journal(_folder() / f"{time.time_ns()}-{os.urandom(4).hex()}.jsonl")
        self._lock = _lock_for(self._journal.path)
        self._draft: Ruleset | None = None
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.flush)
        document.changed.connect(self._schedule)

    def keep_draft(self, draft: Ruleset | None) -> None:
        self._draft = draft
        self._schedule()

    def _schedule(self) -> None:
        # Never restarted, or steady work would put the write off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> bool:
        """Whether the work is now safe."""
        document = self._document
        self._timer.stop()
        try:
            if document.history.is_saved and self._draft is None:
                self._journal.discard()
                return True
            _folder().mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self._journal.keep(document.campaign, document.origin, self._draft)
        # Whatever the cause, the caller must learn that the work is not safe.
        except Exception as error:
            if not self._failing:
                self.failed.emit(_cause(error))
            self._failing = True
            return False
        self._failing = False
        self.works_again.emit()
        return True

    def release(self, *, keep: bool) -> None:
        self._timer.stop()
        self._timer.timeout.disconnect()
        if not keep:
            with suppress(OSError):
                self._journal.discard()
        self._lock.unlock()
