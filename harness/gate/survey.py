"""The faults that runs' summaries show by themselves, with no accepted run to hold them against."""

from collections.abc import Mapping

from tacbench.gate.changes import Inspector
from tacbench.gate.checks.fault import Fault
from tacbench.gate.checks.finding import faults_of
from tacbench.gate.checks.reading import Reading
from tacbench.model import Corpus, Key, Run

Survey = Mapping[tuple[str, Key], list[Fault]]
"""By run and key. A summary that has no fault is left out."""


def survey(corpus: Corpus, runs: Mapping[str, Run]) -> Survey:
    """Faults of form and, where there are documents, of fact. Each docset is indexed once for all the runs."""
    summarized = (key for key in corpus.entries if any(key in run.summaries for run in runs.values()))
    found = {}
    for key, background in Inspector(corpus, accepted={}).backgrounds(summarized):
        for name, run in runs.items():
            if (summary := run.summaries.get(key)) is None:
                continue
            if faults := faults_of(Reading.of(summary, background)):
                found[name, key] = faults
    return found
