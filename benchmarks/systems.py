"""Our systems beside the published figures, with ablations: ROUGE-2 / ROUGE-SU4 recall x 100.

Name parts to run only those: python benchmarks/systems.py hmm graph
"""

import sys
from unittest.mock import patch

from common import corpus, figures, print_table

OTHER_YEAR = {"tac2010": "tac2009", "tac2009": "tac2010"}

# Each row: the system, what it shows, and the published figure for TAC 2010 A, if there is one.
PARTS = {
    "baselines": [
        ("lead", "", "5.38 / 8.55"),
        ("mead", "", "5.93 / 9.11"),
        ("mead,ending=under", "whole sentences only", ""),
        ("mead,centroid=0", "position only", ""),
        ("mead,position=0", "centroid only", ""),
        ("lexrank", "", ""),
        ("random", "", ""),
        ("oracle", "", ""),
    ],
    "hmm": [
        ("hmm", "the paper's settings", "5.00 / 8.44"),
        ("hmm,equation=2", "transition equation 2", ""),
        ("hmm,equation=3", "transition equation 3", ""),
        *((f"hmm,states={states}", f"{states} states", "") for states in (8, 30, 60)),
        ("hmm,domains=none", "one domain", ""),
        ("hmm,match=earliest", "each state's earliest sentence", ""),
    ],
    "graph": [
        ("graph", "", ""),
        ("graph-title", "the title alone as the query", ""),
        ("graph,cotraining=false", "a plain similarity filter", ""),
        ("graph,update=false", "no update step", ""),
    ],
    "coverage": [
        ("coverage", "shipped weights, without the year scored", ""),
        ("coverage,readable=false", "repeats and dangling phrases cost nothing", ""),
        ("coverage,trim=false", "no trims", ""),
    ],
}


def both_years(system, what, published):
    learns = system.startswith("hmm")
    years = [figures(system, year, [other] * learns) for year, other in OTHER_YEAR.items()]
    return f"`{system}`", what, published, *(year[docset] for year in years for docset in "AB")


def domain_rows():
    """Only TAC 2010 has categories, so each row is cross-validated within it."""
    for domains in ("learned", "categories", "none"):
        yield f"`hmm,domains={domains}`", *figures(f"hmm,domains={domains}", "tac2010").values()


def dateline_rows():
    """NIST ran MEAD on the articles as the wire sent them."""
    corpus.cache_clear()
    with patch("tacbench.corpus.wire.strip_dateline", lambda paragraph: paragraph):
        for system in ("mead", "mead,ending=under", "mead,ending=under,centroid=0"):
            yield f"`{system}`", *figures(system, "tac2010").values()
    corpus.cache_clear()


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        header = [part, "", "published, 2010 A", "2010 A", "2010 B", "2009 A", "2009 B"]
        print_table(header, (both_years(*row) for row in PARTS[part]))
        if part == "hmm":
            print_table(["cross-validated", "2010 A", "2010 B"], domain_rows())
        if part == "baselines":
            print_table(["datelines left in", "2010 A", "2010 B"], dateline_rows())
