"""Checking a run against its requirements and the baseline, and accepting it as the baseline."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tacbench.claims.languages import language_of
from tacbench.claims.sources import MULTILINGUAL_MODEL
from tacbench.corpus.run_joining import without_own_summaries
from tacbench.errors import InputError, listing
from tacbench.gate.baseline import UNKNOWN, Accepted, Baseline, write_baseline
from tacbench.gate.comparing import Comparison, Known, Texts, compare_runs, score_once
from tacbench.gate.compatibility import Accept, is_accepted, open_baseline, refuse_strangers
from tacbench.gate.history import measure_step, since_first
from tacbench.gate.judging import judge
from tacbench.gate.thresholds import Thresholds
from tacbench.gate.verdict import Verdict
from tacbench.gate.versions import SUPPORT
from tacbench.metrics.catalog import DEFAULT_WITH_DOCUMENTS, find_metrics
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Key, Run
from tacbench.processes import within_cores
from tacbench.results.compliance import with_bounded_metrics
from tacbench.results.summaries import whole_run
from tacbench.text.length import count_words, cut
from tacbench.workers.spreading import keeping_workers

ALWAYS_SCORED = list(dict.fromkeys([*DEFAULT_WITH_DOCUMENTS, SUPPORT]))  # where there are documents


def open_gate(
    corpus: Corpus, stored: Sequence[Run], path: Path | None, scorer: Scorer, limits: Thresholds, accept: Accept = False
) -> "Gate":
    """Refuses whatever can be refused before a system spends time or money. `stored` has the run, if it is at hand."""
    corpus = without_own_summaries(corpus, stored)
    if path is None and accept:
        raise InputError("accepting needs a baseline file to write; name one with --baseline")
    if path is None and not limits.requirements.apply_to(corpus):
        raise InputError("nothing to check: give --baseline FILE, or write requirements in [tool.tacbench.require]")
    scorer = scorer.for_corpus(corpus)
    settings = scorer.choices | {"metrics": sorted(scorer.metrics.keys() - set(ALWAYS_SCORED))}
    scorer = with_bounded_metrics(scorer, limits.requirements, corpus)
    if corpus.has_documents and (lacking := [name for name in ALWAYS_SCORED if name not in scorer.metrics]):
        scorer = replace(scorer, metrics={**scorer.metrics, **find_metrics(lacking, {})})
    if not isinstance(accept, bool):
        accept = {accept} if isinstance(accept, str) else set(map(str, accept))
    return Gate(corpus, scorer, limits, accept, path, open_baseline(path, corpus, settings, accept))


@dataclass(frozen=True)
class Gate:
    """All that a check needs but the run. With no `path`, the baseline is empty."""

    corpus: Corpus
    scorer: Scorer
    limits: Thresholds
    accept: Accept
    path: Path | None
    baseline: Baseline

    def check(self, run: Run) -> Verdict:
        """Gives the verdict on a run, once any accepting is done. Accepting excuses no requirement."""
        summaries = whole_run(run, self.corpus).summaries
        verdict = Verdict(self.corpus, notes=["With no baseline, only the requirements were checked."])
        scores: Known = {}
        if self.path:
            verdict, scores = self._against_baseline(self.path, run.name, summaries)
        if self.limits.requirements.apply_to(self.corpus):
            verdict = self._with_requirements(verdict, summaries, scores)
        return replace(verdict, signature=self._signature())

    def _with_requirements(self, verdict: Verdict, summaries: Texts, known: Known) -> Verdict:
        requirements, entries = self.limits.requirements, self.corpus.entries
        bounded = replace(self.scorer, metrics={name: self.scorer.metrics[name] for name in requirements.bounds})
        scores, notes = score_once(self.corpus, summaries, bounded, known)
        unmet = {
            key: found
            for key, text in summaries.items()
            if (found := requirements.unmet(text, entries[key], {name: each[key] for name, each in scores.items()}))
        }
        return replace(verdict, unmet=unmet, checked=len(summaries), notes=[*verdict.notes, *notes])

    def _against_baseline(self, path: Path, name: str, summaries: Texts) -> tuple[Verdict, Known]:
        """Gives the verdict, and the scores of the whole summaries."""
        docsets = self.baseline.docsets
        chosen = {key for key in summaries if is_accepted(key, self.accept)}
        old = {key: docsets[key].summary for key in summaries if key in docsets}
        new = {key: text if key in chosen else _as_stored(text, docsets.get(key)) for key, text in summaries.items()}
        with within_cores(self.scorer.options.get("jobs")), keeping_workers():
            comparison = compare_runs(self.corpus, old, new, self.scorer, self._stored_scores())
        checked = comparison.only(summaries.keys() - chosen)
        refuse_strangers(path, self.baseline, checked)
        missing = sorted({key.docset for key in docsets} - {key.docset for key in summaries})
        verdict = replace(
            judge(checked, self.limits),
            missing_docsets=missing * (self.accept is not True),
            since_first=since_first(self.baseline.history, measure_step(name, comparison, new)),
            notes=[*comparison.notes, *self._notes(comparison, sum(new[key] != summaries[key] for key in new))],
        )
        if self.accept:
            taken = comparison.only(chosen)
            write_baseline(path, self._accepting(name, taken, new, chosen))
            shown = replace(judge(taken, self.limits), missing_docsets=missing * (self.accept is True))
            verdict = replace(verdict, accepted=shown)
        return verdict, comparison.current_scores if new == summaries else {}

    def _stored_scores(self) -> Known:
        """Gives the stored scores that still hold. A bound is checked on the score itself, which is not rounded."""
        return {
            name: {key: each.scores[name] for key, each in self.baseline.docsets.items() if name in each.scores}
            for name, signature in self._signatures().items()
            if self.baseline.signatures.get(name) == signature and name not in self.limits.requirements.bounds
        }

    def _accepting(self, name: str, taken: Comparison, summaries: Texts, chosen: Collection[Key]) -> Baseline:
        """Makes the baseline with the chosen summaries, and with every score as it is now."""
        kept = {} if self.accept is True else self.baseline.docsets
        docsets = {key: each._replace(scores={}) for key, each in kept.items()}
        scores = taken.current_scores
        for key in summaries:
            if key in chosen or (key in kept and kept[key].summary == summaries[key]):
                own = {metric: each[key] for metric, each in scores.items()}
                accepted = Accepted.of(summaries[key], self.corpus.entries[key], own)
                docsets[key] = accepted if key in chosen else kept[key]._replace(scores=accepted.scores)
        if not docsets:
            raise InputError("accepting would leave the baseline with no summaries")
        is_step = taken.changes or not self.baseline.history
        history = [*self.baseline.history, *([measure_step(name, taken, summaries)] if is_step else [])]
        return Baseline(name, self.baseline.settings, self._signatures(), history, docsets)

    def _signatures(self) -> dict[str, str]:
        """Gives those of the costly metrics, whose stored scores are worth using again."""
        return {
            name: f"{metric.signature}|{self.scorer.measure_of(metric, self.corpus.is_cut)}"
            for name, metric in sorted(self.scorer.metrics.items())
            if metric.is_cached or name in ALWAYS_SCORED
        }

    def _signature(self) -> str:
        corpus, scorer = self.corpus, self.scorer
        measures = dict.fromkeys(scorer.measure_of(metric, corpus.is_cut) for metric in scorer.metrics.values())
        parts = [scorer.signature, f"headline:{','.join(measures)}" * bool(measures), f"docsets:{len(corpus)}"]
        return "|".join(filter(None, [*parts, f"data:{corpus.reference_digest}", f"alpha:{self.limits.alpha}"]))

    def _notes(self, comparison: Comparison, shortened: int) -> Iterator[str]:
        """Says what could not be checked."""
        if bare := sum(not self.corpus.entries[change.key].read_documents for change in comparison.changes):
            yield f"{bare:,} changed summaries have no documents, so new and lost claims were not checked."
        by_words_alone = () if "faithfulness" in self.scorer.metrics else comparison.changes
        if foreign := sum(not language_of(change.new).is_english for change in by_words_alone):
            yield (
                f"{foreign:,} changed summaries are not in English, so one word put for another may not be seen; "
                f"-m faithfulness,model={MULTILINGUAL_MODEL} reads their meaning."
            )
        if shortened:
            yield f"The baseline holds {shortened:,} summaries cut to the word limit. Accept again to check the rest."
        if self.accept is not True and any(each.documents == UNKNOWN for each in self.baseline.docsets.values()):
            yield "The baseline has no fingerprints of the documents, so a change to them is not seen. Accept again."
        if unused := sorted(self.limits.metrics.keys() - (scored := self.scorer.metrics).keys()):
            yield f"[tool.tacbench.metrics] has {listing(unused)}, but this check scores {listing(scored, 20)}."


def _as_stored(summary: str, accepted: Accepted | None) -> str:
    """Cuts a summary if the accepted one may have been cut, so that like is compared with like."""
    if accepted is None or not accepted.may_be_cut or count_words(accepted.summary) < (accepted.word_limit or 0):
        return summary
    return "\n".join(cut(summary, accepted.word_limit).splitlines())
