"""A check's verdict as JUnit XML, which CI servers show as tests."""

from collections.abc import Sequence

from lxml import etree
from lxml.builder import E

from tacbench.gate.verdict import Verdict
from tacbench.reports.layouts.gate import case_report, gate_report
from tacbench.reports.rendering import render
from tacbench.text.printable import printable


def render_junit(verdict: Verdict, seconds: float) -> str:
    """Writes a test for each case. They are decided together, so only the whole check has a time."""
    suite = printable(f"tacbench.{verdict.corpus.name}")
    tests = []
    for case in verdict.cases():
        tests.append(E.testcase(classname=suite, name=printable(case.name), time="0"))
        if case.failure:
            # Some servers show only a failure's message, and others only its text.
            text = render(case_report(verdict, case), "table")
            tests[-1].append(E.failure(text, message=printable(f"{case.name} {case.failure}")))
    properties = E.properties(E.property(name="signature", value=printable(verdict.signature)))
    output = E("system-out", render(gate_report(verdict), "table"))
    return _document(suite, [properties, *tests, output], seconds, len(tests), len(verdict.failures), errors=0)


def render_junit_error(corpus_name: str, message: str, seconds: float) -> str:
    """Writes one test, with the error that kept the check from a verdict."""
    suite, text = printable(f"tacbench.{corpus_name}"), printable(message)
    test = E.testcase(E.error(text, message=text.partition("\n")[0]), classname=suite, name="the check", time="0")
    return _document(suite, [test], seconds, tests=1, failures=0, errors=1)


def _document(suite: str, children: Sequence[object], seconds: float, tests: int, failures: int, errors: int) -> str:
    counts = {"tests": str(tests), "failures": str(failures), "errors": str(errors), "time": f"{seconds:.3f}"}
    root = E.testsuites(E.testsuite(*children, name=suite, **counts), **counts)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True).decode()
