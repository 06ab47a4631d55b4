"""Fits the gate's models of doubt, on faults planted in the development half of RAGTruth's topics, and writes them."""

import json
from collections import Counter, defaultdict
from random import Random

import numpy as np
import planting
import second_planting
from gate_faults import Data, read_rows
from scipy.optimize import minimize

from tacbench.gate.checks.doubts import WEIGHTS, sites
from tacbench.metrics.grounding.alignment import align
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.support import word_support
from tacbench.model import Docset

PLANTERS = {
    "new name": (planting.wrong_name, second_planting.outside_name),
    "misplaced name": (planting.swapped_name, second_planting.swapped_name),
    "negation": (planting.reversed_negation, second_planting.flipped_negation),
    "sentence": (planting.invented_sentence, second_planting.invented_sentence),
}
PENALTY = 0.04  # on each squared weight
REACH = 25  # characters from a dropped "not" to the word that it denied


def sites_in(summary, sources):
    return [site for sentence in align(summary, sources) for site in sites(word_support(sentence))]


def same_start(text, other):
    """How many characters two texts open with alike."""
    pairs = list(zip(text, other, strict=False))
    return next((place for place, (mine, theirs) in enumerate(pairs) if mine != theirs), len(pairs))


def spoiled_site(sound, spoiled, model, sources):
    """The site at the planted fault, if there is one."""
    start = same_start(sound, spoiled)
    end = len(spoiled) - same_start(sound[start:][::-1], spoiled[start:][::-1])
    if model == "negation":
        model, end = ("dropped negation", end + REACH) if len(spoiled) < len(sound) else ("added negation", end)
    if model == "sentence":
        start = end = (start + end) // 2
    found = (site for site in sites_in(spoiled, sources) if site.model == model)
    return next((site for site in found if site.start <= end and start < site.end), None)


def examples(data):
    """The sites in faithful summaries, and at planted faults, by model; and how many summaries each came from."""
    sound, wrong, summaries, draw = defaultdict(list), defaultdict(list), Counter(), Random(0)
    for key in data.keys[::2]:
        sources = Sources(Docset(*key, data.documents[key]))
        for text in (row["summary"] for model in data.models if (row := data.rows[model, key])["faithful"]):
            summaries["sound"] += 1
            for site in sites_in(text, sources):
                sound[site.model].append(site)
            for kind, planters in PLANTERS.items():
                for spoiled in (planter(planting.Plot(text, data.articles[key], 0, draw)) for planter in planters * 2):
                    summaries[kind] += bool(spoiled)
                    if spoiled and (site := spoiled_site(text, spoiled, kind, sources)):
                        wrong[site.model].append(site)
    return sound, wrong, summaries


def fit(sound, wrong, summaries):
    """Each class is weighed by its summaries, so that the odds are a ratio of likelihoods."""
    features = np.array([[1, *site.features.values()] for site in (*sound, *wrong)], float)
    signs = np.repeat([-1, 1], [len(sound), len(wrong)])
    kind = next(kind for kind in PLANTERS if kind in wrong[0].model)
    shares = np.where(signs > 0, summaries["sound"] / summaries[kind], 1)

    def loss(weights):
        return shares @ np.logaddexp(0, -signs * (features @ weights)) + PENALTY * weights[1:] @ weights[1:]

    bias, *costs = minimize(loss, np.zeros(features.shape[1])).x.round(2).tolist()
    return {"bias": -bias, "costs": dict(zip(sound[0].features, costs, strict=True))}


if __name__ == "__main__":
    in_sound, at_faults, counts = examples(Data(read_rows()))
    models = {model: fit(in_sound[model], at_faults[model], counts) for model in sorted(at_faults)}
    WEIGHTS.write_text(json.dumps(models, indent=2) + "\n")
