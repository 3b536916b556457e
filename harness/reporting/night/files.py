"""Writes the three reports, each whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from harness.jobs.nightly.store import NewerStore, Store, StoreError, folder_lock
from harness.jobs.outcome import Settings
from harness.model.errors import DuipaiError
from harness.reporting.night import junit, markdown, page
from harness.reporting.night.facts import gather

RENDERERS = {"index.html": page.render, "junit.xml": junit.render, "summary.md": markdown.render}


def write_reports(store: Store, settings: Settings, trouble: str = "") -> list[Path]:
    """The page comes first in the list."""
    try:
        with folder_lock(settings.reports):
            facts = gather(store, settings, trouble)
            return [_write(settings.reports / name, render(facts)) for name, render in RENDERERS.items()]
    except OSError as error:
        raise DuipaiError(f"cannot write the reports in {settings.reports}: {error.strerror}") from None


def outdate_reports(settings: Settings, trouble: str = "") -> None:
    """Rewrite any earlier reports, so that last night's green is not taken for tonight's."""
    if not any((settings.reports / name).exists() for name in RENDERERS):
        return
    with suppress(DuipaiError, OSError), _readable_store(settings.reports) as store:
        write_reports(store, settings, trouble)


def _readable_store(reports: Path) -> Store:
    try:
        return Store(reports, "read")
    except NewerStore:
        raise
    except (StoreError, OSError):
        return Store(reports, "blank")


def _write(path: Path, text: str) -> Path:
    draft = path.with_name(f".{path.name}.draft")  # one name is enough under the lock, and leaves no litter
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
