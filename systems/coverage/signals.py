"""How much each sentence and document of a docset seems to matter, by several signs."""

import numpy as np

from tacbench.numeric import Floats
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.readability import stands_alone
from tacbench.text.vectors import cosine_blocks

_COPY_COSINE = 0.8
_UNKNOWN_SHARE = 0.15  # a word in fewer of the earlier documents is new


def document_signals(evidence: Evidence) -> dict[str, Floats]:
    counts = evidence.word_usage.counts_in_documents
    cosines = evidence.document_cosines
    days = evidence.document_days
    return {
        "recency": ((days[:, None] > days).mean(axis=1) + (days[:, None] >= days).mean(axis=1)) / 2,
        "centrality": _scaled(cosines.sum(axis=1) - cosines.diagonal() + 1e-9),
        "originality": 1 / np.maximum((cosines**4).sum(axis=1), 1),
        "brevity": 1 / np.sqrt(counts.sum(axis=1) + 50),
    }


def sentence_signals(evidence: Evidence, of_documents: dict[str, Floats]) -> dict[str, Floats]:
    vectors, usage = evidence.vectors, evidence.word_usage
    known = usage.in_earlier
    in_other_documents = usage.document_counts - 1
    return {
        **_support(evidence),
        "earliness": 1 / np.sqrt(1 + evidence.positions),
        "likeness to title": _scaled(vectors @ usage.in_title),
        "likeness to headlines": _scaled(vectors @ usage.in_headlines),
        "familiarity": vectors.power(2) @ known,
        "new and shared": _scaled(vectors @ ((known < _UNKNOWN_SHARE) * in_other_documents)),
        "length": np.log1p(evidence.tokens.lengths) / 3,
        "stands alone": np.array(list(map(stands_alone, evidence.sentences)), float),
        "recency": of_documents["recency"][evidence.documents],
        "document centrality": of_documents["centrality"][evidence.documents],
    }


def _support(evidence: Evidence) -> dict[str, Floats]:
    """How far other documents say the same thing, in other words: a reprint is not a second opinion."""
    copies = np.concatenate([(block > _COPY_COSINE).sum(axis=1) for _, block in cosine_blocks(evidence.vectors)])
    originality, size = 1 / np.maximum(copies, 1), len(copies)
    total, cubed, from_leads = np.zeros((3, size))
    for start, block in cosine_blocks(evidence.vectors):
        cosines = block.tocoo()
        rows, columns = start + cosines.row, cosines.col
        is_opinion = (evidence.documents[rows] != evidence.documents[columns]) & (cosines.data <= _COPY_COSINE)
        support = cosines.data * is_opinion * originality[columns]
        total += np.bincount(rows, support, size)
        cubed += np.bincount(rows, support**3, size)
        from_leads += np.bincount(rows, support * (evidence.positions[columns] == 0), size)
    return {
        "originality": originality,
        "cohesion": total / size * 20,
        "centrality": _scaled(total / size),
        "echo": _scaled(np.sqrt(cubed)),
        "likeness to leads": _scaled(from_leads),
    }


def _scaled(values: Floats) -> Floats:
    return np.asarray(values / (values.max() or 1))
