import re
import subprocess
from pathlib import Path

import pytest
from support.building import corpus_of, counting, program, run_of
from support.samples import HOSTILE

import tacbench
from tacbench.reports.layouts.differences import comparison_report
from tacbench.reports.renderers.latex_text import escape
from tacbench.reports.rendering import render


@pytest.fixture(scope="module")
def results():
    lengths = {"R&D_5%": 10, "b": 20, "lead,sentences=3": 30, "lead": 40, "mine.py:f": 50}
    runs = [run_of(name, [counting(length)] * 8) for name, length in lengths.items()]
    return tacbench.evaluate(corpus_of([counting(100)] * 8), runs, metrics="rouge-1")


def outline(source):
    """The headings and the runs, in order."""
    return ["".join(found) for found in re.findall(r"\\emph\{(.*?)\}|^\d+ & (.*?) &", source, re.MULTILINE)]


def compiled(body, preamble=r"\documentclass{article}\usepackage{booktabs}", engine="pdflatex"):
    """The log."""
    Path("paper.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}", "utf-8")
    command = [program(engine), "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    done = subprocess.run(command, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-1500:]
    return done.stdout


def test_the_best_and_the_significant_are_marked(results):
    source = results.render("latex", baseline="R&D_5%")
    assert r"1 & mine.py:f & \textbf{50.00}\rlap{$^\uparrow$} &" in source
    assert r"5 & R\&D\_5\% & 10.00 &" in source


def test_the_caption_is_the_users_and_the_signature_a_comment(results):
    lines = results.render("latex", caption="We gain 5% & more", label="tab:main_1").splitlines()
    assert lines[lines.index(r"\caption{We gain 5\% \& more.}") + 1] == r"\label{tab:main_1}"
    assert r"recall $\times$ 100." in lines[-2]
    assert [line for line in lines if "docsets:8" in line] == [f"% signature: {results.signature}"]


def test_several_tables_have_their_own_labels_and_titles(tac):
    source = tac.render("latex", caption="Results.", label="tab:x")
    assert re.findall(r"\\label\{(.*)\}", source)[:3] == ["tab:x", "tab:x:2", "tab:x:3"]
    assert r"\caption{Results. Docset B, by category, ROUGE-1" in source
    labels = re.findall(r"\\label\{(.*)\}", tac.render("latex"))
    assert len(set(labels)) == len(labels) == source.count(r"\begin{table}")


@pytest.mark.parametrize(
    "rows",
    [
        {"Baselines: old": ["lead,sentences=3", "lead"], "Ours": ["b", "mine.py:f"]},
        ["Baselines: old: lead,sentences=3,lead", "Ours:b, mine.py:f"],
    ],
)
def test_chosen_groups_come_first_and_no_run_is_dropped(results, rows):
    expected = ["Baselines: old", "lead,sentences=3", "lead", "Ours", "b", "mine.py:f", r"R\&D\_5\%"]
    assert outline(results.render("latex", rows=rows)) == expected


def test_an_order_without_headings(results):
    source = results.render("latex", rows=["b", "mine.py:f", "R&D_5%,lead", "lead,sentences=3"])
    assert outline(source) == ["b", "mine.py:f", r"R\&D\_5\%", "lead", "lead,sentences=3"]
    assert source.count(r"\midrule") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": ["Ours: b, typo"]}, "'typo' is not among the runs"),
        ({"rows": ["Ours: typo"]}, "'typo' is not among the runs"),
        ({"rows": ["b", "Ours: b"]}, "'b' more than once"),
        ({"rows": ["b"], "layout": "hits"}, "need the layout ranking"),
        ({"label": r"a}\input{x"}, "can hold only"),
        ({"caption": "Results", "format": "markdown"}, "needs the format latex"),
    ],
)
def test_refusals(results, options, message):
    with pytest.raises(tacbench.InputError, match=message):
        results.render(**{"format": "latex", **options})


def test_the_command_line(cli):
    systems = ["-s", "lead,sentences=3", "-s", "random", "--format", "latex"]
    source = cli("leaderboard", *systems, "--label", "tab:x", "--rows", "Old: random, lead,sentences=3").out
    assert outline(source)[:3] == ["Old", "random", "lead,sentences=3"]
    assert r"\label{tab:x}" in source
    refused = cli("leaderboard", *systems, "--rows", "typo", "--save-runs", "runs", status=2)
    assert "'typo' is not among the runs" in refused.err
    assert not Path("runs").exists()


def test_every_table_compiles_and_fits_its_page(here, hostile, tac, own):
    many = tacbench.evaluate(corpus_of(["a b"]), [run_of(f"run {number}", ["a"]) for number in range(100)])
    tables = [
        hostile.render("latex", baseline=HOSTILE[0], caption=" ".join(HOSTILE), rows={HOSTILE[4]: HOSTILE[:2]}),
        render(comparison_report(hostile, HOSTILE[0]), "latex"),
        tac.render("latex", baseline="lead", label="tab:tac"),
        tac.render("latex", layout="whusum", focus=["mead"]),
        own.render("latex"),
        many.render("latex"),
    ]
    log = compiled(r"\clearpage".join(tables))
    assert "Overfull" not in log
    assert "Float too large" not in log


def test_a_table_shrinks_to_a_narrow_column(here, tac):
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}"
    assert "Overfull" not in compiled(tac.render("latex"), preamble)


def test_every_character_compiles(here):
    characters = map(chr, [*range(0x700), *range(0x1E00, 0x2300), 0x4E2D, 0x1F3ED])
    compiled("\n\n".join(f"x{escape(character)}" for character in characters))
    assert escape("Zoë’s α") == r"Zoë’s $\alpha$"
