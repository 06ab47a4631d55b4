"""A language model as a judge: it scores each summary by a rubric, and says why."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from tacbench.chat.client import DEFAULT_PATIENCE, ChatModel, find_model
from tacbench.chat.shortening import check_word_budget, shortened
from tacbench.claims.findings import Finding, Kind
from tacbench.claims.outline import read_outline
from tacbench.metrics.judge.asking import Question, ask_all
from tacbench.metrics.judge.questions import question, system_message
from tacbench.metrics.judge.rubric import Rubric, load_rubric
from tacbench.metrics.judge.rulings import Ruling, read_rulings
from tacbench.metrics.metric import Batch, Evidence, Metric, Parallelism, Scores
from tacbench.model import digest
from tacbench.retrying import Patience, command_patience

_PROMPT_VERSION = 2  # of how questions.py lays out the texts
_DEFAULT_JOBS = Patience(jobs=4)

Spans = Sequence[tuple[int, int]]


class Judge(Metric):
    name = "judge"
    is_slow = True
    parallelism = Parallelism.REQUESTS

    def __init__(self, model: ChatModel, rubric: Rubric, max_input_words: int | None, patience: Patience) -> None:
        self.model, self.rubric, self.max_input_words, self.patience = model, rubric, max_input_words, patience
        self.description = rubric.description or f"A language model's verdict, by the rubric {rubric.name}"
        self.needs, self.higher_is_better = rubric.needs, rubric.higher_is_better
        self.rewards_length = rubric.rewards_length
        self.is_percentage = rubric.each_sentence and set(rubric.answers.values()) == {0, 1}
        lowest, highest = min(rubric.answers.values()), max(rubric.answers.values())
        self.scale = (
            "From 0 to 100, where 90 means that the judge says so of nine sentences in ten."
            if self.is_percentage
            else f"The mean of the judge's verdicts, which go from {lowest:g} to {highest:g}."
        )
        self._sign()

    @property
    def is_cached(self) -> bool:
        """Its replies are, instead: only a reply shows which model the server has."""
        return False

    def _sign(self) -> None:
        rubric, served = self.rubric, self.model.learned.served_name
        scoring = [rubric.answers, rubric.needs.value, rubric.higher_is_better, rubric.rewards_length]
        settings = {
            "model": self.model.name,
            "served": served != self.model.name and served,
            "rubric": rubric.name,
            "prompt": digest([_PROMPT_VERSION, system_message(rubric), scoring]),
            "request": digest([self.model.server.identity, self.model.parameters]),
            "max-input-words": self.max_input_words,
        }
        self.signature = "|".join(f"{setting}:{value}" for setting, value in settings.items() if value)

    @property
    def title(self) -> str:
        return f"judge: {self.rubric.name}"

    def score(self, batch: Batch) -> Scores:
        """An empty summary, and one with no sentence that counts, gets the rubric's worst score."""
        spans = {item: found for item, summary in enumerate(batch.summaries) if (found := self._spans(summary))}
        asked = {item: self._question(batch, item, len(found)) for item, found in spans.items()}
        patience = self.patience.otherwise(command_patience.get()).otherwise(_DEFAULT_JOBS).otherwise(DEFAULT_PATIENCE)
        replies = ask_all(self.model, self.rubric, [each for each, _ in asked.values()], patience)
        self._sign()

        values, evidence, remarks = np.full((len(batch), 1), self.rubric.worst), {}, {}
        for (item, (each, is_shortened)), reply in zip(asked.items(), replies, strict=True):
            evidence[item] = self._evidence(spans[item], read_rulings(reply.text, self.rubric, each.count))
            if is_shortened:
                remarks[item] = f"were judged on documents cut to {self.max_input_words:,} words in all"
            elif about_the_reply := self.model.remarks_on(each.messages, reply):
                remarks[item] = about_the_reply[0]
        for item, summary in enumerate(batch.summaries):
            if evidence.get(item):
                values[item] = fmean(each.score for each in evidence[item])
            else:
                remarks[item] = "make no claim" if summary.strip() else "are empty, and stay in the mean"
        return Scores(values, evidence, remarks)

    def _spans(self, summary: str) -> Spans:
        """The pieces that each get a verdict."""
        if self.rubric.each_sentence:
            return [(claim.start, claim.end) for claim in read_outline(summary).claims]
        return [(0, len(summary))] if summary.strip() else []

    def _question(self, batch: Batch, item: int, count: int) -> tuple[Question, bool]:
        """What to ask, and whether the documents had to be cut for it."""
        whole = batch.docsets[item] if batch.docsets else None
        docset = whole and shortened(whole, self.max_input_words)
        messages = question(
            self.rubric, batch.summaries[item], batch.references[item] if batch.references else (), docset
        )
        place = " ".join(str(column[item]) for column in (batch.runs, batch.keys) if column).strip()
        return Question(place or f"item {item}", messages, count), docset is not whole

    def _evidence(self, spans: Spans, rulings: Sequence[Ruling]) -> list[Evidence]:
        evidence = []
        for span, (score, reason) in zip(spans, rulings, strict=True):
            if score is not None:
                is_at_fault = self.rubric.each_sentence and score == self.rubric.worst
                findings = [Finding(Kind.SENTENCE, *span)] if is_at_fault else []
                evidence.append(Evidence(*span, score, findings=findings, reason=reason))
        return evidence


def build(
    *,
    model: str = "",
    rubric: str = "responsiveness",
    url: str = "",
    key_env: str = "",
    key_header: str = "",
    max_input_words: int | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    **parameters: Any,
) -> Metric:
    """The metric. `jobs`, `timeout` and `retries` default to the command's, and `parameters` go into each request."""
    check_word_budget(max_input_words)
    found = find_model("judge", model, url, key_env, key_header, parameters)
    return Judge(found, load_rubric(rubric), max_input_words, Patience(jobs, timeout, retries))
