TEST = """
def test_it(assert_no_regression):
    assert_no_regression(None, lambda docset, limit: docset.documents[0].sentences[:{}], "accepted.json")
"""


def test_accept_then_fail_on_a_drop(pytester):
    pytester.makepyfile(TEST.format(4))
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["*no such baseline*--tacbench-accept*", "*1 failed*"])
    pytester.runpytest_subprocess("--tacbench-accept").stdout.fnmatch_lines(["ACCEPTED", "*1 passed*"])
    pytester.makepyfile(TEST.format(1) + "# shorter")
    pytester.runpytest_subprocess().stdout.fnmatch_lines(["FAILED: * failures", "docset A, overall fell*"])


def test_it_imports_nothing_until_it_is_used(pytester):
    pytester.makepyfile("""
        import sys

        def test_it():
            assert [name for name in sys.modules if name.startswith("tacbench.")] == ["tacbench.pytest_plugin"]
            assert "numpy" not in sys.modules
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
