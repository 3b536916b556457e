"""What a rule is, and the helpers that build one."""

import operator
from collections.abc import Callable
from typing import Any

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import Profile
from harness.inputs.infer.tokens import Row

Rule = Callable[[Case], bool]
# A rule and its breach: the words that complete "the input ..." for a case that breaks it.
Proposal = tuple[Rule, str]
# In place of a breach, for a rule about mere magnitudes or habits, which no statement would promise.
HABIT = ""

Relation = Callable[[Any, Any], bool]
ORDERS: list[Relation] = [operator.le, operator.lt, operator.ge, operator.gt]


def on(test: Callable[..., bool], *fields: FoundField) -> Rule:
    return lambda case: test(*(field.values(case) for field in fields))


def each(test: Callable[[Any], bool], field: FoundField) -> Rule:
    return lambda case: all(map(test, field.values(case)))


def shown_in(profile: Profile, field: FoundField) -> Row:
    return [value for case in profile.samples for value in field.values(case)]
