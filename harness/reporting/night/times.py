"""Dates and durations as the reports write them."""

from datetime import datetime

from harness.jobs.nightly.rows import NightRow


def night_name(night: NightRow) -> str:
    return f"night {night.id} ({day(night.started)})"


def moment(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().strftime("%a %d %b %Y, %H:%M %Z")


def day(time: float) -> str:
    return datetime.fromtimestamp(time).strftime("%d %b %Y")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
