"""A check's verdict as JUnit XML, which CI servers show as tests."""

from lxml import etree
from lxml.builder import E

from tacbench.gate.verdict import Verdict
from tacbench.reports.layouts.gate import gate_report
from tacbench.reports.rendering import render
from tacbench.text.printable import printable


def render_junit(verdict: Verdict, seconds: float) -> str:
    """`seconds` is the whole check's time. Its cases are decided together, so each has none of its own."""
    explanation = render(gate_report(verdict), "table")
    suite = printable(f"tacbench.{verdict.corpus.name}")
    tests, explained = [], False
    for name, failure in verdict.cases():
        test = E.testcase(classname=suite, name=printable(name), time="0")
        if failure:
            # Servers show a failure's text most readily, so the first carries the evidence.
            test.append(E.failure("" if explained else explanation, message=printable(f"{name} {failure}")))
            explained = True
        tests.append(test)
    counts = {"tests": str(len(tests)), "failures": str(len(verdict.failures)), "errors": "0", "time": f"{seconds:.3f}"}
    properties = E.properties(E.property(name="signature", value=printable(verdict.signature)))
    root = E.testsuites(E.testsuite(properties, *tests, E("system-out", explanation), name=suite, **counts), **counts)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True).decode()
