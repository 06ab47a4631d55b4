import datetime
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array
from support.building import docset_of, write_jsonl

import tacbench
from tacbench.baselines import lead, lexrank, mead, oracle, random
from tacbench.summarizer import Material
from tacbench.text.selection import best_coverage


def test_lead_takes_whole_sentences_of_the_latest_document():
    docset = docset_of("New one here. New two here. New three here.", "Old one here.")
    dated = [
        replace(each, date=datetime.date(2020, 1, day)) for each, day in zip(docset.documents, (9, 2), strict=True)
    ]
    assert lead.summarize(replace(docset, documents=tuple(dated)), 8) == ["New one here.", "New two here."]


@pytest.mark.parametrize(("limit", "ending", "count"), [(14, "nearest", 1), (16, "nearest", 2), (16, "under", 1)])
def test_mead_skips_short_and_repeated_sentences_and_ends_nearest(limit, ending, count):
    first, second = (
        "One two three four five six seven eight nine ten.",
        "Red green blue pink grey black white gold teal tan.",
    )
    docset = docset_of(f"{first} {second}", first, "Too short.")
    summarizer = mead.build(Material(lambda: [docset]), centroid=0, ending=ending)
    assert summarizer(docset, limit) == [first, second][:count]


def test_lexrank_prefers_the_hub():
    docset = docset_of("Apples rot. Pears ripen. Plums fall. Apples, pears and plums sell.")
    assert lexrank.summarize(docset, 1) == ["Apples, pears and plums sell."]


def test_random_depends_on_its_seed_alone(demo):
    docset = next(demo.docsets())
    assert (
        random.summarize(docset, 100, seed=1)
        == random.summarize(docset, 100, seed=1)
        != random.summarize(docset, 100, seed=2)
    )


def test_oracle_beats_the_greedy_choice():
    docset = docset_of("Aa bb cc dd ee. Ff gg hh ii. Jj kk ll mm.")
    references = {docset.key: ["aa bb cc dd ee x ff gg hh ii x jj kk ll mm"]}
    assert oracle.summarize(docset, 8, references) == ["Ff gg hh ii.", "Jj kk ll mm."]


@pytest.mark.parametrize("seed", range(20))
def test_selection_agrees_with_brute_force(seed):
    draw = np.random.default_rng(seed)
    counts, gains = draw.poisson(0.4, (9, 12)), -np.sort(-draw.random((12, 2)))
    lengths, groups = draw.integers(3, 12, 9), draw.integers(6, size=9)

    def worth(chosen):
        chosen = list(chosen)
        is_allowed = lengths[chosen].sum() <= 25 and len(set(groups[chosen])) == len(chosen)
        return (gains * (counts[chosen].sum(axis=0)[:, None] > [0, 1])).sum() if is_allowed else -1

    best = max(worth(chosen) for size in range(7) for chosen in combinations(range(9), size))
    assert worth(best_coverage(csr_array(counts.astype(float)), gains, lengths, 25, groups)) == pytest.approx(best)


def test_lead_3_has_three_sentences_however_long(here):
    sentences = [f"Owls {'do ' * 60}hunt {number}." for number in range(5)]
    corpus = tacbench.load_corpus(write_jsonl("c.jsonl", [{"id": "a", "document": " ".join(sentences)}]))
    assert list(tacbench.run("lead,sentences=3", corpus).summaries.values()) == ["\n".join(sentences[:3])]
    with pytest.raises(tacbench.InputError, match="sentences must be 1 or more"):
        tacbench.run("lead,sentences=0", corpus)
