"""Write index.html, junit.xml and summary.md from the nights and findings in the reports folder."""

import json
from argparse import Namespace

from harness.cli import options
from harness.findings import folder as findings
from harness.jobs.nightly.store import Store
from harness.model.errors import DuipaiError
from harness.reporting.machine import shown_path
from harness.reporting.night.files import write_reports
from harness.reporting.text import printable


def execute(arguments: Namespace) -> int:
    settings = options.settings_of(arguments)
    with Store(settings.reports, "read") as store:
        if not (store.nights() or findings.folders(settings.reports)):
            raise DuipaiError(f"there is no night and no finding in {settings.reports}; run `duipai nightly`")
        paths = list(map(shown_path, write_reports(store, settings)))
    print(json.dumps({"files": paths}) if arguments.json else printable("\n".join(paths)))
    return 0
