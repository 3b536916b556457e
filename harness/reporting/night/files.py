"""Writes the three reports, each whole or not at all."""

import os
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.reporting.night import junit, markdown, page
from harness.reporting.night.facts import gather
from harness.search.job import Settings
from harness.search.nightly.ledger import folder_lock
from harness.search.nightly.store import Store

RENDERERS = {"index.html": page.render, "junit.xml": junit.render, "summary.md": markdown.render}


def write_reports(store: Store, settings: Settings) -> list[Path]:
    """The page comes first in the list."""
    try:
        with folder_lock(settings.reports):
            facts = gather(store, settings)
            return [_write(settings.reports / name, render(facts)) for name, render in RENDERERS.items()]
    except OSError as error:
        raise DuipaiError(f"cannot write the reports in {settings.reports}: {error.strerror}") from None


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
