"""Writes findings as tests."""

import re
from collections.abc import Iterable
from pathlib import Path

from harness.model.finding import Finding


def export(findings: Iterable[Finding], folder: Path) -> list[Path]:
    """NAME.in and NAME.ans for each input that is not a stored test already. Returns the inputs."""
    written: dict[bytes, Path] = {}
    for finding in findings:
        failure = finding.failure
        if failure.origin.test or failure.input in written:
            continue
        name = re.sub(r"\W+", "_", Path(failure.program).stem, flags=re.ASCII)[:40]
        written[failure.input] = path = folder / f"catches-{name}-{finding.id}.in"
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(failure.input)
        if failure.expected is not None or finding.target.interactor:
            path.with_suffix(".ans").write_bytes(failure.expected or b"")
    return list(written.values())
