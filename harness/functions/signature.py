"""What a LeetCode file offers to call."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SOLUTION = "Solution"
NODES = ("ListNode", "TreeNode")
# These return a count, and the site judges that many items of their argument.
KEEP_A_PREFIX = ("removeDuplicates", "removeElement", "compress")


class Parameter(NamedTuple):
    name: str
    type: str  # as it is written; empty if it is not


class Function(NamedTuple):
    name: str
    parameters: list[Parameter]
    returns: str  # "void" for nothing
    body: str = ""
    is_public: bool = True

    @property
    def answer(self) -> str:
        """What the site shows of a call: its "result", its first "argument", or a "prefix" of that."""
        if self.returns == "void" and self.parameters:
            return "argument"
        return "prefix" if self.name in KEEP_A_PREFIX and self.returns == "int" else "result"


class Class(NamedTuple):
    name: str
    functions: list[Function]  # a constructor has the name of its class
    body: str


class Signature(NamedTuple):
    name: str
    constructor: Function
    methods: list[Function]  # the public ones; unless it is a design, only the one to call
    is_design: bool  # an input is a list of calls
    has_fixed_widths: bool = False  # as in C++ and Java

    def can_return(self, output: bytes) -> bool:
        """Statements promise that the answer fits its type, so an input whose answer does not is invalid."""
        kinds = set(re.findall(r"\w+", " ".join(each.returns for each in self.methods).lower()))
        if not self.has_fixed_widths or kinds & {"string", "double", "float", "unsigned", "uint32_t"}:
            return True
        limit = 2**31 if kinds & {"int", "integer"} and "long" not in kinds else 2**63
        return all(-limit <= int(number) < limit for number in re.findall(rb"-?\d{10,20}", output))


def signature_among(classes: Sequence[Class]) -> Signature | None:
    """Of `Solution`, or else of the class that no other uses."""
    classes = [each for each in classes if each.name not in NODES and _public(each)]
    named = [each for each in classes if each.name == SOLUTION]
    if not classes:
        return None
    chosen = (named or [each for each in classes if not _is_used(each, classes)] or classes)[-1]
    constructors = [each for each in chosen.functions if each.name == chosen.name]
    constructor = max(constructors, key=lambda each: len(each.parameters), default=None)
    constructor, methods = constructor or Function(chosen.name, [], "void"), _public(chosen)
    if chosen.name != SOLUTION or constructor.parameters:
        return Signature(chosen.name, constructor, methods, True)
    entries = [each for each in methods if each.parameters and not _is_helper(each, chosen.functions)]
    return Signature(chosen.name, constructor, (entries or methods)[:1], False)


def _public(owner: Class) -> list[Function]:
    return [each for each in owner.functions if each.is_public and each.name != owner.name]


def _is_used(one: Class, classes: Sequence[Class]) -> bool:
    return any(re.search(rf"\b{one.name}\b", other.body) for other in classes if other is not one)


def _is_helper(one: Function, functions: Sequence[Function]) -> bool:
    """Whether another method uses it. Of two that share a name, the one with more parameters helps."""
    use = re.compile(rf"(?:self\.|this\.|this->|::){one.name}\b|(?<![\w.>]){one.name}\s*\(")
    return any(
        use.search(other.body)
        for other in functions
        if other.name != one.name or len(other.parameters) < len(one.parameters)
    )
