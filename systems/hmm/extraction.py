"""HITS's summarizer: for each state in order of rank, the sentence of any document that matches it best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from tacbench.model import Docset, Example
from tacbench.systems.hmm.content_model import ContentModel, Parameters
from tacbench.systems.hmm.domains import Domains, Grouping, find_domains
from tacbench.systems.hmm.state_ranks import rank_states
from tacbench.systems.hmm.viterbi import viterbi
from tacbench.systems.storage import refuse_if_learned
from tacbench.text.length import take_until_full
from tacbench.text.vectors import descending

Match = Literal["likeliest", "earliest"]


@dataclass(frozen=True)
class HmmSummarizer:
    """A content model and a ranking of its states for each domain. `marks` are the training docsets'."""

    domains: Domains
    models: Sequence[ContentModel]
    rankings: Sequence[Sequence[int]]
    training_topics: Sequence[str]
    marks: frozenset[str] = frozenset()
    match: Match = "likeliest"

    @classmethod
    def train(
        cls, examples: Sequence[Example], parameters: Parameters, grouping: Grouping, count: int
    ) -> "HmmSummarizer":
        docsets = [example.docset for example in examples]
        domains, labels = find_domains(docsets, grouping, count, parameters.delta1)
        models, rankings = [], []
        for domain in range(labels.max() + 1):
            members = list(compress(examples, labels == domain))
            articles = [document.sentences for docset, _ in members for document in docset.documents]
            models.append(ContentModel.train(articles, parameters))
            rankings.append(rank_states(models[-1], members))
        return cls(domains, models, rankings, sorted({docset.topic for docset in docsets}))

    def __call__(self, docset: Docset, word_limit: int) -> list[str]:
        refuse_if_learned(docset, self.marks)
        domain = self.domains.classify(docset)
        texts = [sentence.text for sentence in docset.sentences]
        order = best_matches(docset, self.models[domain], self.rankings[domain], self.match)
        return take_until_full(dict.fromkeys(texts[index] for index in order), word_limit)


def best_matches(docset: Docset, model: ContentModel, ranking: Sequence[int], match: Match) -> Iterator[int]:
    """Orders sentences so that each state's best comes in turn, then each one's second best, and so on.

    A sentence matches its state by how much likelier it is there than in etcetera. In etcetera itself all
    tie, and the first in the docset wins. With `earliest`, that only orders sentences of one position.
    """
    emissions = model.emissions(model.read([sentence.text for sentence in docset.sentences]))
    lengths = np.array([len(document.sentences) for document in docset.documents if document.sentences])
    labels, _ = viterbi(emissions, lengths, model.transitions)
    order = descending(emissions[np.arange(len(labels)), labels] - emissions[:, -1])
    if match == "earliest":
        order.sort(key=lambda index: docset.sentences[index].position)
    queues = [[index for index in order if labels[index] == state] for state in ranking]
    for turn in range(len(labels)):
        yield from (queue[turn] for queue in queues if turn < len(queue))
