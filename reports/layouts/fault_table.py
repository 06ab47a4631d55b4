"""How many of each run's summaries have each kind of fault."""

from collections.abc import Iterator
from dataclasses import dataclass

from tacbench.reports.layouts.board import Board, BoardCell, run_cell
from tacbench.reports.layouts.scales import number
from tacbench.reports.table import Cell, Column, Table
from tacbench.results.evaluation import Evaluation
from tacbench.results.inspection import FaultKind, Inspection


@dataclass(frozen=True)
class FaultCell(BoardCell):
    """A count of summaries that have this kind of fault. The page links it to them."""

    fault: str = ""


def fault_table(evaluation: Evaluation, inspection: Inspection, board: Board) -> Table | None:
    """Makes a row for each run and a column for each kind of fault that was found. None if none was."""
    sizes = {name: sum(key.docset == board.docset for key in run.summaries) for name, run in evaluation.runs.items()}
    kinds = [kind for kind in inspection.kinds if any(inspection.counts[run, board.docset, kind] for run in sizes)]

    def count(run: str, kind: FaultKind) -> Cell:
        if not (found := inspection.counts[run, board.docset, kind]):
            return number(0)
        return FaultCell(f"{found:,} ({_percent(found / sizes[run])})", found / sizes[run], run=run, fault=kind.name)

    def cells(run: str) -> list[Cell]:
        return [run_cell(run), *(count(run, kind) for kind in kinds)]

    if not kinds:
        return None
    size, *other_sizes = set(sizes.values()) - {0}
    return Table(
        board.titled("summaries with each kind of fault" + f", of {size:,} in a run" * (not other_sizes)),
        [
            Column("run", is_label=True),
            *(Column(kind.name, kind.concern) for kind in kinds),
        ],
        board.sections(evaluation.leading_metric(list(board.scales)), cells, only={run for run in sizes if sizes[run]}),
    )


def fault_legend(evaluation: Evaluation, inspection: Inspection) -> Iterator[str]:
    """Says what each kind means, and what was not checked."""
    if inspection.kinds:
        names: dict[str, list[str]] = {}
        for kind in inspection.kinds:
            names.setdefault(kind.meaning, []).append(kind.name)
        yield " ".join(f"{', '.join(alike)}: {meaning}." for meaning, alike in names.items())
        yield "Faults are found by automatic checks, which can be wrong."
    else:
        yield "The automatic checks found no fault."
    if not inspection.support:
        remedy = "add the metric grounding" if evaluation.corpus.has_documents else "that needs the documents"
        yield f"Facts were not checked: {remedy}."
    elif inspection.unchecked:
        count, metric = inspection.unchecked, inspection.support
        yield f"Facts were not checked in {count:,} of the summaries, which {metric} cannot score."


def _percent(share: float) -> str:
    """Writes a share so that a few do not read as none, nor most as all."""
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
