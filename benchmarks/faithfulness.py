"""Measures how well `grounding` and `faithfulness` agree with people, each domain by weights fitted without it.

python benchmarks/faithfulness.py grounding       takes a minute or two
python benchmarks/faithfulness.py faithfulness    also `faithfulness,context=0`; the model's answers are cached
"""

import sys
from collections import Counter

import numpy as np
from common import print_table
from sklearn.metrics import roc_auc_score

from tacbench.claims.sources import MULTILINGUAL_MODEL
from tacbench.metrics import faithfulness
from tacbench.metrics.catalog import find_metrics
from tacbench.metrics.support.weighing import cues_of, weigh
from tacbench.text.words import words
from training import faithfulness_weights, grounding_weights
from training.support_sets import DOMAIN_OF, DOMAINS, clinical_notes, labelled, sample

SPANISH = "basse/es"


def share(evidence):
    return np.mean([claim.score for claim in evidence]) if evidence else 0


def has_finding(evidence):
    return any(claim.unsupported for claim in evidence)


def word_precision(row):
    """ROUGE-1 precision against the source, the simplest baseline."""
    said = Counter(words(row.summary))
    return (said & Counter(words(row.document))).total() / max(said.total(), 1)


def by_words(row, weights):
    return [weigh(claim, cues, weights) for claim, cues in grounding_weights.claims_of(row)]


def agreement(rows, evidence):
    """Gives the AUC, that of the baseline, and the shares of faithful and of other summaries with a finding."""
    labels, found = np.array([row.is_faithful for row in rows]), np.array(list(map(has_finding, evidence)))
    areas = [roc_auc_score(labels, list(scores)) for scores in (map(share, evidence), map(word_precision, rows))]
    return [*areas, found[labels].mean(), found[~labels].mean()]


def print_figures(header, figures):
    news = [figures[name] for name in DOMAINS["news"]]
    others = [each for name, each in figures.items() if DOMAIN_OF[name] != "news"]
    figures = figures | {"mean of news": np.nanmean(news, axis=0), "mean of the others": np.nanmean(others, axis=0)}
    print_table(["set", *header], ([name, *(f"{each:.3f}" for each in row)] for name, row in figures.items()))


def measure_grounding(held_out):
    figures = {}
    for name, domain in DOMAIN_OF.items():
        rows = [
            row for row in labelled(name) if not any(each.is_translated for each, _ in grounding_weights.claims_of(row))
        ]
        aside = [row for row in rows if row.is_set_aside]
        whole, part = (agreement(each, [by_words(row, held_out[domain]) for row in each]) for each in (rows, aside))
        figures[name] = [*whole, *part]
    header = ["AUC", "ROUGE-1 precision", "faithful, with a finding", "unfaithful"]
    print_figures([*header, *(f"set aside: {each}" for each in header)], figures)
    notes = clinical_notes()
    misplaced = [row._replace(document=notes[number - 1].document) for number, row in enumerate(notes)]
    means = (np.mean([share(by_words(row, held_out["clinical"])) for row in rows]) for rows in (notes, misplaced))
    print("\nClinicians' notes score {:.2f}, and {:.2f} against another visit.".format(*means))


def balanced_accuracy(rows, evidence):
    """Of single claims at 0.5, where people marked the spans that are wrong."""
    sound, faulty = [], []
    for row, claims in zip(rows, evidence, strict=True):
        sound += [claim.score > 0.5 for claim in claims if row.is_faithful]
        faulty += [each.score < 0.5 for each in claims if any(a < each.end and each.start < b for a, b in row.spans)]
    return (np.mean(sound) + np.mean(faulty)) / 2 if faulty else np.nan


def measure_faithfulness(held_out, asked):
    (metric,) = find_metrics(asked, {}).values()
    figures = {}
    for name in (*faithfulness_weights.SETS, SPANISH):
        domain, most = DOMAIN_OF[name], faithfulness_weights.MOST_OF_A_LABEL
        rows = [*sample(name, most, is_set_aside=False), *sample(name, most, is_set_aside=True)]
        weights = faithfulness_weights.fitted(domain)
        asking = faithfulness.build(model=MULTILINGUAL_MODEL, context=metric.context) if name == SPANISH else metric
        evidence = [
            [
                faithfulness.judged(claim, weigh(claim, cues_of(claim), held_out[domain]), answer, weights)
                for claim, answer in claims
            ]
            for claims in faithfulness_weights.answered(rows, asking)
        ]
        grounding = agreement(rows, [by_words(row, held_out[domain]) for row in rows])[0]
        figures[name] = [*agreement(rows, evidence), grounding, balanced_accuracy(rows, evidence)]
    header = [
        "AUC",
        "ROUGE-1 precision",
        "faithful, with a finding",
        "unfaithful",
        "grounding",
        "claims' balanced accuracy",
    ]
    print_figures(header, figures)


if __name__ == "__main__":
    fitted = {each: grounding_weights.fitted(held_out=each) for each in DOMAINS}
    for each in sys.argv[1:] or ["grounding", "faithfulness"]:
        measure_grounding(fitted) if each == "grounding" else measure_faithfulness(fitted, each)
