"""junit.xml: a suite for each problem, with a test for each solver and a failure for each open finding."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.reporting.night.evidence import Evidence
from harness.reporting.night.facts import Facts
from harness.reporting.night.problem import ProblemFacts
from harness.reporting.text import count_of, printable

COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(facts: Facts) -> str:
    root = Element("testsuites", name="duipai", time=f"{facts.seconds:.3f}")
    suites: dict[str, Element] = {}

    def suite(name: str, seconds: float = 0.0) -> Element:
        if name not in suites:
            suites[name] = _add(root, "testsuite", name=name, time=f"{seconds:.3f}")
        return suites[name]

    for problem in facts.problems:
        _add_problem(suite(problem.name, problem.result.seconds * problem.is_tonights), problem)
    for evidence in facts.findings + facts.leads:
        _add_finding(suite(evidence.problem), evidence)
    troubles = list(filter(None, [*facts.troubles, facts.caveat]))
    if not (troubles or facts.cases or facts.findings or facts.broken):
        troubles = [facts.headline]
    for number, trouble in enumerate(troubles, 1):
        _add_error(_add_test(suite("duipai nightly"), f"trouble {number}"), trouble)
    for element in (root, *suites.values()):
        element.attrib |= {name: str(len(element.findall(f".//{tag}"))) for name, tag in COUNTED.items()}
    del root.attrib["skipped"]  # the common schema allows it only on a suite
    for problem in facts.problems:  # last, since the schema wants a suite's own text after its tests
        if problem.is_tonights:
            _add(suites[problem.name], "system-out", _description(problem))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    child = ElementTree.SubElement(parent, tag, {key: printable(value) for key, value in attributes.items()})
    child.text = printable(text) or None
    return child


def _add_test(suite: Element, name: str) -> Element:
    return _add(suite, "testcase", classname=suite.attrib["name"], name=name)


def _add_error(test: Element, text: str) -> None:
    _add(test, "error", text, message=text.partition("\n")[0])


def _add_problem(suite: Element, problem: ProblemFacts) -> None:
    if not problem.is_tonights:
        _add(_add_test(suite, "search"), "skipped", message="It was not among this night's targets.")
    elif problem.error:
        _add_error(_add_test(suite, "search"), problem.error)
    else:
        failed = {evidence.finding.failure.program for evidence in problem.findings + problem.leads}
        for solver, cases in problem.result.coverage.solvers.items():
            if solver not in failed:
                _add(_add_test(suite, solver), "system-out", f"agreed on {count_of(cases, 'case')}")


def _description(problem: ProblemFacts) -> str:
    lines = list(problem.untested)
    for row in problem.result.coverage.solutions:
        seen = ", ".join(filter(None, [row.happened, row.verdict, row.input]))
        lines.append(f"{row.name}, filed as {row.filed_as}: {seen}")
    return "\n".join(lines)


def _add_finding(suite: Element, evidence: Evidence) -> None:
    failure = evidence.finding.failure
    parts = [f"{evidence.label}: {evidence.command}", *evidence.notes]
    parts += [f"--- {pane.title}\n{pane.text}" for pane in evidence.panes + evidence.logs]
    test = _add_test(suite, f"{failure.program} [{evidence.finding.id}]")
    if failure.doubt:  # a lead has neither passed nor failed
        _add(test, "skipped", message=f"Lead: {evidence.headline}. {failure.doubt.reason}")
        _add(test, "system-out", "\n".join(parts))
    else:
        _add(test, "failure", "\n".join(parts), message=evidence.headline, type=failure.verdict)
