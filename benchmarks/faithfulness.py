"""How `grounding` and `faithfulness` agree with people, and which planted faults they find.

python benchmarks/faithfulness.py grounding     takes seconds
python benchmarks/faithfulness.py               both; the model's answers are cached as they come
"""

import re
import sys
from random import Random

import numpy as np
import planting
from common import corpus, print_table
from faithfulness_sets import SETS, auc_row, batch_of, judged, resampled_auc
from faithfulness_weights import METRICS, MOST_OF_A_LABEL, held_out_scores

import tacbench
from tacbench.metrics.metric import Batch

PLANTED_EVERY = {"grounding": 1, "faithfulness": 3}  # of the faithful summaries
TAC_TOPICS = 10


def agreement_rows(metrics):
    def rouge_2(of_set):
        documents = [row["documents"] for row in of_set.rows]
        return resampled_auc(tacbench.score(of_set.batch.summaries, documents, metrics="rouge-2").precision, of_set)

    yield "ROUGE-2 precision", *auc_row([rouge_2(judged(name)) for name in SETS])
    for metric in metrics:
        most = MOST_OF_A_LABEL[metric]
        yield (
            metric,
            *auc_row([resampled_auc(held_out_scores(metric, name, most), judged(name, most)) for name in SETS]),
        )


def findings(metric, summaries, rows):
    """For each summary, the text of each finding."""
    claims = metric.claims(batch_of(summaries, [row["documents"][0] for row in rows]))
    return [
        {(each.kind, summary[each.start : each.end]) for claim in of_summary for each in claim.findings}
        for summary, of_summary in zip(summaries, claims, strict=True)
    ]


def without_lead_in(summary):
    """A number in "Here is a summary in 80 words:" is no place for a fault of fact."""
    return re.sub(r"^.*:\n", "", summary)


def finding_row(name):
    """How often language models' summaries have a finding, and how often one planted fault adds one."""
    metric, rows = METRICS[name].build(), judged("ragtruth", MOST_OF_A_LABEL[name]).rows
    found = findings(metric, [row["summary"] for row in rows], rows)
    faithful = [(row, each) for row, each in zip(rows, found, strict=True) if row["faithful"]]
    unfaithful = [each for row, each in zip(rows, found, strict=True) if not row["faithful"]]
    shares = [np.mean([bool(each) for _, each in faithful]), np.mean(list(map(bool, unfaithful)))]
    for planter in planting.FACT.values():
        draw = Random(0)
        plots = [
            (planter(planting.Plot(without_lead_in(row["summary"]), row["documents"][0], 1, draw)), row, had)
            for row, had in faithful[:: PLANTED_EVERY[name]]
        ]
        spoiled, their_rows, before = zip(*(plot for plot in plots if plot[0]), strict=True)
        after = findings(metric, spoiled, their_rows)
        shares.append(np.mean([bool(has - had) for has, had in zip(after, before, strict=True)]))
    return name, *(f"{share:.0%}" for share in shares)


def typical_row(name):
    """The median score of each kind of summary, to read the scale by."""
    metric, rows = METRICS[name].build(), judged("ragtruth", MOST_OF_A_LABEL[name]).rows

    def of_rows(chosen, summary=lambda row: row["summary"]):
        return batch_of(list(map(summary, chosen)), [row["documents"][0] for row in chosen])

    def lead(row):
        return " ".join(of_rows([row]).docsets[0].documents[0].sentences[:3])

    faithful = [row for row in rows if row["faithful"] and row["run"].startswith("gpt-4")]
    examples = [each for each in corpus("tac2010").examples() if each.docset.name == "A"][:TAC_TOPICS]
    by_people, docsets = [each.references[0] for each in examples], [each.docset for each in examples]
    batches = [
        of_rows(faithful, lead),
        of_rows(faithful),
        of_rows([row for row in rows if not row["faithful"]]),
        Batch(by_people, docsets=docsets),
        Batch(by_people, docsets=docsets[1:] + docsets[:1]),
    ]
    return name, *(f"{np.median(metric.score(batch).values):.2f}" for batch in batches)


if __name__ == "__main__":
    metrics = sys.argv[1:] or list(METRICS)
    print_table(["AUC", *SETS, "mean"], agreement_rows(metrics))
    print_table(["has a finding", "faithful", "unfaithful", *planting.FACT], map(finding_row, metrics))
    kinds = ["copied", "faithful, by GPT-4", "unfaithful", "TAC's people", "the same, on another topic"]
    print_table(["median score", *kinds], map(typical_row, metrics))
