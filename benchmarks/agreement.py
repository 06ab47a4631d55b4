"""How the metrics agree with NIST's assessors on TAC 2009 A, and spaCy's Basic Elements with NIST's on DUC 2006."""

import json

from common import corpus, data_folder, print_table

import tacbench
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Run
from training.data import COPY_OF_A_REFERENCE

MOSTLY_EMPTY_BE_FILES = ["11", "17"]


def judged_2009():
    entries, summaries, ratings = {}, {}, []
    for name, topic in sorted(json.loads((data_folder() / "tac2009_judged.json").read_text()).items()):
        key = Key(name)
        entries[key] = Entry(key, tuple("\n".join(each["text"]) for each in topic["references"]), word_limit=100)
        for each in topic["annotations"]:
            if "pyr_mod_score" in each:
                run = str(each["summ_id"])
                summaries.setdefault(run, {})[key] = "\n".join(each["text"])
                ratings.append(Rating(key, run, "pyramid", float(each["pyr_mod_score"])))
                ratings.append(Rating(key, run, "responsiveness", float(each["responsiveness"])))
    runs = [Run(name, texts) for name, texts in summaries.items()]
    metrics = ["rouge-1", "rouge-2", "rouge-su4", "be-spacy"]
    return tacbench.evaluate(Corpus("tac2009", entries), runs, ratings=ratings, metrics=metrics)


def agreement_rows():
    rows = judged_2009().correlate(exclude=[COPY_OF_A_REFERENCE])
    for (rating, metric), found in rows.groupby(["rating", "metric"], sort=False):
        yield (
            rating,
            metric,
            *(f"{row.correlation:.2f} [{row.ci_low:.2f}, {row.ci_high:.2f}]" for row in found.itertuples()),
        )


def parser_rows():
    folder = data_folder() / "duc2006"
    runs = tacbench.load_runs(folder / "ROUGE/peers")
    scores = tacbench.evaluate(corpus("duc2006"), runs, metrics="be-spacy", basic_elements=folder / "BE").scores
    means = scores.pivot_table("recall", "run", "metric").drop(MOSTLY_EMPTY_BE_FILES)
    yield len(means), f"{means['be'].corr(means['be-spacy']):.3f}"


if __name__ == "__main__":
    levels = [f"{level} {name}" for level in ("system", "summary") for name in ("Pearson", "Spearman", "Kendall")]
    print_table(["rating", "metric", *levels], agreement_rows())
    print_table(["runs", "system-level Pearson of be and be-spacy"], parser_rows())
