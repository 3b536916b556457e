"""index.html: one file, with no script and nothing to fetch."""

from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.reporting.night import charts, drawings, history
from harness.reporting.night.facts import Facts
from harness.reporting.night.times import day, duration, night_name
from harness.reporting.text import count_of, printable


def render(facts: Facts) -> str:
    return _environment().get_template("index.html").render(facts=facts)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("harness.reporting.night"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"charts": charts, "drawings": drawings, "history": history, "zip": zip}
    environment.filters |= {
        "brief": charts.brief,
        "count_of": count_of,
        "day": day,
        "duration": duration,
        "night_name": night_name,
        "number": "{:,}".format,
        "percent": _percent,
        "style": lambda status: status.replace(" ", "-"),
        "link": lambda name: quote(name, errors="surrogateescape"),
    }
    return environment


def _as_text(value: object) -> object:
    """Escaping leaves control characters and direction overrides alone, so every value passes here."""
    if isinstance(value, float):
        return round(value, 2)
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{min(share, 1):.0%}"
