"""The things that `coverage`'s reader learns, each as a loss on a batch of examples."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.functional import cross_entropy, softplus

from tacbench.rouge.arrays import bounds_of, owners, ranges
from tacbench.systems.coverage.reader import layers
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch

# How much of a fault each grade is.
OF_READING, OF_CUT, OF_PAIR = (0, 0.2, 1), (0, 0.1, 1), (0, 0.1, 1)
SYNTAX_WEIGHT, RELIEF_WEIGHT, PAIR_WEIGHT = 0.1, 0.1, 1.5
LEAST_OPTIONAL = -2.5  # the logit of a span that the teacher is asked about


class BatchLoss(NamedTuple):
    """A batch's loss and, by kind of label, what the network makes of each and its grade."""

    loss: torch.Tensor
    verdicts: dict


class Taught(NamedTuple):
    """A parsed sentence, and the teacher's logits for its words and for some of its `spans`."""

    lesson: tuple
    dangles: torch.Tensor
    relieve: torch.Tensor
    spans: np.ndarray
    cuts: torch.Tensor


def parsing(network, batch):
    """The sentences are of one length."""
    return BatchLoss(_syntax_loss(network, _read(network, batch)[1], [each.known for each in batch]), {})


def imitating(network, batch):
    words, read = _read(network, batch)
    lessons, dangles, relieve, spans, cuts = zip(*(each.known for each in batch), strict=True)
    scores, doubts = layers.word_scores(network, read), torch.cat(dangles).sigmoid()
    of_words = log_loss(scores.dangles, doubts, reduction="sum")
    of_relief = doubts @ (scores.relieve - torch.cat(relieve)).square().sum(dim=1)
    of_cuts = log_loss(_cut_scores(network, words, read, spans), torch.cat(cuts).sigmoid(), reduction="sum")
    of_syntax = _syntax_loss(network, read, lessons)
    return BatchLoss(2 * of_words + RELIEF_WEIGHT * of_relief + of_cuts / 2 + SYNTAX_WEIGHT * of_syntax, {})


@torch.no_grad()
def taught(teacher, student, batch):
    """Parsed examples, with the teacher's verdicts on their words, and on the spans that the student finds optional."""
    is_optional = (_span_logits(student, _read(student, batch)[1], len(batch)) > LEAST_OPTIONAL).triu(1)
    spans = [each.nonzero().numpy() for each in is_optional]
    words, read = _read(teacher, batch)
    scores, cuts = (
        layers.word_scores(teacher, read),
        _cut_scores(teacher, words, read, spans).split(list(map(len, spans))),
    )
    for example, (start, end), *own in zip(batch, pairwise(words.bounds), spans, cuts, strict=True):
        yield example._replace(known=Taught(example.known, scores.dangles[start:end], scores.relieve[start:end], *own))


def judging(network, batch):
    words, read = _read(network, batch)
    of_readings, readings = _readings_loss(network, words, read, [each.known.readings for each in batch])
    logits = _cut_scores(network, words, read, [[span for span, _ in each.known.cuts] for each in batch])
    grades = [grade for each in batch for _, grade in each.known.cuts]
    return BatchLoss(
        of_readings + 0.7 * _graded(logits, grades, OF_CUT), {"sentences": readings, "cuts": (logits, grades)}
    )


def pairing(network, batch):
    words, read = _read(network, batch)
    echoes, counted, kinship, grades = zip(*(each.known for each in batch), strict=True)
    roles = layers.word_scores(network, read).roles.sigmoid() * torch.as_tensor(np.hstack(counted))[:, None]
    echoed = _sums(roles[:, :, None] * torch.as_tensor(np.vstack(echoes))[:, None], words.lengths)
    halves = layers.repeat_scores(network, echoed, _sums(roles, words.lengths), np.repeat(kinship, 2, axis=0))
    logits = halves.view(-1, 2).sum(dim=1)
    return BatchLoss(PAIR_WEIGHT * _graded(logits, grades, OF_PAIR), {"pairs": (logits, grades)})


def _read(network, batch):
    words = SentenceBatch([sentence for each in batch for sentence in each.sentences])
    return words, network.read(words, np.vstack([each.clues for each in batch]))


def _span_logits(network, read, count):
    starts, ends = (each.unflatten(0, (count, -1)) for each in layers.span_ends(network, read.states, read.before))
    return starts @ ends.mT


def _syntax_loss(network, read, lessons):
    logits = _span_logits(network, read, len(lessons))
    is_optional = np.zeros(logits.shape, np.float32)
    for row, lesson in zip(is_optional, lessons, strict=True):
        for span in lesson.spans:
            row[span] = 1
    loss = log_loss(logits, torch.as_tensor(is_optional), reduction="none").triu(1).sum()
    for name, answers in ("tag", [each.tags for each in lessons]), ("relation", [each.relations for each in lessons]):
        loss += cross_entropy(network(name, read.states), torch.tensor(answers).ravel(), reduction="sum") / 2
    return loss


def _cut_scores(network, words, read, spans):
    """For each sentence's spans, end to end."""
    starts, ends = (
        np.vstack([np.reshape(own, (-1, 2)) + first for own, first in zip(spans, words.bounds[:-1], strict=True)])
        .astype(int)
        .T
    )
    return layers.cut_scores(network, read, starts, ends, torch.as_tensor(layers.cut_shapes(words, starts, ends)))


def _readings_loss(network, words, read, by_sentence):
    """Each word has a hazard of dangling. A marked phrase is at fault if any of its words is."""
    sentences = owners(np.array(list(map(len, by_sentence))))
    if not len(sentences):
        return 0, (torch.empty(0), [])
    links, follows, faults = zip(*(reading for own in by_sentence for reading in own), strict=True)
    lengths = words.lengths[sentences]
    at, scores = ranges(words.bounds[sentences], lengths), layers.word_scores(network, read)
    relief = (scores.relieve[at] * torch.as_tensor(np.vstack(links))).sum(dim=1).sigmoid()
    hazards = softplus(scores.dangles[at]) * (1 - relief * torch.as_tensor(np.repeat(follows, lengths)))

    firsts = bounds_of(lengths)[:-1]
    marks = [(first + a, first + b, grade) for first, own in zip(firsts, faults, strict=True) for (a, b), grade in own]
    is_marked = torch.zeros(len(marks), len(hazards))
    for row, (start, end, _) in zip(is_marked, marks, strict=True):
        row[start:end] = 1
    of_marks, shares = is_marked @ hazards + 1e-6, torch.tensor([OF_READING[grade] for *_, grade in marks])
    of_marked = (1 - shares) * of_marks - shares * torch.log(-torch.expm1(-of_marks))
    worst = [max((grade for _, grade in own), default=0) for own in faults]
    return of_marked.sum() + hazards[is_marked.sum(dim=0) == 0].sum(), (_sums(hazards, lengths), worst)


def _sums(values, lengths):
    return values.new_zeros(len(lengths), *values.shape[1:]).index_add(0, torch.as_tensor(owners(lengths)), values)


def _graded(logits, grades, shares):
    return log_loss(logits, torch.tensor([float(shares[grade]) for grade in grades]), reduction="sum")
