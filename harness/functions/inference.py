"""From a signature and samples to declarations of the arguments."""

import keyword
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from harness.functions.signature import Signature
from harness.inputs.faults import Rejected
from harness.inputs.infer.readings import Reading
from harness.inputs.loading import problem_from_text
from harness.inputs.values.domains import Domain, Integers
from harness.inputs.values.guessing import Boldness, Code, Guesser
from harness.inputs.values.notation import values_in
from harness.inputs.values.relations import add_conditions, guess_calls, measures_of, places_of
from harness.model.errors import DuipaiError, InvalidInput

HEADING = (
    "# Inferred from the samples, so every limit and property is a guess. Compare them with the statement."
)
DOMAIN_NAMES = re.compile(r"\b(Calls|Floats|Integers|Lists|Method|Options|Strings|Trees|Tuples|is_tree)\(")
TAKEN_NAMES = ("f", "at", "edge", "item", "item1", "len", "all", "sorted", "past")
BRUTE_CALLS, BRUTE_NUMBER = 12, 12


def _python_name(name: str) -> str:
    name = name.lstrip("_") or "value"
    return f"{name}_" if keyword.iskeyword(name) or name in TAKEN_NAMES else name


class ArgumentsInference:
    """It offers what `Inference` does for a program's inputs."""

    def __init__(self, signature: Signature, samples: Sequence[bytes]) -> None:
        """Raises DuipaiError for a sample that does not suit the signature."""
        self._signature, self._samples = signature, samples
        functions = (signature.constructor, *signature.methods)
        self._names = {each.name: [_python_name(name) for name, _ in each.parameters] for each in functions}
        self._examples = list(map(self._read, samples))
        self._kept: dict[str, list[str]] = {}
        self.readings = self._readings()

    def _read(self, sample: bytes) -> list[Any]:
        text, signature = sample.decode(errors="replace"), self._signature
        try:
            values = values_in(text)
            if signature.is_design:
                return self._calls(values)
            method = signature.methods[0]
            if len(values) != len(method.parameters):
                raise InvalidInput(
                    f"{method.name} takes {len(method.parameters)} arguments, not {len(values)}"
                )
        except InvalidInput as error:
            raise DuipaiError(f"cannot read the input {text.strip()[:60]!r}: {error}") from None
        return values

    def _calls(self, values: list[Any]) -> list[Any]:
        if not (
            len(values) == 2
            and all(type(each) is list for each in values)
            and len(values[0]) == len(values[1])
        ):
            raise InvalidInput("there should be a list of names, and a list of arguments for each")
        calls = list(zip(*values, strict=True))
        if values[0][:1] != [self._signature.name]:
            raise InvalidInput(f"the first name should be {self._signature.name}")
        for name, arguments in calls:
            if (
                type(name) is not str
                or type(arguments) is not list
                or len(arguments) != len(self._names.get(name, "?" * 99))
            ):
                raise InvalidInput(f"{self._signature.name} has no method {name} that takes {arguments}")
        return calls

    def _readings(self) -> list[Reading]:
        """From the safest to the boldest, without those that add nothing or cannot make an input."""
        by_source: dict[str, Reading] = {}
        for boldness in Boldness:
            name, guesser = boldness.name.lower(), Guesser(boldness)
            source = self._write(guesser)
            with suppress(DuipaiError, Rejected):
                problem = problem_from_text(source)
                for sample in self._samples:
                    problem.validate(sample)
                by_source.setdefault(source, Reading(name, source, problem))
                self._kept[name] = list(dict.fromkeys(guesser.kept))
        return list(by_source.values())

    @property
    def declaration(self) -> str:
        return self._write(Guesser(Boldness.LIKELY))

    @property
    def kept(self) -> list[str]:
        """What the samples have in common, and so every input of a finding has."""
        return self._kept.get("likely", [])

    def _write(self, guesser: Guesser) -> str:
        lines = list(self._design(guesser) if self._signature.is_design else self._arguments(guesser))
        lines += [f"f.require({code}, {words!r})" for code, words in guesser.conditions.items()]
        body = "".join(f"    {line}\n" for line in lines)
        imports = ", ".join(sorted({*DOMAIN_NAMES.findall(body), "declare"}))
        return f"{HEADING}\nfrom duipai import {imports}\n\n\n@declare\ndef problem(f):\n{body}"

    def _arguments(self, guesser: Guesser) -> Iterator[str]:
        method = self._signature.methods[0]
        places = places_of(self._names[method.name], self._examples)
        kinds = [kind for _, kind in method.parameters]
        # A tree's length, as it is written, counts its missing children too.
        plain = [place for place, kind in zip(places, kinds, strict=True) if "TreeNode" not in kind]
        for at, (place, kind) in enumerate(zip(places, kinds, strict=True)):
            others = [(other, other in places[:at]) for other in plain if other is not place]
            guesser.measures = [each for other, is_known in others for each in measures_of(other, is_known)]
            if type(place.values[0]) is not int:  # two lengths are tied when the later one's turn comes
                guesser.measures = [each for each in guesser.measures if each.is_known or not each.is_length]
            domain: Domain
            if "TreeNode" not in kind:
                domain = guesser.domain(place, is_real=bool(re.search(r"double|float", kind, re.IGNORECASE)))
            elif all(
                type(value) is list and not any(type(item) is list for item in value)
                for value in place.values
            ):
                guesser.measures = []
                domain = guesser.trees(place)
            else:
                raise DuipaiError(
                    f"cannot make inputs for {place.code}, which is not a whole tree in the samples"
                )
            yield f'{place.code} = f.argument("{place.code}", {domain!r}{_brute(domain, place.values)})'
        add_conditions(guesser, plain)

    def _design(self, guesser: Guesser) -> Iterator[str]:
        calls = guess_calls(guesser, self._examples, self._names)
        yield "methods = {"
        yield from (f'    "{name}": {method!r},' for name, method in calls.methods.items())
        yield "}"
        calls.methods = Code("methods")  # type: ignore[assignment]
        yield f'f.argument("calls", {calls!r}, brute={BRUTE_CALLS})'

    def assumptions(self, text: bytes) -> list[str]:
        """How an input goes beyond the samples, and then what it keeps of them."""
        beyond: list[str] = []
        for reading in self.readings:
            try:
                reading.problem.validate(text)
            except InvalidInput as error:
                beyond = [_as_assumption(str(error).partition(": ")[2])]
                continue
            kept = self._kept[reading.name]
            return [*beyond, f"as in the samples, {'; '.join(kept)}"] if kept else beyond
        return beyond

    def keeper(self, original: bytes) -> Callable[[bytes], bool]:
        return lambda _: True  # the declaration says it all


def _brute(domain: Domain, values: list[Any]) -> str:
    """A single number may set the amount of work, and then a brute force takes only small ones."""
    if not isinstance(domain, Integers) or isinstance(domain.hi, Code) or domain.hi <= 100:
        return ""
    return f", brute={max(BRUTE_NUMBER, min(map(abs, values)), domain.lo)}" if domain.lo >= 0 else ""


def _as_assumption(fault: str) -> str:
    if found := re.fullmatch(r"(.*) (is|has) (.*), but should (?:be|have) (.*)", fault):
        verb = "be" if found[2] == "is" else "have"
        seen = re.sub(r"^(an integer from )?(-?\d+) to \2$", r"only \2", found[4])
        return f"{found[1]} may {verb} {found[3]}; the samples have {seen}"
    return "the statement does not promise this: " + re.sub(r"^after \w+: ", "", fault)
