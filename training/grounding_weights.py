"""Fits `grounding` to people's labels, to summaries set against the wrong document, and to planted details."""

import json
import math
from functools import cache
from random import Random

from tacbench.claims.findings import Kind
from tacbench.claims.sources import sources_of
from tacbench.metrics.support.weighing import WEIGHTS, aligned_claims, cues_of
from training.cue_fitting import Group, fit, groups_of
from training.planted_details import drop_denial, planted
from training.support_sets import DOMAIN_OF, clinical_notes, labelled

CAUTION = 0.9
"""Taken from the log odds of a whole sentence's finding, so that about a tenth of faithful summaries have any."""
DRAWN = 35  # faithful summaries of each set, to be spoilt
NOTE_WEIGHT, SWAP_WEIGHT, PLANT_WEIGHT = 0.5, 0.6, 0.5


@cache
def claims_of(row):
    return [(claim, cues_of(claim)) for claim in aligned_claims(row.summary, row.docset)]


def weight_of(name):
    """Gives a large set more say than a small one, but not in proportion. SummEdits repeats a few summaries."""
    return math.sqrt(300 / len(labelled(name))) / (2 if name.startswith("summedits") else 1)


def spoilt(rows):
    """Yields some faithful summaries against another document or with a wrong detail, with their groups."""
    random = Random(0)
    faithful = [row for row in rows if row.is_faithful]
    for row in random.sample(faithful, DRAWN):
        other = random.choice([each for each in faithful if each.document != row.document])
        swapped = row._replace(document=other.document, is_faithful=False, spans=((0, len(row.summary)),))
        yield (
            swapped,
            groups_of(swapped, claims_of(swapped), SWAP_WEIGHT / max(1, len(claims_of(swapped)) / 4), row.set),
        )
        strangers = [word for passage in sources_of(other.docset).passages[:60] for word in passage.words]
        yield from with_plants(row, strangers, random)
        # Summaries seldom have a denial to drop, so one of the document's own sentences stands in for them.
        if denials := [passage.text for passage in sources_of(row.docset).passages if " not " in passage.text]:
            yield from with_plants(row._replace(summary=random.choice(denials)), [], random, [drop_denial])


def with_plants(row, *arguments):
    for summary, span in planted(row.summary, aligned_claims(row.summary, row.docset), *arguments):
        wrong = row._replace(summary=summary, is_faithful=False, spans=(span,))
        details = (group.cues[1:] for group in groups_of(wrong, claims_of(wrong), 1, row.set) if not group.is_sound)
        yield wrong, [Group(cues, False, PLANT_WEIGHT, row.set) for cues in details if cues]


@cache
def examples():
    """Pairs each summary that is learned from with its groups of cues."""
    pairs = [(row, note_groups(row)) for row in clinical_notes()]
    for name in DOMAIN_OF:
        rows = [row for row in labelled(name) if not any(claim.is_translated for claim, _ in claims_of(row))]
        pairs += [(row, groups_of(row, claims_of(row), weight_of(name), name)) for row in rows]
        pairs += spoilt(rows)
    return [*pairs, *spoilt(clinical_notes("gpt-4"))]


def note_groups(row):
    """Takes a clinician's wording as sound. Names and numbers are left out, since many come from the chart."""
    cues = ([cue for cue in cues if cue.kind not in (Kind.NAME, Kind.NUMBER)] for _, cues in claims_of(row))
    return [Group(each, True, NOTE_WEIGHT, row.set) for each in cues]


def fitted(held_out=None):
    """Fits on every domain but the one held out."""
    groups = [group for row, groups in examples() if row.domain != held_out for group in groups]
    return fit(groups) | {"caution": {"bias": CAUTION}}


def save(metric, weights):
    saved = json.loads(WEIGHTS.read_text("utf-8"))
    WEIGHTS.write_text(json.dumps(saved | {metric: weights}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    save("grounding", fitted())
